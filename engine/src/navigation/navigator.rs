//! Routes for characters, from cached distance fields where that pays.

use std::cell::{Ref, RefCell};

use callboard_model::{CellId, Metres, Route};
use rustc_hash::FxHashMap;

use super::known_moves::SMALL_MAP;
use super::{ClosedRegions, DistanceField, Mobility, RouteSearch, WalkableMap};

use crate::sightlines::Sightlines;

/// On a small map, every goal gets a distance field. On a larger one only rooms' spots do, and only from further off
/// than this many cells, since a search for anything nearer costs little.
const FAR: f64 = 40.0;
/// The fields that are kept cover this many cells together (eight bytes each), but are never fewer than the second figure.
const CACHED_CELLS: usize = 2_000_000;
const FEWEST_FIELDS: usize = 24;

/// Caches for one story. What it answers never depends on what it has cached.
#[derive(Debug, Default)]
pub struct Navigator {
    /// The shut cells in order, with the `State::obstacles` that they are for.
    obstacles: RefCell<(Option<u64>, Vec<CellId>)>,
    planner: RefCell<Planner>,
    pub(crate) sightlines: Sightlines,
}

#[derive(Debug, Default)]
struct Planner {
    search: RouteSearch,
    /// By goal, body and obstacles, so a lock that is turned and turned back invalidates nothing. Each comes with
    /// the count of uses at which it was last used.
    fields: FxHashMap<(CellId, Mobility, u64), (u64, DistanceField)>,
    uses: u64,
    closed: ClosedRegions,
    cells: Vec<CellId>,
}

impl Navigator {
    /// The shut cells in order. `list` gives them, and is only called when `key` is not the one last asked about.
    #[inline]
    pub(crate) fn sorted_obstacles<I>(&self, key: u64, list: impl FnOnce() -> I) -> Ref<'_, [CellId]>
    where
        I: Iterator<Item = CellId>,
    {
        if self.obstacles.borrow().0 != Some(key) {
            let (cached_key, cells) = &mut *self.obstacles.borrow_mut();
            *cached_key = Some(key);
            cells.clear();
            cells.extend(list());
            cells.sort_unstable();
        }
        Ref::map(self.obstacles.borrow(), |(_, cells)| cells.as_slice())
    }

    /// The first cells of the cheapest route, with the whole route's length. `obstacles` is the key of the map's
    /// obstacles.
    #[inline]
    pub(crate) fn route(
        &self,
        walkable: WalkableMap<'_>,
        obstacles: u64,
        start: CellId,
        goal: CellId,
    ) -> Option<(Route, Metres)> {
        let planner = &mut *self.planner.borrow_mut();
        if planner.closed.rule_out(walkable, obstacles, start, goal) {
            return None;
        }
        let route = planner.plan(walkable, obstacles, start, goal);
        // On a small map a distance field answers the same question again at once.
        if route.is_none() && walkable.map.cells.len() > SMALL_MAP {
            planner.closed.note(&mut planner.search, walkable, obstacles, start);
        }
        route
    }

    /// Lends a search, and somewhere for it to put its cells.
    pub(crate) fn with_search<T>(&self, plan: impl FnOnce(&mut RouteSearch, &mut Vec<CellId>) -> T) -> T {
        let Planner { search, cells, .. } = &mut *self.planner.borrow_mut();
        plan(search, cells)
    }
}

impl Planner {
    #[inline]
    fn plan(
        &mut self,
        walkable: WalkableMap<'_>,
        obstacles: u64,
        start: CellId,
        goal: CellId,
    ) -> Option<(Route, Metres)> {
        let Self { search, fields, uses, cells, .. } = self;
        let map = walkable.map;
        let is_distant_spot = || {
            map.centre(start).distance(map.centre(goal)) > FAR * map.cell_size
                && map.cells[goal].room.is_some_and(|room| map.areas[room].spots.contains(&goal))
        };
        if start == goal {
            Some((Route::new(goal, obstacles, walkable.steps(start, [goal].into_iter())), Metres(0.0)))
        } else if walkable.can_stand(start) && (map.cells.len() <= SMALL_MAP || is_distant_spot()) {
            let key = (goal, walkable.mobility, obstacles);
            if fields.len() >= FEWEST_FIELDS.max(CACHED_CELLS / map.cells.len()) && !fields.contains_key(&key) {
                let stalest = fields.values().map(|&(used, _)| used).min();
                fields.retain(|_, &mut (used, _)| Some(used) != stalest);
            }
            *uses += 1;
            let (used, field) = fields.entry(key).or_insert_with(|| (0, search.field(walkable, goal)));
            *used = *uses;
            let (first, length) = field.way_from(start)?;
            let onward = std::iter::successors(Some(first), |&cell| Some(field.way_from(cell)?.0));
            Some((Route::new(goal, obstacles, walkable.steps(start, onward)), Metres(length)))
        } else {
            // A search on a small map is too rare to repay a survey.
            let length = match map.cells.len() {
                ..=SMALL_MAP => search.route_within(usize::MAX, None, walkable, start, goal, cells)?,
                _ => search.route(walkable, start, goal, cells)?,
            };
            Some((Route::new(goal, obstacles, walkable.steps(start, cells.iter().copied().skip(1))), length))
        }
    }
}
