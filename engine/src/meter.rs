//! The limit on the work of one tick.
//!
//! Most of a tick's work is bounded by the size of the story. Loops within loops, operators that call others several
//! times over, and trying candidates for picks and roles are not, so they are counted here. The unit is one turn of a
//! short loop.

use std::cell::{Cell, RefCell};

use callboard_model::{Story, Workload};

/// The work that any story may do in a live tick, and in a forecast's step. A forecast is allowed less because every
/// future would meet the same runaway afresh.
pub(crate) const LIVE_ALLOWANCE: u64 = 10_000_000;
pub(crate) const FORECAST_ALLOWANCE: u64 = 1_000_000;
/// How much more is allowed for each pair of a character and an entity, so that everyone in a large cast may loop over
/// everything, and pick from everything, a few times.
const ALLOWANCE_PER_PAIR: u64 = 40;

/// Counts work, and picks what to blame when there is too much.
///
/// Once the limit is passed, the workload that did most of the work is refused. The rest may go on to twice the limit,
/// so that one runaway does not spoil the tick for the others. Beyond that everything is refused.
#[derive(Debug, Default)]
pub(crate) struct WorkMeter {
    limit: Cell<u64>,
    spent: Cell<u64>,
    /// How many cells have been searched for routes. The map's size bounds that, so it is never refused.
    searched: Cell<u64>,
    /// How many rules, options and directions have been gone through. The story's size bounds that too.
    routine: Cell<u64>,
    /// A running vote by work (Boyer and Moore's), with the leader's lead. Whatever has done over half of it leads.
    leader: Cell<(Option<Workload>, u64)>,
    culprit: Cell<Option<Workload>>,
    /// What the culprit is called, until it has been reported.
    unreported: RefCell<Option<String>>,
    refusals: Cell<u32>,
}

impl WorkMeter {
    #[inline]
    pub fn restart(&self, story: &Story, allowance: u64) {
        let pairs = story.characters.len() as u64 * story.entities.len() as u64;
        self.limit.set(allowance + ALLOWANCE_PER_PAIR * pairs);
        self.spent.set(0);
        self.searched.set(0);
        self.routine.set(0);
        self.leader.set((None, 0));
        self.culprit.set(None);
    }

    /// Counts some work, and gives whether it may be done. `name` says what the workload is, if it is to blame.
    #[inline]
    pub fn spend(&self, workload: Workload, cost: u64, name: impl FnOnce() -> String) -> bool {
        self.leader.set(match self.leader.get() {
            (leader, lead) if leader == Some(workload) => (leader, lead + cost),
            (leader, lead) if lead >= cost => (leader, lead - cost),
            (_, lead) => (Some(workload), cost - lead),
        });
        self.spent.set(self.spent.get() + cost);
        self.spent.get() <= self.limit.get() || self.allows_excess(workload, cost, name)
    }

    #[cold]
    fn allows_excess(&self, workload: Workload, cost: u64, name: impl FnOnce() -> String) -> bool {
        let is_exhausted = self.spent.get() > 2 * self.limit.get();
        if self.culprit.get().is_none() && (is_exhausted || self.leader.get().0 == Some(workload)) {
            self.culprit.set(Some(workload));
            self.unreported.replace(Some(name()));
        }
        let is_allowed = !is_exhausted && self.culprit.get() != Some(workload);
        if !is_allowed {
            // Work that is refused must not use up what is left for the others.
            self.spent.set((self.spent.get() - cost).max(self.limit.get()));
        }
        is_allowed
    }

    #[inline]
    pub fn note_search(&self, cells: usize) {
        self.searched.set(self.searched.get() + cells as u64);
    }

    #[inline]
    pub fn note_routine(&self, units: usize) {
        self.routine.set(self.routine.get() + units as u64);
    }

    #[inline]
    pub fn routine(&self) -> u64 {
        self.routine.get()
    }

    /// All the other work so far, with a cell that was searched as one unit.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get() + self.searched.get()
    }

    pub fn note_refusal(&self) {
        self.refusals.set(self.refusals.get().wrapping_add(1));
    }

    /// Changes whenever work is refused, which tells a caller that an answer cannot be trusted.
    #[inline]
    pub fn refusals(&self) -> u32 {
        self.refusals.get()
    }

    /// What is to blame in this tick, with its name. It is given only once.
    #[inline]
    pub fn take_culprit(&mut self) -> Option<(Workload, String)> {
        Some((self.culprit.get()?, self.unreported.get_mut().take()?))
    }
}
