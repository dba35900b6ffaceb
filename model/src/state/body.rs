//! What a body is in the middle of: its walk, its gaze and its speech.

use serde::{Deserialize, Serialize};

use crate::{CellId, CharacterId, Delivery, EntityId, LineId, Route, Ticks, Value, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    /// A level unit vector.
    pub facing: Vector,
    pub route: Route,
    pub progress: Progress,
    /// The goal that it last found no way to.
    pub unreached: Option<CellId>,
    /// Where the climb or leap that it is making will land.
    pub bound_for: Option<CellId>,
    /// How long other people have been holding it up.
    pub hindered: Ticks,
    /// It is giving way to the pressures of its group.
    pub is_shifting: bool,
    pub gaze: Option<Gaze>,
    pub speech: Option<Speech>,
    pub delivery: Delivery,
    /// What last caught its attention.
    pub lure: Option<Lure>,
    /// When something last caught its attention. Unlike the lure, a script cannot forget this.
    pub nudged: Option<Ticks>,
    #[serde(default)]
    pub arrival: Arrival,
    /// It has been in one room since everyone in a crowd last looked about them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_stayed: bool,
}

/// Whether a player has been told of the room that they have just come into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    /// Nothing is owed.
    #[default]
    Settled,
    /// The room has not been described since they came in.
    Untold,
    /// The same, but an effect put them there at this time, and what is narrated along with it comes first.
    PutThere(Ticks),
    /// It was described before their walk was over, so the `look` that ends the walk has nothing to add.
    ToldEarly,
}

/// How a body is getting on with the walk that its mind asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    Still,
    Walking,
    Arrived,
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gaze {
    pub at: EntityId,
    pub since: Ticks,
    /// It is the character's own idea, rather than the group's.
    pub is_own: bool,
}

/// A line that is being said.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub line: LineId,
    /// The index of its wording.
    pub wording: usize,
    pub to: Option<EntityId>,
    pub about: Option<EntityId>,
    pub prompter: Prompter,
    /// A line of a higher priority cuts it.
    pub priority: i16,
    pub ends: Ticks,
}

impl Speech {
    /// What its wording calls `me`, `you` and `it`.
    #[inline]
    pub fn people(&self, speaker: CharacterId) -> [Value; 3] {
        [Value::of(speaker), Value::of_any(self.to), Value::of_any(self.about)]
    }

    /// Whether its wording and its prompter's frame exist, which those in a forged save need not.
    pub fn is_sound(&self, story: &crate::Story) -> bool {
        self.wording < story.lines[self.line].wordings.len() && self.prompter.frame < story.frames
    }
}

/// The leaf that called for a line, and waits for it to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prompter {
    /// Whose mind it is in: the speaker's, or that of a conversation's leader.
    pub who: CharacterId,
    /// The index of its frame in that mind.
    pub frame: usize,
}

/// Something that has caught a character's attention.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lure {
    pub toward: EntityId,
    pub since: Ticks,
}
