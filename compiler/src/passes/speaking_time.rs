//! How long a line takes to say.
//!
//! The time is fixed when the story is compiled, because a forecast never works out a line's words and must still agree
//! with live play. So whatever is filled in during play counts as a word of ordinary length.

use callboard_model::{Entity, EntityId, Expr, Part, Seconds, Table, Template, TextId, Ticks};

/// The pace of speech, in letters a second.
const PACE: f64 = 16.0;
/// The pause after a line, in seconds.
const BREATH: f64 = 0.8;

/// What is counted in place of a name, a pronoun or a number that is known only during play.
const ANY_NAME: &str = "someone";
const ANY_PRONOUN: &str = "them";
const ANY_NUMBER: &str = "twenty";

/// The `let` names and arguments in scope, outermost first: each one's slot, and the expression that fills it.
type Stores<'a> = [(usize, &'a Expr)];

/// Times the texts of one story.
pub struct SpeechTimer<'a> {
    pub texts: &'a Table<TextId, Template>,
    pub entities: &'a Table<EntityId, Entity>,
}

impl<'a> SpeechTimer<'a> {
    pub fn time_to_say(&self, text: TextId) -> Ticks {
        Seconds(letters(&self.spoken(text, &[])) / PACE + BREATH).ticks()
    }

    /// A text much as it will be spoken.
    fn spoken(&self, text: TextId, stores: &Stores<'a>) -> String {
        let words = |part: &'a Part| match part {
            Part::Words(words) => words.clone(),
            Part::Name(entity) => self.name(entity).to_owned(),
            Part::Pronoun(..) => ANY_PRONOUN.to_owned(),
            Part::Number(_) | Part::Figure(_) | Part::Formatted(..) => ANY_NUMBER.to_owned(),
            Part::Text(choice) => self.longest(choice, stores),
            // Only a direction has one, and never in a line.
            Part::NextDeed(_) => String::new(),
            // Only a translation has these, and a line is timed by its original.
            Part::InForm(..) | Part::ByName(..) | Part::ByNumber(..) => String::new(),
        };
        self.texts[text].parts.iter().map(words).collect()
    }

    fn name(&self, entity: &Expr) -> &str {
        let Expr::Constant(value) = entity else { return ANY_NAME };
        value.id_within(self.entities.len()).map_or(ANY_NAME, |id: EntityId| &self.entities[id].original_name)
    }

    /// The longest of the texts that an expression can give, so that none of them is cut short.
    fn longest(&self, expr: &'a Expr, stores: &Stores<'a>) -> String {
        match expr {
            Expr::Constant(text) => self.spoken(text.id(), stores),
            Expr::If(parts) => {
                let [then, otherwise] = [&parts[1], &parts[2]].map(|branch| self.longest(branch, stores));
                if letters(&then) < letters(&otherwise) { otherwise } else { then }
            }
            Expr::Block(statements) => {
                let mut stores = stores.to_vec();
                for statement in statements {
                    if let Expr::SetLocal(slot, value) = statement {
                        stores.push((*slot, value));
                    }
                }
                statements.last().map(|last| self.longest(last, &stores)).unwrap_or_default()
            }
            Expr::Local(slot) => {
                let store = stores.iter().rposition(|(filled, _)| filled == slot);
                store.map(|at| self.longest(stores[at].1, &stores[..at])).unwrap_or_default()
            }
            Expr::Variable(_) => ANY_NAME.to_owned(),
            _ => String::new(),
        }
    }
}

/// How many letters some words have, counting one space after each word.
fn letters(words: &str) -> f64 {
    words.split_whitespace().map(|word| word.chars().map(letters_for).sum::<f64>() + 1.0).sum()
}

/// A character that stands for a whole syllable takes as long to say as several letters.
fn letters_for(character: char) -> f64 {
    match character {
        // Chinese characters: about four and a half a second.
        '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => 3.5,
        // Korean syllables.
        '\u{ac00}'..='\u{d7a3}' => 2.5,
        // Japanese kana, Ethiopic, Cherokee and Canadian syllabics.
        '\u{3041}'..='\u{30ff}' | '\u{1200}'..='\u{135a}' | '\u{13a0}'..='\u{167f}' => 2.0,
        _ => 1.0,
    }
}
