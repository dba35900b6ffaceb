//! Choosing, among the readings of one step, the one that makes most sense.

use std::cmp::Reverse;

use callboard_model::{Category, SceneryId, Tree, TreeId};

use crate::composer::Composer;
use crate::discourse::Gap;
use crate::meaning::{Clause, Meaning};
use crate::parse_table::{Constituent, ParseTable};
use crate::reference::{Resolver, Unresolved};
use crate::tokens::{Token, written};
use crate::{Intent, Refusal};

/// One step of a command, tried against the situation.
#[derive(Debug)]
pub enum Reading {
    Clause(Clause, Result<Vec<Intent>, Unresolved>),
    /// It examines some scenery, which takes no time.
    Scenery {
        clause: Clause,
        scenery: Vec<SceneryId>,
        /// The same command for any entities that it names as well.
        rest: Option<Box<Self>>,
    },
    Help,
    /// It asks for too much initiative.
    TooOpenEnded(Refusal),
    /// It is not a command, for this reason.
    NotACommand(Refusal),
}

impl Reading {
    /// The most merit that a reading can have if it passes over some of the words.
    const VAGUE: u8 = 4;

    pub fn of(clause: Clause, resolver: &Resolver<'_>) -> Self {
        if let Some((scenery, rest)) = resolver.examined_scenery(&clause) {
            let rest = (!rest.mentions.is_empty()).then(|| Box::new(Self::of(rest, resolver)));
            return Self::Scenery { clause, scenery, rest };
        }
        if clause.own_words.as_deref() == Some("") {
            return Self::NotACommand(Refusal::WordsNeeded(clause.verb));
        }
        let outcome = resolver.resolve(&clause);
        Self::Clause(clause, outcome)
    }

    /// How much sense it makes. Higher is better.
    fn merit(&self) -> u8 {
        match self {
            Self::Scenery { rest: Some(rest), .. } => rest.merit(),
            Self::Help | Self::Scenery { .. } | Self::Clause(_, Ok(_)) => 7,
            Self::Clause(_, Err(Unresolved::Unanswered(Gap::Choice(..)))) => 6,
            Self::Clause(_, Err(Unresolved::Refused(..))) => 5,
            Self::TooOpenEnded(_) => Self::VAGUE,
            Self::Clause(_, Err(Unresolved::Unanswered(Gap::Missing(_)))) => 3,
            Self::Clause(_, Err(Unresolved::Misfit(_) | Unresolved::Scenery(_))) => 2,
            Self::Clause(_, Err(Unresolved::Absent(_) | Unresolved::PronounWithoutAntecedent(_))) => 1,
            Self::NotACommand(_) => 0,
        }
    }
}

/// The step that a sentence opens with, and how many words it takes.
pub fn first_step(composer: Composer<'_>, resolver: &Resolver<'_>) -> (Reading, usize) {
    let mut table = ParseTable::new(composer);
    let best = best_reading(&mut table, composer, resolver);
    let not_a_command = |why: Refusal| (Reading::NotACommand(why), composer.tokens.len());
    if table.is_exhausted() {
        return not_a_command(Refusal::TooTangled);
    }
    best.unwrap_or_else(|| {
        let understood = table.openings(Category::Sentence).iter().map(|constituent| constituent.end).max();
        let absent = understood.and_then(|place| as_absent_noun(place, composer, resolver));
        absent.unwrap_or_else(|| not_a_command(complaint(&mut table, composer, understood)))
    })
}

/// The longest reading is meant. Among those, the situation decides where each constituent attaches, and between equals a
/// story's own verb comes before the standard library's.
fn best_reading(
    table: &mut ParseTable<'_>,
    composer: Composer<'_>,
    resolver: &Resolver<'_>,
) -> Option<(Reading, usize)> {
    let (sentences, verbs) = (table.openings(Category::Sentence), &composer.situation.story().language.verbs);
    let is_a_step = |constituent: &&Constituent| composer.tokens.get(constituent.end).is_none_or(Token::separates);
    let is_an_order = |constituent: &Constituent| matches!(&constituent.meaning, Meaning::Clause(it) if it.fills(0));
    // "Tell Sam to wait and listen" is an order, though "tell Sam" with a purpose would take in more of the words.
    let has_an_order = sentences.iter().filter(is_a_step).any(is_an_order);
    let steps = sentences.iter().filter(is_a_step).filter(|it| !has_an_order || is_an_order(it) || !it.skips_words());
    let end = steps.clone().map(|constituent| constituent.end).max()?;
    let longest = steps.filter(|constituent| constituent.end == end);
    let verb_of = |constituent: &Constituent| {
        if let Meaning::Clause(clause) = &constituent.meaning { Some(clause.verb) } else { None }
    };
    let has_live_verb = longest.clone().filter_map(verb_of).any(|verb| !verbs[verb].is_stock);
    let gives_way =
        |constituent: &Constituent| has_live_verb && verb_of(constituent).is_some_and(|verb| verbs[verb].is_stock);
    let readings = longest.filter(|constituent| !gives_way(constituent)).filter_map(|constituent| {
        let reading = try_meaning(&constituent.meaning, composer, resolver)?;
        let merit = if constituent.skips_words() { reading.merit().min(Reading::VAGUE) } else { reading.merit() };
        Some(((merit, Reverse(constituent.cost), verb_of(constituent)), reading))
    });
    readings.max_by_key(|&(rank, _)| rank).map(|(_, reading)| (reading, end))
}

/// Reads a word that the story knows only as a verb or as part of one, such as "ring", as the name of something that
/// is not there.
fn as_absent_noun(place: usize, composer: Composer<'_>, resolver: &Resolver<'_>) -> Option<(Reading, usize)> {
    let language = &composer.situation.story().language;
    let mut tokens = composer.tokens.to_vec();
    let is_of_a_verb = |trees: &[TreeId]| trees.is_empty() || trees.contains(&Tree::VERB_WORD);
    let token = tokens.get_mut(place).filter(|token| !token.is_guess && is_of_a_verb(token.trees(language)))?;
    token.word = None;
    let composer = Composer { tokens: &tokens, ..composer };
    let step = best_reading(&mut ParseTable::new(composer), composer, resolver)?;
    matches!(&step.0, Reading::Clause(_, Err(Unresolved::Absent(words))) if words.start == place).then_some(step)
}

/// The waiting command, if the whole sentence answers its question.
pub fn answer(composer: Composer<'_>) -> Option<Clause> {
    let (question, mut table) = (composer.discourse.question.as_ref()?, ParseTable::new(composer));
    let is_whole = |constituent: &Constituent| constituent.end == composer.tokens.len();
    let is_command = table.openings(Category::Sentence).iter().any(is_whole);
    let answers = table.openings(Category::NounPhrase).iter().filter(|constituent| is_whole(constituent));
    let clauses = answers.filter_map(|constituent| match &constituent.meaning {
        Meaning::Things(mentions) => question.answered(mentions),
        _ => None,
    });
    // Words that could be a command are an answer only if they name something.
    let names_something = |clause: &Clause| clause.mentions.iter().all(|(_, mention)| !mention.candidates.is_empty());
    clauses.max_by_key(names_something).filter(|clause| !is_command || names_something(clause))
}

fn try_meaning(meaning: &Meaning, composer: Composer<'_>, resolver: &Resolver<'_>) -> Option<Reading> {
    Some(match (meaning, &composer.discourse.last) {
        (Meaning::Clause(clause), _) | (Meaning::Again, Some(clause)) => Reading::of(clause.clone(), resolver),
        (Meaning::Again, None) => Reading::NotACommand(Refusal::NothingToRepeat),
        (Meaning::Help, _) => Reading::Help,
        (Meaning::Refusal(why), _) => Reading::TooOpenEnded(Refusal::TooOpenEnded(why.clone())),
        (Meaning::Nothing | Meaning::Things(_), _) => return None,
    })
}

/// Why words that are all known make no command. `understood` is how many of them did.
fn complaint(table: &mut ParseTable<'_>, composer: Composer<'_>, understood: Option<usize>) -> Refusal {
    let named = table.openings(Category::NounPhrase).iter().find_map(|constituent| match &constituent.meaning {
        Meaning::Things(mentions) if constituent.end == composer.tokens.len() => mentions[0].best_named().next(),
        _ => None,
    });
    match (named, understood) {
        (Some(entity), _) => Refusal::NoVerb(entity),
        (None, Some(end)) => {
            Refusal::PartlyUnderstood(written(&composer.situation.story().language, &composer.tokens[..end]))
        }
        (None, None) => Refusal::NoCommand,
    }
}
