//! Cheapest routes: A* for one, and a distance field for every route to one goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use callboard_model::{CellId, Id, Map, Metres};

use super::{KnownMoves, Mobility, Survey, WalkableMap};

/// Maps with a number of cells in this range are surveyed. A smaller one does not repay it, and a larger one has no
/// room for it (65 bytes a cell).
const SURVEYED: std::ops::Range<usize> = 1_000..600_000;
/// Surveys and known moves are kept for this many sorts of body.
const BODIES_KEPT: usize = 4;
/// Costs that differ by less than this are the same sum, taken in another order.
const ROUNDING: f64 = 1e-9;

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
pub struct RouteSearch {
    visits: Vec<Visit>,
    /// For each cell, the last search in which it was beside an obstacle, and so may lack some of its known moves.
    disturbed: Vec<u32>,
    count: u32,
    surveys: PerBodyCache<Survey>,
    known_moves: PerBodyCache<KnownMoves>,
    /// By estimated total, then by what is left, so that of equal routes the one furthest along is tried first.
    frontier: BinaryHeap<Reverse<u128>>,
    /// Cells whose estimated total is no more than that of the one in hand, which need no sorting.
    level: Vec<CellId>,
}

/// What has been worked out for the sorts of body that were last routed, the latest first.
#[derive(Debug)]
struct PerBodyCache<T>(Vec<(Mobility, T)>);

impl<T> Default for PerBodyCache<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> PerBodyCache<T> {
    fn take(&mut self, mobility: Mobility) -> Option<T> {
        let index = self.0.iter().position(|(kept_for, _)| *kept_for == mobility)?;
        Some(self.0.remove(index).1)
    }

    fn keep(&mut self, mobility: Mobility, work: T) {
        self.0.truncate(BODIES_KEPT - 1);
        self.0.insert(0, (mobility, work));
    }
}

/// For every cell, the way to one goal.
#[derive(Debug)]
pub struct DistanceField(Box<[(Option<CellId>, f32)]>);

impl DistanceField {
    /// The next cell toward the goal, and the metres left to go. None at the goal, and where it cannot be reached.
    #[inline]
    pub fn way_from(&self, cell: CellId) -> Option<(CellId, f64)> {
        let (next, length) = self.0[cell.index()];
        Some((next?, f64::from(length)))
    }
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
        if !SURVEYED.contains(&walkable.map.cells.len()) {
            return self.route_within(usize::MAX, None, walkable, start, goal, cells);
        }
        let survey = self.surveys.take(walkable.mobility).unwrap_or_else(|| self.survey(walkable));
        let length = self.route_within(usize::MAX, Some(&survey), walkable, start, goal, cells);
        self.surveys.keep(walkable.mobility, survey);
        length
    }

    /// The same, with any survey that is given, and giving up after looking at `budget` cells.
    pub fn route_within(
        &mut self,
        budget: usize,
        survey: Option<&Survey>,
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
        cells.clear();
        let is_found = match survey.map(|survey| (&survey.moves, survey.least_cost_to(goal))) {
            Some((moves, least_cost)) => {
                self.spread(Some(moves), walkable, start, budget, |cell| least_cost(cell).max(octile(cell)))
            }
            None => self.spread(None, walkable, start, budget, octile),
        };
        if !is_found {
            return None;
        }
        cells.extend(std::iter::successors(Some(goal), |cell| self.visits[cell.index()].toward));
        cells.reverse();
        let length = |pair: &[CellId]| map.centre(pair[0]).level().distance(map.centre(pair[1]).level());
        Some(Metres(cells.windows(2).map(length).fold(0.0, |sum, length| sum + length)))
    }

    pub fn field(&mut self, walkable: WalkableMap<'_>, goal: CellId) -> DistanceField {
        let moves = self.known_moves.take(walkable.mobility).unwrap_or_else(|| KnownMoves::new(walkable));
        self.spread(Some(&moves), WalkableMap { goal: None, ..walkable }, goal, usize::MAX, |_| 0.0);
        self.known_moves.keep(walkable.mobility, moves);
        let way = |visit: &Visit| (visit.toward.filter(|_| visit.search == self.count), visit.length);
        DistanceField(self.visits.iter().map(way).collect())
    }

    /// Every cell that a body can get to from one, including that one.
    pub(super) fn reachable_from<'a>(
        &'a mut self,
        walkable: WalkableMap<'_>,
        start: CellId,
    ) -> impl Iterator<Item = CellId> + use<'a> {
        self.spread(None, WalkableMap { goal: None, ..walkable }, start, usize::MAX, |_| 0.0);
        (0..self.visits.len()).filter(|&index| self.visits[index].search == self.count).map(CellId::new)
    }

    /// Works out what makes every later search by this sort of body quicker.
    pub fn survey(&mut self, walkable: WalkableMap<'_>) -> Survey {
        Survey::new(walkable, |moves, walkable, start| {
            self.spread(Some(moves), walkable, start, usize::MAX, |_| 0.0);
            let cost = |visit: &Visit| if visit.search == self.count { visit.cost } else { f64::INFINITY };
            self.visits.iter().map(cost).collect()
        })
    }

    /// Settles cells outward from `start`, until the goal is reached, the budget is spent or none is left.
    #[inline]
    fn spread(
        &mut self,
        moves: Option<&KnownMoves>,
        walkable: WalkableMap<'_>,
        start: CellId,
        mut budget: usize,
        guess: impl Fn(CellId) -> f64,
    ) -> bool {
        self.begin(walkable, start);
        let map = walkable.map;
        let mut total = 0;
        let ways = Map::AROUND.map(|(across, down)| {
            (across + down * map.width as isize, if across * down == 0 { 1.0 } else { SQRT_2 } * map.cell_size)
        });
        while let Some(cell) = self.next(&mut total) {
            if Some(cell) == walkable.goal {
                return true;
            }
            let here = self.visits[cell.index()];
            if std::mem::replace(&mut self.visits[cell.index()].settled, true) {
                continue;
            }
            let Some(left) = budget.checked_sub(1) else { break };
            budget = left;
            let known = moves.filter(|_| self.disturbed[cell.index()] != self.count);
            let mut plain = known.map_or(0, |known| known.plain(cell));
            let mut reach = |to: CellId, length: f64, cost: f64| {
                let cost = here.cost + cost;
                let there = &mut self.visits[to.index()];
                if there.search != self.count || (cost < there.cost - ROUNDING && !there.settled) {
                    let length = here.length + length as f32;
                    *there = Visit { search: self.count, settled: false, toward: Some(cell), cost, length };
                    self.queue(to, cost, guess(to), total);
                }
            };
            if plain == 0 {
                match known.and_then(|known| known.listed(cell)) {
                    Some(listed) => listed.iter().for_each(|step| reach(step.to, step.length, step.cost)),
                    None => walkable.moves(cell, |step| reach(step.to, step.length, step.cost)),
                }
            }
            while plain != 0 {
                let (offset, length) = ways[plain.trailing_zeros() as usize];
                reach(CellId::new(cell.index().wrapping_add_signed(offset)), length, length);
                plain &= plain - 1;
            }
        }
        false
    }

    /// Puts a cell on the frontier. Totals are compared to a millionth, so that sums which differ only by rounding tie.
    #[inline]
    fn queue(&mut self, cell: CellId, cost: f64, left: f64, total_in_hand: u64) {
        let total = ((cost + left) * 1e6 + 0.5) as i64 as u64;
        if total <= total_in_hand {
            return self.level.push(cell);
        }
        self.frontier
            .push(Reverse(u128::from(total) << 64 | u128::from((left as f32).to_bits()) << 32 | cell.index() as u128));
    }

    #[inline]
    fn next(&mut self, total_in_hand: &mut u64) -> Option<CellId> {
        self.level.pop().or_else(|| {
            let Reverse(entry) = self.frontier.pop()?;
            *total_in_hand = (entry >> 64) as u64;
            Some(CellId::new(entry as u32 as usize))
        })
    }

    fn begin(&mut self, walkable: WalkableMap<'_>, start: CellId) {
        let map = walkable.map;
        if self.visits.len() != map.cells.len() || self.count == u32::MAX {
            self.visits = vec![Visit::default(); map.cells.len()];
            self.disturbed = vec![0; map.cells.len()];
            self.count = 0;
        }
        self.count += 1;
        for &cell in walkable.obstacles.iter().chain(walkable.goal.iter().filter(|&&goal| !walkable.can_stand(goal))) {
            let (x, y) = map.column_of(cell);
            let beside = Map::AROUND.iter().flat_map(|(across, down)| map.column((x + across, y + down)));
            beside.for_each(|(cell, _)| self.disturbed[cell.index()] = self.count);
        }
        self.frontier.clear();
        self.level.clear();
        self.visits[start.index()] = Visit { search: self.count, ..Visit::default() };
        self.queue(start, 0.0, 0.0, 0);
    }
}
