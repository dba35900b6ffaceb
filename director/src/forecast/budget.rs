//! How much [work](crate::work) a forecast is allowed.
//!
//! A director that rehearses earns work at a steady rate and saves what it does not spend, up to a limit. So its cost
//! for a story minute is bounded, whatever the story. Rehearsals come first, since only they change what it does.

use callboard_model::{State, Story, Ticks};
use serde::{Deserialize, Serialize};

use super::rollout::Watch;
use crate::work;

/// How many futures estimate a risk. Half as many will do if they all agree.
pub const FUTURES: usize = 24;
/// What is earned in each tick, and the most that can be saved.
const EARNED_A_TICK: u32 = 70;
const MOST_SAVED: u32 = 160_000;
/// The most that one forecast spends on risks, and on a rehearsal.
const MOST_ON_RISKS: u32 = 150_000;
const MOST_ON_A_REHEARSAL: u32 = 100_000;
/// A rehearsal is allowed this many futures that run to the deadline, and is not begun with fewer than the second.
const FUTURES_A_REHEARSAL: (u32, u32) = (160, 60);
/// How many futures time a last effort, or give the rough risk that goes with a rehearsal.
const FEWEST_FUTURES: u32 = 6;

/// What one forecast may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub risks: u32,
    pub rehearsal: u32,
    /// What one future for the risks is expected to cost.
    pub one_future: u32,
}

/// The work that has been earned and not yet spent, and what work has lately cost.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Savings {
    saved: u32,
    /// The work of a step in the latest forecast, on average.
    a_step: u32,
}

impl Default for Savings {
    fn default() -> Self {
        Self { saved: MOST_SAVED, a_step: 0 }
    }
}

impl Savings {
    pub fn earn(&mut self) {
        self.saved = self.saved.saturating_add(EARNED_A_TICK).min(MOST_SAVED);
    }

    pub fn spend(&mut self, work: u32, steps: u32) {
        self.saved = self.saved.saturating_sub(work);
        self.a_step = work.checked_div(steps).unwrap_or(self.a_step);
    }

    /// What a future is expected to cost if it runs to a deadline.
    fn one_future(self, story: &Story, state: &State, watch: Watch) -> u32 {
        let steps = (watch.until - state.now).0 / Ticks::SECOND.0 + 2;
        // Few steps are as plain as the usual one.
        let a_step = (work::of_usual_step(story, state) * 5 / 4).max(self.a_step);
        steps.saturating_mul(a_step).saturating_add(work::of_copy(story))
    }

    /// For the risks alone, as far ahead as a watch, with no thought of saving.
    pub fn for_risks(self, story: &Story, state: &State, furthest: Watch) -> Budget {
        let one_future = self.one_future(story, state, furthest);
        Budget { risks: one_future.saturating_mul(FUTURES as u32).min(MOST_ON_RISKS), rehearsal: 0, one_future }
    }

    /// The same, out of what can be spared with a rehearsal still in hand. None if that is too little.
    pub fn spare_for_risks(self, story: &Story, state: &State, furthest: Watch) -> Option<Budget> {
        let wanted = self.for_risks(story, state, furthest);
        let risks = wanted.risks.min(self.saved.saturating_sub(MOST_SAVED * 3 / 4));
        (risks / wanted.one_future >= FUTURES as u32 / 2).then_some(Budget { risks, ..wanted })
    }

    /// For timing a last effort. That is done once for a point and matters most, so it may overspend.
    pub fn for_timing(self, story: &Story, state: &State, watch: Watch) -> Option<Budget> {
        let one_future = self.one_future(story, state, watch);
        let rehearsal = one_future.saturating_mul(FEWEST_FUTURES).min(MOST_ON_A_REHEARSAL);
        (self.saved >= one_future).then_some(Budget { risks: 0, rehearsal, one_future })
    }

    /// For a rehearsal, with a rough risk for its point. None if it would be too short to learn anything.
    pub fn for_rehearsal(self, story: &Story, state: &State, watch: Watch) -> Option<Budget> {
        let one_future = self.one_future(story, state, watch);
        let rehearsal = one_future.saturating_mul(FUTURES_A_REHEARSAL.0).min(MOST_ON_A_REHEARSAL).min(self.saved);
        let risks = one_future.saturating_mul(FEWEST_FUTURES).max(rehearsal * 3 / 20);
        (rehearsal / one_future >= FUTURES_A_REHEARSAL.1).then_some(Budget { risks, rehearsal, one_future })
    }
}
