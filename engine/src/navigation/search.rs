//! One cheapest route, by A*.
//!
//! Over open floor very many routes are equally short. A search follows just one of them, unless something near its end
//! makes them all a little longer, and then it tries every one. From the other end that same thing is passed at once. So a
//! search that is taking long is paused for a try from its goal, which also finds out soon if the goal is walled in.

use std::f64::consts::SQRT_2;

use callboard_model::{CellId, Map, Metres};

use super::front::{Front, Reach};
use super::survey::Survey;
use super::{Atlas, Chart, WalkableMap};

/// How many cells a search settles before the try from its goal, and how many that try may. Each is allowed
/// `CELLS_A_STEP` more for each cell of the straight way between them.
const BEFORE_TURNING: usize = 1_536;
const FROM_THE_GOAL: usize = 512;
const CELLS_A_STEP: f64 = 2.0;

/// The working storage of searches on one map. A search visits each cell at most once from each end, so the map's size is
/// its budget.
#[derive(Debug, Default)]
pub struct RouteSearch {
    pub(super) atlas: Atlas,
    from_start: Front,
    from_goal: Front,
}

/// Why a search found no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotFound {
    StartIsShutIn,
    GoalIsShutIn,
    BudgetIsSpent,
}

impl RouteSearch {
    /// The cheapest route from `start` to `goal`, which replaces `cells` and includes both. Gives its length.
    pub fn route(
        &mut self,
        walkable: WalkableMap<'_>,
        start: CellId,
        goal: CellId,
        cells: &mut Vec<CellId>,
    ) -> Result<Metres, NotFound> {
        let chart = self.atlas.chart(walkable.as_charted());
        self.route_within(usize::MAX, Some(&chart), walkable, start, goal, cells)
    }

    /// The same, with the help of any chart that is given, and giving up after looking at `budget` cells from the start.
    pub fn route_within(
        &mut self,
        budget: usize,
        chart: Option<&Chart>,
        walkable: WalkableMap<'_>,
        start: CellId,
        goal: CellId,
        cells: &mut Vec<CellId>,
    ) -> Result<Metres, NotFound> {
        let (Self { from_start, from_goal, .. }, map) = (self, walkable.map);
        let [outward, backward] = [goal, start].map(|end| WalkableMap { goal: Some(end), ..walkable });
        // A chart knows nothing of shunned rooms. Its survey still holds, since they only make routes dearer.
        let known = chart.filter(|_| walkable.mobility.shuns().is_empty()).map(|chart| &chart.moves);
        let survey = chart.and_then(|chart| chart.survey(walkable.as_charted()));
        let to_goal = least_cost_to(map, survey, goal);
        let for_the_distance = (CELLS_A_STEP * straight_cells(map, start, map.column_of(goal))) as usize;
        cells.clear();
        from_goal.settled = 0;
        from_start.begin_at(outward, start);
        let mut reach = from_start.spread(known, outward, budget.min(BEFORE_TURNING + for_the_distance), &to_goal);
        // Someone in a door that has just been locked may have moves out of it that cannot be made the other way.
        if reach == Reach::Paused && from_start.settled < budget && walkable.can_stand(start) {
            let to_start = least_cost_to(map, survey, start);
            from_goal.begin_before(backward, goal, &to_start);
            match from_goal.spread(known, backward, FROM_THE_GOAL + for_the_distance, &to_start) {
                Reach::Arrived => {
                    cells.extend(from_goal.way_back(start));
                    return Ok(length_of(map, cells));
                }
                Reach::ShutIn => return Err(NotFound::GoalIsShutIn),
                Reach::Paused => {}
            }
        }
        if reach == Reach::Paused {
            reach = from_start.spread(known, outward, budget, &to_goal);
        }
        match reach {
            Reach::Arrived => {
                cells.extend(from_start.way_back(goal));
                cells.reverse();
                Ok(length_of(map, cells))
            }
            Reach::ShutIn => Err(NotFound::StartIsShutIn),
            Reach::Paused => Err(NotFound::BudgetIsSpent),
        }
    }

    /// How many cells the last search looked at.
    pub fn cells_settled(&self) -> usize {
        self.from_start.settled + self.from_goal.settled
    }
}

/// The least that a route from any cell to `end` could cost.
fn least_cost_to(map: &Map, survey: Option<&Survey>, end: CellId) -> impl Fn(CellId) -> f64 {
    let (column, surveyed) = (map.column_of(end), survey.map(|survey| survey.least_cost_to(end)));
    #[inline(always)]
    move |cell| {
        let straight = straight_cells(map, cell, column) * map.cell_size;
        surveyed.as_ref().map_or(straight, |least_cost| least_cost(cell).max(straight))
    }
}

/// How many cells' widths it is to a column, over open floor.
#[inline]
fn straight_cells(map: &Map, from: CellId, to: (isize, isize)) -> f64 {
    let (x, y) = map.column_of(from);
    let (across, down) = (x.abs_diff(to.0) as f64, y.abs_diff(to.1) as f64);
    across.max(down) + (SQRT_2 - 1.0) * across.min(down)
}

fn length_of(map: &Map, cells: &[CellId]) -> Metres {
    let length = |pair: &[CellId]| map.centre(pair[0]).level().distance(map.centre(pair[1]).level());
    Metres(cells.windows(2).map(length).fold(0.0, |sum, length| sum + length))
}
