//! What a character believes, has seen and has done.

use serde::{Deserialize, Serialize};

use crate::{EntityId, RoomId, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    pub source: Option<EntityId>,
    pub since: Ticks,
}

/// What one character knows of where an entity is, which may be out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub when: Option<Ticks>,
    pub room: Option<RoomId>,
    /// Seconds spent watching or hearing it.
    pub familiarity: u16,
    /// It was in sight at the last look.
    pub in_sight: bool,
    /// It is a room, and has been described to them.
    #[serde(default)]
    pub is_described: bool,
}

/// The last time that a character finished an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastAction {
    pub when: Ticks,
    pub target: Option<EntityId>,
}
