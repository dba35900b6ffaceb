//! The result of reading a command.

use callboard_model::{Reply, ReplyStatus, VariableId};

use crate::discourse::Discourse;
use crate::situation::Intent;
use crate::tokens::Steps;

/// What some text was taken to mean.
#[derive(Debug, Default)]
pub struct Understanding {
    pub reply: Reply,
    /// What its first step asks for: one intent, or one for each thing that a plural names.
    pub intents: Vec<Intent>,
    /// If that step is an order, the rest of it. Each is given once its performer has done the one before.
    pub follow_ups: Vec<Intent>,
    /// The player's own words, and the variable that the step's verb keeps them in.
    pub kept: Option<(VariableId, String)>,
    /// Its later steps. They are read again when their turn comes, since by then the player may be somewhere else.
    pub rest: Steps,
    /// The discourse once it has been given as a command.
    pub discourse: Discourse,
    /// The place of an unknown word that kept it from being understood.
    pub(crate) unknown_word_at: Option<usize>,
}

impl Understanding {
    pub(crate) fn saying(status: ReplyStatus, message: impl Into<String>, discourse: &Discourse) -> Self {
        Self { reply: Reply::saying(status, message), discourse: discourse.without_question(), ..Self::default() }
    }

    /// How much sense it makes. Higher is better.
    pub(crate) fn merit(&self) -> u8 {
        match self.reply.status {
            _ if self.unknown_word_at.is_some() => 0,
            ReplyStatus::Ok => 4,
            ReplyStatus::Ambiguous => 3,
            ReplyStatus::Refused => 2,
            _ => 1,
        }
    }
}
