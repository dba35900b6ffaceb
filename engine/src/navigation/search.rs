//! One cheapest route, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use callboard_model::{CellId, Id, Metres};
use pathfinding::directed::bfs::bfs_reach;

use super::visits::{Visit, Visits, cells_around, in_millionths};
use super::{Atlas, Chart, KnownMoves, WalkableMap};

/// A search that has settled this many cells checks that its goal is not walled in, since it would then flood the whole
/// map. That is found out if the goal's side of the wall has no more cells than the second figure.
const LONG_SEARCH: usize = 8_192;
const LARGEST_POCKET: usize = 1_024;

/// The working storage of searches on one map. A search visits each cell at most once, so the map's size is its budget.
#[derive(Debug, Default)]
pub struct RouteSearch {
    pub(super) atlas: Atlas,
    visits: Visits,
    frontier: Frontier,
    /// How many cells the last search looked at.
    pub cells_settled: usize,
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

impl RouteSearch {
    /// The cheapest route from `start` to `goal`, which replaces `cells` and includes both. Gives its length.
    pub fn route(
        &mut self,
        walkable: WalkableMap<'_>,
        start: CellId,
        goal: CellId,
        cells: &mut Vec<CellId>,
    ) -> Option<Metres> {
        let chart = self.atlas.chart(walkable.as_charted());
        self.route_within(usize::MAX, Some(&chart), walkable, start, goal, cells)
    }

    /// The same, with the help of any chart that is given, and giving up after looking at `budget` cells.
    pub fn route_within(
        &mut self,
        budget: usize,
        chart: Option<&Chart>,
        walkable: WalkableMap<'_>,
        start: CellId,
        goal: CellId,
        cells: &mut Vec<CellId>,
    ) -> Option<Metres> {
        let map = walkable.map;
        let target = map.column_of(goal);
        let octile = |cell: CellId| {
            let (x, y) = map.column_of(cell);
            let (across, down) = (x.abs_diff(target.0) as f64, y.abs_diff(target.1) as f64);
            (across.max(down) + (SQRT_2 - 1.0) * across.min(down)) * map.cell_size
        };
        let walkable = WalkableMap { goal: Some(goal), ..walkable };
        // A chart knows nothing of shunned rooms. Its survey still holds, since they only make routes dearer.
        let known = chart.filter(|_| walkable.mobility.shuns().is_empty()).map(|chart| &chart.moves);
        let survey = chart.and_then(|chart| chart.survey(walkable.as_charted()));
        cells.clear();
        let is_found = match survey.map(|survey| survey.least_cost_to(goal)) {
            Some(least_cost) => self.spread(known, walkable, start, budget, |cell| least_cost(cell).max(octile(cell))),
            None => self.spread(known, walkable, start, budget, octile),
        };
        if !is_found {
            return None;
        }
        let before = |&cell: &CellId| Some(self.visits.get(cell)?.toward).filter(|_| cell != start);
        cells.extend(std::iter::successors(Some(goal), before));
        cells.reverse();
        let length = |pair: &[CellId]| map.centre(pair[0]).level().distance(map.centre(pair[1]).level());
        Some(Metres(cells.windows(2).map(length).fold(0.0, |sum, length| sum + length)))
    }

    /// Whether the last search, which failed, stopped short of some cells that it could have come to.
    pub(super) fn has_given_up(&self) -> bool {
        self.cells_settled == LONG_SEARCH
    }

    /// Settles cells outward from `start`, until the goal is reached, the budget is spent or none is left.
    #[inline]
    fn spread(
        &mut self,
        known: Option<&KnownMoves>,
        walkable: WalkableMap<'_>,
        start: CellId,
        budget: usize,
        guess: impl Fn(CellId) -> f64,
    ) -> bool {
        let Self { visits, frontier, cells_settled, .. } = self;
        *cells_settled = 0;
        visits.begin(walkable);
        visits.set(start, Visit { is_settled: false, toward: start, length: 0.0, cost: 0.0 });
        frontier.begin(start);
        while let Some(cell) = frontier.next() {
            if Some(cell) == walkable.goal {
                return true;
            }
            let Some(here) = visits.settle(cell) else { continue };
            if *cells_settled == budget || (*cells_settled == LONG_SEARCH && is_walled_in(walkable, start)) {
                break;
            }
            *cells_settled += 1;
            visits.move_on(
                known,
                walkable,
                (cell, here),
                |_| true,
                |next, cost| frontier.queue(next, cost, guess(next)),
            );
        }
        false
    }
}

/// Whether the goal lies in a small pocket. A long search has not stayed within one, so it began outside, unless it
/// began in the wall itself, as someone may in a door that has just been locked.
#[cold]
fn is_walled_in(walkable: WalkableMap<'_>, start: CellId) -> bool {
    let Some(goal) = walkable.goal.filter(|_| walkable.can_stand(start)) else { return false };
    let onward = |&cell: &CellId| {
        let mut cells = Vec::new();
        walkable.moves(cell, |step| cells.push(step.to));
        if cell == goal {
            cells.extend(
                cells_around(walkable.map, goal)
                    .filter(|&it| walkable.can_stand(it) && walkable.gait(it, goal).is_some()),
            );
        }
        cells
    };
    bfs_reach(goal, onward).nth(LARGEST_POCKET).is_none()
}

impl Frontier {
    fn begin(&mut self, start: CellId) {
        self.sorted.clear();
        self.level.clear();
        self.total_in_hand = 0;
        self.level.push(start);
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
