//! Choosing how each route is found.
//!
//! | Route | Found by |
//! |---|---|
//! | Any on a small map | A distance field of the whole map |
//! | To another district | Its [portals](super::portals), as far as the last of them |
//! | To a distant spot of the same district, unless that is vast | A distance field of that district |
//! | Any other | A search |
//!
//! Every one is the cheapest, so a body that is handed from one to the next never turns back. A body that shuns some rooms
//! uses the same chart of a large map as any other, and pays a toll at their portals.

use callboard_model::{CellId, Id, Metres, ROUTE_LIMIT, Route};

use super::known_moves::is_small;
use super::portals::GoalDistances;
use super::recently_used::RecentlyUsed;
use super::{Atlas, CellMove, ClosedRegions, DistanceField, Flood, Mobility, NotFound, RouteSearch, WalkableMap};

/// A spot is distant if it is further off than this many cells. A search for anything nearer costs little.
const FAR: f64 = 40.0;
/// A district with more cells than this has no fields, since one would take a good part of a frame to make.
const LARGEST_FIELD: usize = 4_096;
/// The fields that are kept cover this many cells together, at eight bytes each.
const CACHED_CELLS: usize = 2_000_000;
/// So many distances from a portal to a goal are kept, at 16 bytes each.
const CACHED_PORTALS: usize = 200_000;
/// The fewest goals that either is kept for, and the most.
const GOALS_KEPT: (usize, usize) = (24, 4_096);

/// A goal, a body and the key of the map's obstacles. So a lock that is turned and turned back invalidates nothing.
type Key = (CellId, Mobility, u64);

/// What it answers never depends on what it has cached.
#[derive(Debug, Default)]
pub struct Planner {
    pub search: RouteSearch,
    /// Where the search puts its cells.
    pub searched: Vec<CellId>,
    flood: Flood,
    fields: RecentlyUsed<Key, DistanceField>,
    distances: RecentlyUsed<Key, GoalDistances>,
    closed: ClosedRegions,
    /// The first cells of a route on a large map, after its start.
    onward: Vec<CellId>,
    /// How many cells the last plan searched on its way to the goal. A search that fails may be spared by what is cached,
    /// so it counts for nothing.
    pub effort: usize,
}

/// A route that is asked for.
#[derive(Clone, Copy)]
pub struct Trip<'a> {
    pub walkable: WalkableMap<'a>,
    /// The key of the map's obstacles.
    pub obstacles: u64,
    pub start: CellId,
    pub goal: CellId,
}

struct NoRoute;

impl Trip<'_> {
    fn key(self) -> Key {
        (self.goal, self.walkable.mobility, self.obstacles)
    }

    fn is_to_a_distant_spot(self) -> bool {
        let map = self.walkable.map;
        map.centre(self.start).distance(map.centre(self.goal)) > FAR * map.cell_size
            && map.cells[self.goal].room.is_some_and(|room| map.areas[room].spots.contains(&self.goal))
    }

    #[inline]
    fn by(self, onward: impl Iterator<Item = CellId>) -> Route {
        Route::new(self.goal, self.obstacles, self.walkable.steps(self.start, onward))
    }
}

impl Planner {
    /// Has it use an atlas that others use too.
    pub fn share(&mut self, atlas: &Atlas) {
        self.search.atlas = atlas.clone();
    }

    /// The first cells of the cheapest route, with the whole route's length.
    #[inline]
    pub fn plan(&mut self, trip: Trip<'_>) -> Option<(Route, Metres)> {
        self.effort = 0;
        if trip.start == trip.goal {
            Some((trip.by([trip.goal].into_iter()), Metres(0.0)))
        } else if !trip.walkable.can_stand(trip.start) {
            self.plan_from_shut_cell(trip)
        } else if is_small(trip.walkable.map) {
            self.plan_on_small_map(trip)
        } else {
            self.plan_on_large_map(trip)
        }
    }

    /// For a body in a door that has just been locked, or where a solid thing has been put. No field or portal leads from
    /// there, so it takes whichever step out leaves it the shortest way.
    #[cold]
    fn plan_from_shut_cell(&mut self, trip: Trip<'_>) -> Option<(Route, Metres)> {
        let mut steps = Vec::new();
        WalkableMap { goal: Some(trip.goal), ..trip.walkable }.moves(trip.start, |step| steps.push(step));
        let mut effort = 0;
        let by_way_of = |step: &CellMove| {
            let (rest, length) = self.plan(Trip { start: step.to, ..trip })?;
            effort += self.effort;
            let onward = rest.steps().map(|it| it.cell).filter(|&cell| cell != step.to);
            Some((trip.by(std::iter::once(step.to).chain(onward)), Metres(step.length + length.0)))
        };
        let shortest = steps.iter().filter_map(by_way_of).min_by(|a, b| a.1.0.total_cmp(&b.1.0));
        self.effort = effort;
        shortest
    }

    #[inline]
    fn plan_on_small_map(&mut self, trip: Trip<'_>) -> Option<(Route, Metres)> {
        let Trip { walkable, start, goal, .. } = trip;
        let make = || self.flood.whole_field(&self.search.atlas.chart(walkable).moves, walkable, goal);
        let field = self.fields.get_or_make(trip.key(), how_many_fit(CACHED_CELLS, walkable.map.cells.len()), make);
        let (first, length) = field.way_from(start.index())?;
        let onward = std::iter::successors(Some(first), |cell| Some(field.way_from(cell.index())?.0));
        Some((trip.by(onward), Metres(length.into())))
    }

    /// Follows the portals, or a field, as far as they lead, and searches for the rest.
    pub fn plan_on_large_map(&mut self, trip: Trip<'_>) -> Option<(Route, Metres)> {
        self.onward.clear();
        // The goal's own room has to be entered, and to skirt it would only lead the body out and in again.
        let (shuns, last_room) = (trip.walkable.mobility.shuns(), trip.walkable.map.cells[trip.goal].room);
        let trip = Trip { walkable: trip.walkable.shunning(last_room.map_or(shuns, |it| shuns.without(it))), ..trip };
        let mut length = self.follow_portals(trip).ok()?;
        let here = self.onward.last().copied().unwrap_or(trip.start);
        if here != trip.goal && self.onward.len() < ROUTE_LIMIT {
            let rest = self.search(Trip { start: here, ..trip })?;
            length.get_or_insert(rest);
            self.onward.extend(self.searched[1..].iter().take(ROUTE_LIMIT));
        }
        Some((trip.by(self.onward.iter().copied()), length?))
    }

    /// Adds to `onward` the cells that need no search. If there are any, gives the whole route's length.
    fn follow_portals(&mut self, trip: Trip<'_>) -> Result<Option<Metres>, NoRoute> {
        let Trip { obstacles, start, goal, .. } = trip;
        let (walkable, shuns) = (trip.walkable.as_charted(), trip.walkable.mobility.shuns());
        let chart = self.search.atlas.chart(walkable);
        let network = chart.network(walkable, obstacles);
        let districts = &network.districts;
        let shared = districts.district_of(goal).filter(|&district| districts.district_of(start) == Some(district));
        if shared.is_some_and(|it| districts.all[it].cells.len() > LARGEST_FIELD || !trip.is_to_a_distant_spot()) {
            return Ok(None);
        }
        let limit = how_many_fit(CACHED_PORTALS, districts.portals.len());
        let distances = self.distances.get_or_make(trip.key(), limit, || network.distances_to(walkable, goal, shuns));
        let field = shared.map(|district| {
            let make = || network.field_within(district, distances, goal, &mut self.flood, &chart.moves, walkable);
            (
                district,
                self.fields.get_or_make(
                    trip.key(),
                    how_many_fit(CACHED_CELLS, districts.largest.min(LARGEST_FIELD)),
                    make,
                ),
            )
        });
        let (mut here, mut whole) = (start, None);
        while here != goal && self.onward.len() < ROUTE_LIMIT {
            let way = match field.and_then(|(district, field)| Some((field, districts.place_in(district, here)?))) {
                Some((field, place)) => field.way_from(place),
                None if network.is_on_last_leg(distances, here) => break,
                None => network.way_from(distances, here),
            };
            let (next, length) = way.ok_or(NoRoute)?;
            whole.get_or_insert(Metres(length.into()));
            self.onward.push(next);
            here = next;
        }
        Ok(whole)
    }

    /// Leaves the whole route in `searched`, and gives its length.
    fn search(&mut self, Trip { walkable, obstacles, start, goal }: Trip<'_>) -> Option<Metres> {
        let charted = walkable.as_charted();
        if self.closed.rule_out(charted, obstacles, start, goal) {
            return None;
        }
        let length = self.search.route(walkable, start, goal, &mut self.searched);
        if length.is_ok() {
            self.effort = self.search.cells_settled();
        } else if length == Err(NotFound::StartIsShutIn) {
            self.closed.note(&mut self.flood, &self.search.atlas.chart(charted).moves, charted, obstacles, start);
        }
        length.ok()
    }

    /// Does now the work on a large map that this sort of body's first route would otherwise wait for.
    pub fn prepare(&self, walkable: WalkableMap<'_>, obstacles: u64) {
        let chart = self.search.atlas.chart(walkable);
        chart.survey(walkable);
        chart.network(walkable, obstacles);
    }
}

fn how_many_fit(room: usize, each: usize) -> usize {
    (room / each.max(1)).clamp(GOALS_KEPT.0, GOALS_KEPT.1)
}
