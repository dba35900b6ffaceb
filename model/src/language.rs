//! What a player can ask for, and the words for it.

use crate::{Expr, KindId, OptionId, Table, TextId, VerbId};

/// A story's verbs.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub verbs: Table<VerbId, Verb>,
}

/// Something that a player can choose to do: an operator with words.
#[derive(Clone, Debug)]
pub struct Verb {
    pub id: String,
    /// The phrases that ask for it, the usual one first.
    pub words: Vec<String>,
    pub help: String,
    /// Who has it.
    pub by: KindId,
    /// What its roles, which are the operator's parameters, may refer to.
    pub scope: VerbScope,
    /// Conditions under which it is refused, each with the reply.
    pub refusals: Vec<(Expr, TextId)>,
    pub operator: OptionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbScope {
    /// What the player sees or holds.
    Sight,
    /// Also what they have seen, and every room.
    Memory,
}
