//! How the plot stands: its roles, its points and the directions given for them.

use serde::{Deserialize, Serialize};

use crate::*;

/// How many directions can be under way at once.
pub const UNDER_WAY_LIMIT: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    pub holder: Option<EntityId>,
    /// Whom the director is working toward, until what happens decides.
    pub pencilled: Option<EntityId>,
    /// A plot point has used it, so it cannot be recast.
    pub shown: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PointState {
    pub status: PointStatus,
    pub opened: Option<Ticks>,
    pub reached: Option<Ticks>,
    pub violated: bool,
    pub course: Course,
    /// A director that escalates tries nothing stronger until then.
    pub held_until: Ticks,
    /// How many times the director has turned to a stronger direction for it.
    pub escalations: usize,
    /// The summed intrusiveness of the directions given for it.
    pub intrusiveness: f64,
    /// Its risk in the latest forecast.
    pub risk: Option<f64>,
    /// It can never happen, so the director spends nothing on it.
    pub is_lost: bool,
    /// When the director turned to it for want of a sought ending, though the story only allows it.
    pub adopted: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Uses {
    pub count: u32,
    pub last: Option<Ticks>,
}

/// A direction that has been given and is not yet over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnderWay {
    pub direction: DirectionId,
    pub point: PointId,
    /// The index of the precondition that it is for.
    pub precondition: usize,
    pub bindings: Bindings,
    pub given: Ticks,
    /// It gave orders, and so lasts until they end.
    pub gave_orders: bool,
    /// It has been undone, and only waits for its orders to be released.
    pub is_over: bool,
}
