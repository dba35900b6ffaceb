//! An A* search that spreads from one end of a route, and can be paused.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use callboard_model::{CellId, Id};

use super::visits::{Visit, Visits, in_millionths};
use super::{KnownMoves, WalkableMap};

#[derive(Debug, Default)]
pub struct Front {
    visits: Visits,
    frontier: Frontier,
    /// How many cells it has looked at since it began.
    pub settled: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Arrived,
    /// It has looked at every cell that it can get to.
    ShutIn,
    Paused,
}

/// The cells that a search has come to and has yet to settle.
#[derive(Debug, Default)]
struct Frontier {
    /// By estimated total, then by what is left, so that of equal routes the one furthest along is tried first.
    sorted: BinaryHeap<Reverse<u128>>,
    /// Cells whose estimated total is no more than that of the one in hand, which need no sorting.
    level: Vec<CellId>,
    total_in_hand: u64,
}

impl Front {
    pub fn begin_at(&mut self, walkable: WalkableMap<'_>, start: CellId) {
        self.begin(walkable, start, false);
        self.frontier.level.push(start);
    }

    /// Begins with the moves that end at `goal`, which may be a cell that cannot be left as it can be entered.
    pub fn begin_before(&mut self, walkable: WalkableMap<'_>, goal: CellId, guess: impl Fn(CellId) -> f64) {
        self.begin(walkable, goal, true);
        walkable.moves_into(goal, &mut |from, step| {
            if self.visits.get(from).is_none() {
                let visit = Visit { is_settled: false, toward: goal, length: step.length as f32, cost: step.cost };
                self.visits.set(from, visit);
                self.frontier.queue(from, step.cost, guess(from));
            }
        });
    }

    fn begin(&mut self, walkable: WalkableMap<'_>, origin: CellId, is_settled: bool) {
        self.settled = 0;
        self.visits.begin(walkable);
        self.visits.set(origin, Visit { is_settled, toward: origin, length: 0.0, cost: 0.0 });
        self.frontier.clear();
    }

    /// Settles cells until it comes to the goal of `walkable`, or has settled `limit` in all. `guess` gives the least that
    /// the rest of the way from a cell could cost.
    pub fn spread(
        &mut self,
        known: Option<&KnownMoves>,
        walkable: WalkableMap<'_>,
        limit: usize,
        guess: &impl Fn(CellId) -> f64,
    ) -> Reach {
        let Self { visits, frontier, settled } = self;
        while let Some(cell) = frontier.next() {
            if Some(cell) == walkable.goal {
                return Reach::Arrived;
            }
            if *settled == limit {
                frontier.level.push(cell);
                return Reach::Paused;
            }
            let Some(here) = visits.settle(cell) else { continue };
            *settled += 1;
            let queue = |next, cost| frontier.queue(next, cost, guess(next));
            visits.move_on(known, walkable, (cell, here), |_| true, queue);
        }
        Reach::ShutIn
    }

    /// The cells from one that it has come to, back to where it began.
    pub fn way_back(&self, from: CellId) -> impl Iterator<Item = CellId> {
        std::iter::successors(Some(from), |&cell| Some(self.visits.get(cell)?.toward).filter(|&it| it != cell))
    }
}

impl Frontier {
    fn clear(&mut self) {
        self.sorted.clear();
        self.level.clear();
        self.total_in_hand = 0;
    }

    #[inline]
    fn queue(&mut self, cell: CellId, cost: f64, left: f64) {
        let total = in_millionths(cost + left);
        if total <= self.total_in_hand {
            return self.level.push(cell);
        }
        self.sorted
            .push(Reverse(u128::from(total) << 64 | u128::from((left as f32).to_bits()) << 32 | cell.index() as u128));
    }

    #[inline]
    fn next(&mut self) -> Option<CellId> {
        self.level.pop().or_else(|| {
            let Reverse(entry) = self.sorted.pop()?;
            self.total_in_hand = (entry >> 64) as u64;
            Some(CellId::new(entry as u32 as usize))
        })
    }
}
