//! Typed commands to actions. This crate is internal: use `callboard`.
//!
//! It follows Cavazza, Bandi and Palmer's "Situated AI in Video Games" (1999). Each word brings its elementary
//! trees (`tokens`). They are joined by substitution and furcation (`parse_table`), and each join builds a little more of
//! the meaning (`composer`). Every reading is then tried against the situation (`reference`), and the one that makes
//! most sense is taken (`readings`), for each step of the command in turn (`interpreter`).
//!
//! The paper's words, as they are used here:
//!
//! | Word | Means |
//! |---|---|
//! | Elementary tree | A pattern that one word brings with it, such as `_ NP:object` for "take" |
//! | Anchor | The place of that word in its tree, written `_` |
//! | Site | A gap in a tree, which a noun phrase fills. Filling it is *substitution* |
//! | Foot | Where a tree joins the words before or after it, as "with the key" joins "open the door". That is *furcation* |
//! | Host | The words that a tree joins at its foot |
//! | Constituent | A run of words that some trees have made one meaning of |

mod composer;
mod discourse;
mod interpreter;
mod meaning;
mod mishearing;
mod names;
mod parse_table;
mod readings;
mod reference;
mod refusal;
mod situation;
mod sounds;
mod tokens;
mod typos;
mod understanding;

use callboard_model::ReplyStatus;

pub use discourse::Discourse;
pub use names::known_names;
pub use refusal::{Correction, Refusal};
pub use situation::{Awareness, Intent, Situation};
pub use tokens::Steps;
pub use understanding::Understanding;

/// Longer text is refused without being read, in characters.
const LENGTH_LIMIT: usize = 1_000;
/// How many of a speech recogniser's hypotheses are read.
const HYPOTHESIS_LIMIT: usize = 100;
/// How many of those are searched for names that sound like their words.
const MISHEARING_LIMIT: usize = 5;

/// What a player means by some text. Nothing is done.
pub fn understand(situation: &dyn Situation, discourse: &Discourse, text: &str) -> Understanding {
    if text.chars().nth(LENGTH_LIMIT).is_some() {
        let message = situation.word(&Refusal::TooLong(LENGTH_LIMIT));
        return Understanding::saying(ReplyStatus::Refused, message, discourse);
    }
    understand_steps(situation, discourse, &Steps(tokens::read(&situation.story().language, text)))
}

/// The same for the later steps of an earlier command.
pub fn understand_steps(situation: &dyn Situation, discourse: &Discourse, Steps(tokens): &Steps) -> Understanding {
    let as_typed = interpreter::interpret(situation, discourse, tokens);
    let mut understanding = typos::correct(situation, discourse, tokens, &as_typed).unwrap_or(as_typed);
    if let Some(word) = understanding.reply.unknown.first().filter(|word| situation.is_described(word)) {
        understanding.reply.message = situation.word(&Refusal::OnlyScenery(word.clone()));
    }
    understanding
}

/// The same for a speech recogniser's hypotheses, the likeliest first. Takes the first of those that make most sense.
/// If none makes any, it looks among them for names that have been misheard.
pub fn understand_best<'t>(
    situation: &dyn Situation,
    discourse: &Discourse,
    hypotheses: impl IntoIterator<Item = &'t str>,
) -> Understanding {
    let hypotheses: Vec<_> = hypotheses.into_iter().take(HYPOTHESIS_LIMIT).collect();
    let readings = hypotheses.iter().map(|&text| (text, understand(situation, discourse, text)));
    let Some(mut best) = readings.min_by_key(|(_, understanding)| std::cmp::Reverse(understanding.merit())) else {
        return understand(situation, discourse, "");
    };
    if !mishearing::makes_sense(&best.1) {
        let names = mishearing::name_parts(situation);
        let readable = hypotheses.iter().take(MISHEARING_LIMIT).filter(|text| text.len() <= LENGTH_LIMIT);
        let mended = readable.filter_map(|&text| Some((text, mishearing::mend(situation, discourse, &names, text)?)));
        if let Some((text, (_, understanding))) = mended.min_by_key(|(_, (difference, _))| *difference) {
            best = (text, understanding);
        }
    }
    let (heard, mut understanding) = best;
    understanding.reply.heard = Some(heard.to_owned());
    understanding
}
