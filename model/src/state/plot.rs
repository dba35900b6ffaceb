//! How the plot stands: its roles, its points and the directions given for them.

use serde::{Deserialize, Serialize};

use crate::{Aim, Bindings, Course, DirectionId, EntityId, PlotPoint, PointId, PointStatus, Ticks, VerbId};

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
    /// An order among its cues has failed, so the scene was not played in full.
    pub is_unplayed: bool,
    pub course: Course,
    /// How much sooner than usual it is directed, since the story's own directions for it were found to take time. None
    /// until they have been timed.
    pub head_start: Option<Ticks>,
    /// When its way is expected to close, if that is before its deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closes: Option<Ticks>,
    /// The obvious way to it brings about a point to avoid, and no harmless one has been found.
    #[serde(default)]
    pub is_perilous: bool,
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
    /// The index of a precondition that nothing left in the story can make true.
    pub hopeless: Option<usize>,
    /// When the director turned to it for want of a sought ending, though the story only allows it.
    pub adopted: Option<Ticks>,
    /// It is on a branch, or leads only to endings, that the players are not making for. So the director spends nothing on it.
    pub is_set_aside: bool,
    /// When a player last set off toward it, and when they last did one of its deeds.
    pub approached: Option<Ticks>,
    pub progressed: Option<Ticks>,
    /// The intrusiveness of the strongest direction that has been given for a player's part in it.
    pub strongest: f64,
    /// The latest hint that a player has had for it.
    pub hint: Option<HintGiven>,
}

impl PointState {
    /// How many hints it has had since a player last did one of its deeds.
    pub fn hints_since_a_deed(&self) -> u8 {
        self.hint
            .filter(|hint| self.progressed.is_none_or(|deed| deed < hint.given))
            .map_or(0, |hint| hint.since_a_deed)
    }
}

impl PlotPoint {
    /// What the director wants of it now.
    #[inline]
    pub fn aim_now(&self, state: &PointState) -> Aim {
        match self.aim {
            Aim::Seek if state.is_lost || state.is_set_aside => Aim::Allow,
            Aim::Allow if state.adopted.is_some() && !state.is_lost => Aim::Seek,
            aim => aim,
        }
    }

    /// Whether it is an open point to avoid, which some direction could keep from happening.
    #[inline]
    pub fn can_be_defended(&self, state: &PointState) -> bool {
        self.aim == Aim::Avoid
            && state.status == PointStatus::Open
            && self.preconditions.iter().any(|it| !it.remedies.is_empty())
    }

    /// The deadline that the timer and a guide work to.
    #[inline]
    pub fn working_deadline(&self, state: &PointState) -> Option<Ticks> {
        Some(self.last_chance(state)? - state.head_start.unwrap_or_default())
    }

    /// Its deadline, or when its way closes if that is sooner.
    #[inline]
    pub fn last_chance(&self, state: &PointState) -> Option<Ticks> {
        self.deadline(state).map(|deadline| state.closes.map_or(deadline, |closes| closes.min(deadline)))
    }

    /// When it falls due, if it is open and has a deadline.
    #[inline]
    pub fn deadline(&self, state: &PointState) -> Option<Ticks> {
        /// The time allowed for a point with no deadline of its own, once the director has turned to it.
        const LAST_RESORT: Ticks = Ticks::from_seconds(180);
        let opened = state.opened.filter(|_| state.status == PointStatus::Open)?;
        let adopted = state.adopted.filter(|_| self.aim == Aim::Allow);
        let last_resort = || Some((opened + self.not_before).max(adopted?) + LAST_RESORT);
        self.within.map(|within| opened + within).or_else(last_resort)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HintGiven {
    pub given: Ticks,
    pub precondition: usize,
    /// The verb and the object of the step that it was for, if it was for a step of a way.
    pub step: Option<(VerbId, Option<EntityId>)>,
    /// The intrusiveness of the strongest hint about the same thing, and how many have been as strong.
    pub loudest: f64,
    pub tries: u8,
    /// How many of those only repeated one that had been ignored.
    pub repeats: u8,
    /// How many hints the point had had, with this one, since a player last did one of its deeds.
    #[serde(default)]
    pub since_a_deed: u8,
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
    /// The rooms that those under its orders go round if they can, since to enter would bring about a point to avoid.
    #[serde(default, skip_serializing_if = "crate::RoomMask::is_empty")]
    pub shuns: crate::RoomMask,
}
