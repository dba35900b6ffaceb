//! What a player sees of the mind that they are inside.

use schemars::JsonSchema;
use serde::Serialize;

/// The character that a player possesses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PossessedView {
    /// Its id.
    pub id: String,
    /// As it reads in a sentence.
    pub name: String,
    /// From 0 to 1.
    pub anxiety: f64,
    /// The options that it is weighing, numbered from 1.
    pub thoughts: Vec<ThoughtView>,
}

/// One option that a possessed character is weighing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThoughtView {
    /// As the character would put it.
    pub text: String,
    /// Whether it is what they are doing.
    pub running: bool,
    /// Whether a push would have them do it.
    pub can_tip: bool,
}
