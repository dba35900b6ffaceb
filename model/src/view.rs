//! What a player perceives, and what they can do about it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Seconds;

/// The world as one player has it. It holds nothing that should be kept from them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The time, from the start of the story.
    pub t: Seconds,
    /// The player's character.
    pub who: String,
    /// The room that they are in.
    pub room: Option<String>,
    /// Whether they are still doing something.
    pub busy: bool,
    /// Whether others can see them.
    pub visible: bool,
    /// The ways out of the room.
    pub exits: Vec<ExitView>,
    /// The rooms, characters, doors and things that they see or remember.
    pub known: Vec<Known>,
    /// What they have learned, oldest first.
    pub facts: Vec<FactView>,
    /// The latest hint that they were given, while it is fresh.
    pub hint: Option<Hint>,
    /// The character that they possess.
    pub possessed: Option<crate::PossessedView>,
    /// What they could do now that would have some effect, with optional roles left out.
    pub actions: Vec<Act>,
    /// While a dialogue waits for them, every option of its menu, in order.
    pub choices: Vec<ChoiceView>,
}

/// One option of a dialogue's menu.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChoiceView {
    /// The verb that picks it, as [`View::actions`] lists that while it is available.
    pub verb: String,
    /// Its words, without any speaker or markup.
    pub text: String,
    /// The name before its colon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Whether it can be picked.
    pub available: bool,
    /// Its words with their markup left in, if they have any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub markup: Option<String>,
    /// Its tags, without their `#`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

/// A way out of a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ExitView {
    /// The room that it leads to.
    pub room: String,
    /// That room's name.
    pub name: String,
    /// A compass word, or `up` or `down`.
    pub direction: String,
}

/// An entity that a player sees or remembers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Known {
    /// Its id.
    pub id: String,
    /// As it reads in a sentence.
    pub name: String,
    /// `character`, `room`, `door` or `thing`.
    pub kind: String,
    /// Where they last saw it.
    pub room: Option<String>,
    /// Whether they see it now. A room is in sight while they are in it.
    pub in_sight: bool,
    /// How far away it is in metres, while in sight.
    pub distance: Option<f64>,
    /// What it is doing, while in sight.
    pub doing: Option<String>,
}

/// Something that a player has learned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FactView {
    /// The fact's id.
    pub id: String,
    /// The fact in words.
    pub text: String,
    /// Whom or what they learned it from.
    pub source: Option<String>,
    /// When.
    pub t: Seconds,
}

/// Something that caught a player's attention.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// What it pointed to.
    pub toward: String,
    /// The room where that is.
    pub room: Option<String>,
    /// When it was given.
    pub t: Seconds,
    /// What the player was shown. It is empty if the hint had no words.
    pub text: String,
    /// The deed that its words name, if they name one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub act: Option<Act>,
    /// That deed, as text that can be typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

/// A verb, with an entity for each of its roles.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Act {
    /// The verb's id.
    pub verb: String,
    /// Entity ids, by role.
    #[serde(default)]
    pub roles: BTreeMap<String, String>,
}

impl Act {
    /// A verb with no roles filled.
    pub fn new(verb: impl Into<String>) -> Self {
        Self { verb: verb.into(), roles: BTreeMap::new() }
    }

    /// The same, with one more role filled.
    #[must_use]
    pub fn with(mut self, role: impl Into<String>, entity: impl Into<String>) -> Self {
        self.roles.insert(role.into(), entity.into());
        self
    }
}

/// The answer to a command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reply {
    /// How it was taken.
    pub status: ReplyStatus,
    /// What to tell the player. May be empty.
    pub message: String,
    /// What it was taken to mean.
    pub actions: Vec<Act>,
    /// Words that the story does not know.
    pub unknown: Vec<String>,
    /// If it was ambiguous, the ids of what it could mean, in the order that the message offers them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// Which of a speech recogniser's hypotheses it answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard: Option<String>,
}

impl Reply {
    #[doc(hidden)]
    pub fn saying(status: ReplyStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), ..Self::default() }
    }
}

/// How a command was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReplyStatus {
    /// Understood and accepted.
    #[default]
    Ok,
    /// Not understood.
    Unclear,
    /// It could mean more than one thing.
    Ambiguous,
    /// Understood, but it cannot be done.
    Refused,
}
