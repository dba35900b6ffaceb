//! Cheapest routes: A* for one, and a distance field for every route to one goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use callboard_model::*;

use super::{Landmarks, Mobility, Passage};

/// Maps with a number of cells in this range are searched with landmarks. A smaller one does not repay working them
/// out, and a larger one has no room for them (64 bytes a cell).
const LANDMARK_SIZES: std::ops::Range<usize> = 10_000..600_000;
/// How many sorts of body have their landmarks kept.
const LANDMARKS_KEPT: usize = 4;

/// What a search knows about one cell.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that wrote this, so that the table never needs clearing.
    search: u32,
    settled: bool,
    /// The neighbour on the way back to where the search began.
    toward: Option<CellId>,
    cost: f64,
    length: f32,
}

/// The working storage of searches on one map. A search visits each cell at most once, so the map's size is its budget.
#[derive(Debug, Default)]
pub struct Search {
    visits: Vec<Visit>,
    count: u32,
    landmarks: Vec<(Mobility, Landmarks)>,
    /// By estimated total, then by what is left, so that of equal routes the one furthest along is tried first.
    frontier: BinaryHeap<Reverse<(u64, u32, CellId)>>,
}

/// For every cell, the way to one goal.
#[derive(Debug)]
pub struct Field(Box<[(Option<CellId>, f32)]>);

impl Field {
    /// The next cell toward the goal, and the metres left to go. None at the goal, and where it cannot be reached.
    #[inline]
    pub fn way_from(&self, cell: CellId) -> Option<(CellId, f64)> {
        let (next, length) = self.0[cell.index()];
        Some((next?, f64::from(length)))
    }
}

impl Search {
    /// The cheapest route from `start` to `goal`, which replaces `cells` and includes both. Gives its length.
    pub fn route(
        &mut self,
        passage: Passage<'_>,
        start: CellId,
        goal: CellId,
        cells: &mut Vec<CellId>,
    ) -> Option<Metres> {
        if !LANDMARK_SIZES.contains(&passage.map.cells.len()) {
            return self.route_within(usize::MAX, None, passage, start, goal, cells);
        }
        let kept = self.landmarks.iter().position(|(mobility, _)| *mobility == passage.mobility);
        let landmarks =
            kept.map(|index| self.landmarks.remove(index).1).unwrap_or_else(|| Landmarks::new(self, passage));
        let length = self.route_within(usize::MAX, Some(&landmarks), passage, start, goal, cells);
        self.landmarks.truncate(LANDMARKS_KEPT - 1);
        self.landmarks.insert(0, (passage.mobility, landmarks));
        length
    }

    /// The same, with any landmarks that are given, and giving up after looking at `budget` cells.
    pub fn route_within(
        &mut self,
        budget: usize,
        landmarks: Option<&Landmarks>,
        passage: Passage<'_>,
        start: CellId,
        goal: CellId,
        cells: &mut Vec<CellId>,
    ) -> Option<Metres> {
        let map = passage.map;
        let target = map.column_of(goal);
        let octile = |cell: CellId| {
            let (x, y) = map.column_of(cell);
            let (across, down) = (x.abs_diff(target.0) as f64, y.abs_diff(target.1) as f64);
            (across.max(down) + (SQRT_2 - 1.0) * across.min(down)) * map.cell_size
        };
        let guess =
            |cell: CellId| landmarks.map_or(0.0, |landmarks| landmarks.least_cost(cell, goal)).max(octile(cell));
        cells.clear();
        if !self.spread(Passage { goal: Some(goal), ..passage }, start, Some(goal), budget, guess) {
            return None;
        }
        cells.extend(std::iter::successors(Some(goal), |cell| self.visits[cell.index()].toward));
        cells.reverse();
        let length = |pair: &[CellId]| map.centre(pair[0]).level().distance(map.centre(pair[1]).level());
        Some(Metres(cells.windows(2).map(length).fold(0.0, |sum, length| sum + length)))
    }

    pub fn field(&mut self, passage: Passage<'_>, goal: CellId) -> Field {
        self.spread(passage, goal, None, usize::MAX, |_| 0.0);
        let way = |visit: &Visit| (visit.toward.filter(|_| visit.search == self.count), visit.length);
        Field(self.visits.iter().map(way).collect())
    }

    /// Each cell's cost from one cell; infinite where there is no way.
    pub(super) fn costs_from(&mut self, passage: Passage<'_>, start: CellId) -> impl Iterator<Item = f64> {
        self.spread(passage, start, None, usize::MAX, |_| 0.0);
        self.visits.iter().map(|visit| if visit.search == self.count { visit.cost } else { f64::INFINITY })
    }

    /// Settles cells outward from `start`, until `goal` is reached, the budget is spent or none is left.
    fn spread(
        &mut self,
        passage: Passage<'_>,
        start: CellId,
        goal: Option<CellId>,
        mut budget: usize,
        guess: impl Fn(CellId) -> f64,
    ) -> bool {
        self.begin(passage.map.cells.len());
        self.visits[start.index()] = Visit { search: self.count, ..Visit::default() };
        self.frontier.push(Reverse((0, 0, start)));
        while let Some(Reverse((_, _, cell))) = self.frontier.pop() {
            if Some(cell) == goal {
                return true;
            }
            let here = self.visits[cell.index()];
            if std::mem::replace(&mut self.visits[cell.index()].settled, true) {
                continue;
            }
            let Some(left) = budget.checked_sub(1) else { break };
            budget = left;
            passage.moves(cell, |step| {
                let cost = here.cost + step.cost;
                let there = &mut self.visits[step.to.index()];
                if there.search != self.count || (!there.settled && cost < there.cost) {
                    let length = here.length + step.length as f32;
                    *there = Visit { search: self.count, settled: false, toward: Some(cell), cost, length };
                    let left = guess(step.to);
                    self.frontier.push(Reverse((rank(cost + left), (left as f32).to_bits(), step.to)));
                }
            });
        }
        false
    }

    fn begin(&mut self, cells: usize) {
        self.frontier.clear();
        if self.visits.len() != cells || self.count == u32::MAX {
            (self.visits, self.count) = (vec![Visit::default(); cells], 0);
        }
        self.count += 1;
    }
}

/// A cost to the nearest millionth, so that sums which differ only by rounding tie.
#[inline]
fn rank(cost: f64) -> u64 {
    (cost * 1e6 + 0.5) as u64
}
