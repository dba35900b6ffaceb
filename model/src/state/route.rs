//! The part of a route that a body holds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::CellId;

/// How many cells of a route a body keeps. It asks for more as it goes.
pub const ROUTE_LIMIT: usize = 12;

/// The next few cells toward a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    goal: Option<CellId>,
    /// The `State::obstacles` that it was planned among.
    obstacles: u64,
    /// Filled from the front.
    steps: [Option<Step>; ROUTE_LIMIT],
    /// The index of the step being made for. Once that is past the last, the route has to be planned again.
    next: usize,
}

impl Route {
    /// A route of the first [`ROUTE_LIMIT`] of these steps.
    #[inline]
    pub fn new(goal: CellId, obstacles: u64, steps: impl Iterator<Item = Step>) -> Self {
        let mut route = Self { goal: Some(goal), obstacles, ..Self::default() };
        route.steps.iter_mut().zip(steps).for_each(|(slot, step)| *slot = Some(step));
        route
    }

    /// Where the body is going, if it is going anywhere. This may lie beyond the last step.
    #[inline]
    pub fn goal(&self) -> Option<CellId> {
        self.goal
    }

    #[inline]
    pub fn was_planned_among(&self, obstacles: u64) -> bool {
        self.obstacles == obstacles
    }

    /// Every step that it holds, including those already taken.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        self.steps.iter().map_while(|step| *step)
    }

    /// The steps still to be taken.
    pub fn ahead(&self) -> impl Iterator<Item = Step> {
        self.steps().skip(self.next)
    }

    #[inline]
    pub fn step(&self, index: usize) -> Option<Step> {
        self.steps.get(index).copied().flatten()
    }

    /// The step being made for. None if the route has to be planned again.
    #[inline]
    pub fn next_step(&self) -> Option<Step> {
        self.step(self.next)
    }

    /// How many steps have been taken or cut out, which is the index of the next.
    #[inline]
    pub fn steps_behind(&self) -> usize {
        self.next
    }

    /// Notes that the next step has been taken.
    #[inline]
    pub fn advance(&mut self) {
        self.next += 1;
    }

    /// Makes straight for the step with this index.
    #[inline]
    pub fn skip_to(&mut self, index: usize) {
        self.next = index;
    }

    /// Keeps the goal, and has the way there planned again before the next step.
    #[inline]
    pub fn invalidate(&mut self) {
        self.next = ROUTE_LIMIT;
    }

    /// Gives up the goal.
    #[inline]
    pub fn abandon(&mut self) {
        self.goal = None;
    }

    /// Whether it is filled from the front, with its place in range, which one in a forged save need not be.
    pub fn is_sound(&self) -> bool {
        self.next <= ROUTE_LIMIT + 1 && self.steps().count() == self.steps.iter().flatten().count()
    }
}

/// A cell of a route, with how it is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub cell: CellId,
    pub gait: Gait,
}

/// A way of getting from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// On the level, or up or down a step.
    Walk,
    /// Up or down more than a step.
    Climb,
    /// Across a gap.
    Leap,
}
