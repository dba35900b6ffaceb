//! Trigger zones: polygons that notice tracked people.

use serde::{Deserialize, Serialize};

use crate::{EntityId, KindId, Ticks, Vector, ZoneId};

#[derive(Clone, Debug)]
pub struct Zone {
    pub entity: EntityId,
    /// At least three, in order round its edge.
    pub corners: Vec<Vector>,
    /// The kind of character that it notices.
    pub watches: KindId,
    /// If any are given, it notices only those who have been through one of them.
    pub gates: Vec<ZoneId>,
    /// The time over which reported positions are averaged.
    pub smoothing: Ticks,
    /// How long someone must seem to be inside before they count.
    pub dwell: Ticks,
    /// How far outside they must seem to be before they stop counting, in metres.
    pub margin: f64,
}

impl Zone {
    /// How far outside a point is, seen from above: 0 if it is inside.
    pub fn distance(&self, point: Vector) -> f64 {
        let point = point.level();
        let edges = || self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let passes_right = |(a, b): &(&Vector, &Vector)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        if edges().filter(passes_right).count() % 2 == 1 {
            return 0.0;
        }
        edges().map(|(&a, &b)| point.distance_to_segment(a, b)).fold(f64::MAX, f64::min)
    }
}

/// What one zone makes of one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    /// Their smoothed position.
    pub estimate: Option<Vector>,
    /// How long they have seemed to be inside.
    pub dwelt: Ticks,
    pub is_inside: bool,
    pub has_entered: bool,
}
