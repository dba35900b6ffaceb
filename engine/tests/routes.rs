//! The search finds what `pathfinding` finds, on random weighted grids in three dimensions.

use callboard_engine::navigation::{
    ClosedRegions, Flood, KnownMoves, Mobility, NotFound, Planner, RouteSearch, Trip, WalkableMap,
};
use callboard_model::{Area, Cell, CellId, Fill, Id, Map, Metres, RoomId, Table, Terrain, TerrainId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SIDE: usize = 7;
const LAYERS: usize = 2;

/// A house is long enough for its spots to be distant, and for the whole of it to be surveyed.
const HOUSE: (usize, usize) = (84, 6);

fn map() -> impl Strategy<Value = Map> {
    grid((SIDE, SIDE), 7)
}

/// `floors` is how many cells are floor for every three that are not.
fn grid((width, height): (usize, usize), floors: u32) -> impl Strategy<Value = Map> {
    let fill = prop_oneof![floors => Just(Fill::Floor), 1 => Just(Fill::Wall), 2 => Just(Fill::Air)];
    let cells = prop::collection::vec((fill, 0_u8..4, 0_usize..3, prop::bool::weighted(0.9)), width * height * LAYERS);
    (cells, any::<bool>()).prop_map(move |(mut drawn, is_mostly_plain)| {
        for (_, rise, terrain, _) in drawn.iter_mut().filter(|(.., is_high)| is_mostly_plain && *is_high) {
            (*rise, *terrain) = (0, 0);
        }
        let cell = |(index, (fill, rise, terrain, is_high)): (usize, (Fill, u8, usize, bool))| Cell {
            fill,
            floor: (index / (width * height)) as f32 * 1.6 + f32::from(rise) * 0.4,
            headroom: if is_high { 3.0 } else { 1.2 },
            terrain: TerrainId::new(terrain),
            ..Cell::AIR
        };
        Map {
            width,
            height,
            layers: LAYERS,
            cell_size: 1.0,
            cells: drawn.into_iter().enumerate().map(cell).collect(),
            terrains: [1.0, 2.5, 9.0].into_iter().map(|cost| Terrain { id: String::new(), cost }).collect(),
            areas: Table::default(),
        }
    })
}

/// Three rooms, of which one wraps round another, so that a route within it may go out and in again. Every cell is a spot.
fn house() -> impl Strategy<Value = Map> {
    (grid(HOUSE, 30), 2..10_isize, any::<bool>()).prop_map(|(mut map, wall, has_one_storey)| {
        map.areas = (0..3).map(|_| Area::default()).collect();
        for id in map.cells.ids() {
            let (x, y) = map.column_of(id);
            let room = match x {
                _ if x == wall => None,
                _ if x < wall => Some(1),
                40..43 if y > 0 => Some(2),
                _ => Some(0),
            };
            let is_partition = x == wall || x == 39 || x == 43;
            if is_partition && ![0, 3, 4].contains(&y) {
                map.cells[id].fill = Fill::Wall;
            }
            map.cells[id].room = room.map(RoomId::new);
            map.cells[id].room.into_iter().for_each(|room| map.areas[room].spots.push(id));
            if has_one_storey && id.index() >= HOUSE.0 * HOUSE.1 {
                map.cells[id] = Cell::AIR;
            }
        }
        map
    })
}

/// The cells that a body passes through if it plans again at the end of each route, the length that was first given, and
/// the effort that was counted.
fn walk(planner: &mut Planner, mut trip: Trip<'_>) -> Option<(Vec<CellId>, Metres, usize)> {
    let (mut way, mut whole, mut effort) = (vec![trip.start], None, 0);
    while trip.start != trip.goal {
        planner.effort = 0;
        let (route, length) = planner.plan_on_large_map(trip)?;
        effort += planner.effort;
        whole.get_or_insert(length);
        way.extend(route.steps().map(|step| step.cell));
        trip.start = way[way.len() - 1];
        assert!(way.len() < trip.walkable.map.cells.len(), "it goes round in circles");
    }
    Some((way, whole?, effort))
}

/// Each move from a cell, with its cost in billionths.
fn moves(walkable: WalkableMap<'_>, from: CellId) -> Vec<(CellId, u64)> {
    let mut moves = Vec::new();
    walkable.moves(from, |step| moves.push((step.to, (step.cost * 1e9).round() as u64)));
    moves
}

/// What a way costs. Each of its steps must be a legal move.
fn cost(walkable: WalkableMap<'_>, way: &[CellId]) -> u64 {
    let step = |pair: &[CellId]| {
        moves(walkable, pair[0]).into_iter().filter(|&(to, _)| to == pair[1]).map(|(_, cost)| cost).min()
    };
    way.windows(2).map(|pair| step(pair).expect("a legal move")).sum()
}

const VAST: usize = 200;

fn vast(room_at: impl Fn(usize, usize) -> Option<usize>) -> Map {
    level(VAST, room_at)
}

/// A square of level floor. `room_at` gives each column's room, or none for a wall.
fn level(side: usize, room_at: impl Fn(usize, usize) -> Option<usize>) -> Map {
    let cell = |index: usize| {
        let room = room_at(index % side, index / side).map(RoomId::new);
        Cell { fill: if room.is_some() { Fill::Floor } else { Fill::Wall }, headroom: 3.0, room, ..Cell::AIR }
    };
    Map {
        width: side,
        height: side,
        layers: 1,
        cell_size: 1.0,
        cells: (0..side * side).map(cell).collect(),
        terrains: [Terrain { id: String::new(), cost: 1.0 }].into_iter().collect(),
        areas: (0..4).map(|_| Area { spots: vec![CellId::new(side - 1)], ..Area::default() }).collect(),
    }
}

fn on_foot(map: &Map) -> WalkableMap<'_> {
    WalkableMap {
        map,
        mobility: Mobility::new(Metres(1.7), Metres(0.5), Metres(0.0), false),
        obstacles: &[],
        goal: None,
    }
}

#[test]
fn a_search_for_a_goal_that_is_walled_in_gives_up_early() {
    let map = vast(|x, y| (x.abs_diff(150).max(y.abs_diff(150)) != 5).then_some(0));
    let mut search = RouteSearch::default();
    let found = search.route(on_foot(&map), CellId::new(0), map.cell_id(150, 150, 0), &mut Vec::new());
    assert_eq!(found, Err(NotFound::GoalIsShutIn));
    assert!(search.cells_settled() < VAST * VAST / 16, "{}", search.cells_settled());
}

#[test]
fn an_obstacle_beside_the_goal_does_not_have_a_vast_room_searched() {
    let map = vast(|_, _| Some(0));
    let walkable = WalkableMap { obstacles: &[map.cell_id(198, 100, 0)], ..on_foot(&map) };
    let mut search = RouteSearch::default();
    assert!(search.route(walkable, CellId::new(0), map.cell_id(199, 100, 0), &mut Vec::new()).is_ok());
    assert!(search.cells_settled() < VAST * VAST / 16, "{}", search.cells_settled());
}

#[test]
fn a_body_inside_an_obstacle_steps_out_and_goes_by_the_portals() {
    let map = vast(|x, y| (x != 100 || y == 190).then_some(x / 100));
    let (start, goal) = (map.cell_id(10, 10, 0), map.cell_id(190, 10, 0));
    let mut planner = Planner::default();
    let mut plan = |obstacles| {
        let walkable = WalkableMap { obstacles, ..on_foot(&map) };
        let (_, length) = planner.plan(Trip { walkable, obstacles: obstacles.len() as u64, start, goal }).unwrap();
        (length.0, planner.effort)
    };
    let shut = [start];
    let ((from_inside, effort), (unobstructed, _)) = (plan(&shut), plan(&[]));
    assert!((from_inside - unobstructed).abs() < 0.01, "{from_inside} against {unobstructed}");
    assert_eq!(effort, 0);
}

#[test]
fn an_intangible_body_crosses_a_huge_map_without_searching_for_its_doors() {
    let is_wall = |x, y| x % 50 == 25 && y > 0;
    let map = level(300, |x, y| (!is_wall(x, y)).then_some(0));
    let mobility = Mobility::new(Metres(1.7), Metres(0.5), Metres(0.0), true);
    let (walkable, mut search) = (WalkableMap { mobility, ..on_foot(&map) }, RouteSearch::default());
    let (start, goal) = (map.cell_id(0, 100, 0), map.cell_id(299, 250, 0));
    assert!(search.route_within(usize::MAX, None, walkable, start, goal, &mut Vec::new()).is_ok());
    assert!(search.cells_settled() < 600, "{}", search.cells_settled());
}

#[test]
fn a_walk_on_a_large_map_goes_round_a_room_that_it_shuns() {
    // Four rooms in a square, each with a gap to both of its neighbours.
    let is_wall = |x, y| (x == 100 && y % 100 != 50) || (y == 100 && x % 100 != 50);
    let map = vast(|x, y| (!is_wall(x, y)).then_some(x / 100 + y / 100 * 2));
    let (start, goal) = (map.cell_id(10, 10, 0), map.cell_id(190, 190, 0));
    let mut planner = Planner::default();
    for [shunned, other] in [[1, 2], [2, 1]].map(|rooms| rooms.map(RoomId::new)) {
        let walkable = on_foot(&map).shunning([shunned].into_iter().collect());
        let (way, ..) = walk(&mut planner, Trip { walkable, obstacles: 0, start, goal }).unwrap();
        let passes = |room| way.iter().any(|&cell| map.cells[cell].room == Some(room));
        assert!(passes(other) && !passes(shunned));
    }
}

#[test]
fn a_walk_across_a_vast_room_searches_a_sliver_of_it_and_counts_that() {
    let map = vast(|_, _| Some(0));
    let (walkable, start, goal) = (on_foot(&map), CellId::new(0), CellId::new(VAST - 1));
    let mut planner = Planner::default();
    let (_, length) = planner.plan(Trip { walkable, obstacles: 0, start, goal }).unwrap();
    assert_eq!(length, Metres(199.0));
    assert!((VAST - 1..2 * VAST).contains(&planner.effort), "{}", planner.effort);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn routes_and_fields_are_as_cheap_as_dijkstras(map in map(), height in 1.0..2.0, reach in 0.0..2.5, goal in 0..SIDE * SIDE * LAYERS, shut in 0..SIDE * SIDE, is_intangible in prop::bool::weighted(0.2)) {
        let mobility = Mobility::new(Metres(height), Metres(0.5), Metres(reach), is_intangible);
        let (walkable, goal) = (WalkableMap { map: &map, mobility, obstacles: &[CellId::new(shut)], goal: None }, CellId::new(goal));
        let (mut search, mut cells) = (RouteSearch::default(), Vec::new());
        let field = Flood::default().whole_field(&KnownMoves::new(walkable), walkable, goal);
        for start in map.cells.ids().filter(|&start| walkable.can_stand(start) && walkable.can_stand(goal) && start != goal) {
            let best = pathfinding::prelude::dijkstra(&start, |&cell| moves(walkable, cell), |&cell| cell == goal).map(|(_, cost)| cost);
            let routed = search.route(walkable, start, goal, &mut cells).ok().map(|_| cost(walkable, &cells));
            let uncharted = search.route_within(usize::MAX, None, walkable, start, goal, &mut cells).ok().map(|_| cost(walkable, &cells));
            let way: Vec<_> = std::iter::successors(Some(start), |&cell| Some(field.way_from(cell.index())?.0)).collect();
            let followed = (way.last() == Some(&goal)).then(|| cost(walkable, &way));
            for found in [routed, uncharted, followed] {
                prop_assert!(found.is_some() == best.is_some() && found.unwrap_or(0).abs_diff(best.unwrap_or(0)) < 10_000, "{:?} against {:?}", found, best);
            }
        }
    }

    #[test]
    fn a_route_over_open_floor_into_rubble_is_as_cheap_as_dijkstras(rubble in map(), reach in 0.0..2.5, goal in 0..SIDE * SIDE * LAYERS) {
        /// The floor is wide enough that the search from the start is paused for one from the goal.
        const WIDE: usize = 80;
        let mut map = Map { layers: LAYERS, terrains: rubble.terrains.clone(), ..level(WIDE, |_, _| Some(0)) };
        map.cells = map.cells.iter().copied().chain([Cell::AIR; WIDE * WIDE]).collect();
        let moved = |cell: usize| CellId::new(cell / (SIDE * SIDE) * WIDE * WIDE + cell / SIDE % SIDE * WIDE + cell % SIDE);
        rubble.cells.entries().for_each(|(id, &cell)| map.cells[moved(id.index())] = cell);
        let (start, goal) = (map.cell_id(WIDE - 1, WIDE / 2 + 3, 0), moved(goal));
        let mobility = Mobility::new(Metres(1.1), Metres(0.5), Metres(reach), false);
        let walkable = WalkableMap { map: &map, mobility, obstacles: &[], goal: Some(goal) };
        let best = pathfinding::prelude::dijkstra(&start, |&cell| moves(walkable, cell), |&cell| cell == goal).map(|(_, cost)| cost);
        let mut cells = Vec::new();
        let found = RouteSearch::default().route_within(usize::MAX, None, walkable, start, goal, &mut cells).ok().map(|_| cost(walkable, &cells));
        prop_assert!(found.is_some() == best.is_some() && found.unwrap_or(0).abs_diff(best.unwrap_or(0)) < 10_000, "{:?} against {:?}", found, best);
    }

    #[test]
    fn a_walk_through_a_house_is_as_cheap_as_dijkstras_whatever_has_been_cached(
        map in house(),
        reach in 0.0..2.5,
        trips in prop::collection::vec([0..HOUSE.0 * HOUSE.1, 0..HOUSE.0 * HOUSE.1], 3),
        mut shut in prop::collection::btree_set(0..HOUSE.0 * HOUSE.1, 0..12),
        locked in prop::collection::vec(any::<prop::sample::Index>(), 0..3),
    ) {
        let mobility = Mobility::new(Metres(1.1), Metres(0.5), Metres(reach), false);
        let doorways: Vec<_> = map.cells.ids().filter(|&cell| map.cells[cell].room.is_none()).collect();
        shut.extend(locked.iter().map(|index| index.get(&doorways).index()));
        let shut: Vec<_> = shut.into_iter().map(CellId::new).collect();
        let mut planner = Planner::default();
        for (key, obstacles) in [&shut[..], &shut[..shut.len() / 2]].into_iter().enumerate() {
            let walkable = WalkableMap { map: &map, mobility, obstacles, goal: None };
            let mut unused = Planner::default();
            for [start, goal] in trips.iter().map(|trip| trip.map(CellId::new)).filter(|[start, goal]| start != goal) {
                if !walkable.can_stand(start) || map.cells[goal].fill == Fill::Air {
                    continue;
                }
                let to_goal = WalkableMap { goal: Some(goal), ..walkable };
                let best = pathfinding::prelude::dijkstra(&start, |&cell| moves(to_goal, cell), |&cell| cell == goal);
                let trip = Trip { walkable, obstacles: key as u64, start, goal };
                let walked = walk(&mut planner, trip);
                prop_assert_eq!(&walked, &walk(&mut unused, trip));
                prop_assert_eq!(walked.is_some(), best.is_some());
                if let Some(((way, length, _), (_, least))) = walked.zip(best) {
                    prop_assert!(cost(to_goal, &way).abs_diff(least) < 10_000, "{:?}", way);
                    let straight = map.centre(start).level().distance(map.centre(goal).level());
                    prop_assert!((straight - 0.001..least as f64 / 1e9 + 0.001).contains(&length.0));
                }
            }
        }
    }

    #[test]
    fn a_walk_that_shuns_a_room_always_arrives(map in house(), trip in [0..HOUSE.0 * HOUSE.1, 0..HOUSE.0 * HOUSE.1], room in 0..3_usize) {
        let mobility = Mobility::new(Metres(1.1), Metres(0.5), Metres(1.0), false);
        let (walkable, [start, goal]) = (WalkableMap { map: &map, mobility, obstacles: &[], goal: None }, trip.map(CellId::new));
        prop_assume!(start != goal && walkable.can_stand(start) && walkable.can_stand(goal));
        let mut planner = Planner::default();
        let mut arrives = |walkable| walk(&mut planner, Trip { walkable, obstacles: 0, start, goal }).is_some();
        prop_assert_eq!(arrives(walkable.shunning([RoomId::new(room)].into_iter().collect())), arrives(walkable));
    }

    #[test]
    fn a_closed_region_rules_out_every_route_that_leaves_it_and_none_that_exists(map in map(), reach in 0.0..2.5, start in 0..SIDE * SIDE * LAYERS, shut in 0..SIDE * SIDE) {
        let mobility = Mobility::new(Metres(1.7), Metres(0.5), Metres(reach), false);
        let walkable = WalkableMap { map: &map, mobility, obstacles: &[CellId::new(shut)], goal: None };
        let (mut search, mut cells, mut closed) = (RouteSearch::default(), Vec::new(), ClosedRegions::default());
        let start = CellId::new(start);
        let (mut flood, known) = (Flood::default(), KnownMoves::new(walkable));
        closed.note(&mut flood, &known, walkable, 1, start);
        for goal in map.cells.ids().filter(|&goal| goal != start) {
            let is_ruled_out = closed.rule_out(walkable, 1, start, goal);
            let is_routed = search.route(walkable, start, goal, &mut cells).is_ok();
            let is_in_field = flood.whole_field(&known, walkable, goal).way_from(start.index()).is_some();
            prop_assert!(!is_ruled_out || !(is_routed || is_in_field));
            prop_assert!(is_ruled_out || is_routed || !walkable.can_stand(start) || !walkable.can_stand(goal));
            prop_assert!(!closed.rule_out(walkable, 2, start, goal), "other obstacles make another region");
        }
    }
}
