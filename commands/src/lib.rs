//! Typed English to actions. This crate is internal: use `callboard`.
//!
//! It follows Cavazza, Bandi and Palmer's "Situated AI in Video Games" (1999). Each word brings its elementary
//! trees (`tokens`). They are joined by substitution and furcation (`chart`), and each join builds a little more of
//! the meaning (`meaning`). Every reading is then tried against the situation (`reference`), and the one that makes
//! most sense is taken (`readings`), for each step of the command in turn (`interpreter`).

mod chart;
mod discourse;
mod interpreter;
mod meaning;
mod readings;
mod reference;
mod situation;
mod tokens;
mod typos;

use callboard_model::{Reply, ReplyStatus};

pub use discourse::Discourse;
pub use situation::{Awareness, Intent, Situation};
pub use tokens::Steps;

/// Longer text is refused without being read, in characters.
const LENGTH_LIMIT: usize = 1_000;
/// How many of a speech recogniser's hypotheses are read.
const HYPOTHESIS_LIMIT: usize = 100;

/// What some text was taken to mean.
#[derive(Debug, Default)]
pub struct Understanding {
    pub reply: Reply,
    /// What its first step asks for: one intent, or one for each thing that a plural names.
    pub intents: Vec<Intent>,
    /// Its later steps. They are read again when their turn comes, since by then the player may be somewhere else.
    pub rest: Steps,
    /// The discourse once it has been given as a command.
    pub discourse: Discourse,
    /// The place of an unknown word that kept it from being understood.
    stumble: Option<usize>,
}

impl Understanding {
    fn saying(status: ReplyStatus, message: impl Into<String>, discourse: &Discourse) -> Self {
        Self { reply: Reply::saying(status, message), discourse: discourse.without_question(), ..Self::default() }
    }

    /// How much sense it makes. Higher is better.
    fn merit(&self) -> u8 {
        match self.reply.status {
            _ if self.stumble.is_some() => 0,
            ReplyStatus::Ok => 4,
            ReplyStatus::Ambiguous => 3,
            ReplyStatus::Refused => 2,
            _ => 1,
        }
    }
}

/// What a player means by some text. Nothing is done.
pub fn understand(situation: &dyn Situation, discourse: &Discourse, text: &str) -> Understanding {
    if text.chars().nth(LENGTH_LIMIT).is_some() {
        let message = format!("That is too long: a command can have {LENGTH_LIMIT} characters.");
        return Understanding::saying(ReplyStatus::Refused, message, discourse);
    }
    understand_steps(situation, discourse, &Steps(tokens::read(&situation.story().language, text)))
}

/// The same for the later steps of an earlier command.
pub fn understand_steps(situation: &dyn Situation, discourse: &Discourse, Steps(tokens): &Steps) -> Understanding {
    let as_typed = interpreter::interpret(situation, discourse, tokens);
    typos::mend(situation, discourse, tokens, &as_typed).unwrap_or(as_typed)
}

/// The same for a speech recogniser's hypotheses, the likeliest first. Takes the first of those that make most sense.
pub fn understand_best<'t>(
    situation: &dyn Situation,
    discourse: &Discourse,
    hypotheses: impl IntoIterator<Item = &'t str>,
) -> Understanding {
    let readings = hypotheses.into_iter().take(HYPOTHESIS_LIMIT).map(|text| {
        let mut understanding = understand(situation, discourse, text);
        understanding.reply.heard = Some(text.to_owned());
        understanding
    });
    let best = readings.min_by_key(|understanding| std::cmp::Reverse(understanding.merit()));
    best.unwrap_or_else(|| understand(situation, discourse, ""))
}
