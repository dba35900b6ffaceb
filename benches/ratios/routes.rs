//! Whole optimal routes on the Moving AI maps, against `pathfinding`'s `astar`.

use std::path::PathBuf;

use callboard_compiler::Source;
use callboard_engine::navigation::{Atlas, Mobility, Planner, RouteSearch, Trip, WalkableMap};
use callboard_engine::{Dice, Purpose};
use callboard_model::{CellId, Fill, Map, Metres};

use crate::race;
use crate::support::{compile, repository, timed};

/// How many of a map's queries are used, spread evenly from the shortest to the longest.
const QUERIES: usize = 60;
/// Whole numbers in the proportion of a side to a diagonal, since `astar` needs costs that are `Ord`.
const SIDE: u32 = 2_378;
const DIAGONAL: u32 = 3_363;

type Point = (isize, isize);

pub fn searched() -> f64 {
    against_astar(QUERIES, |walkable, queries| {
        let (mut search, mut cells) = (RouteSearch::default(), Vec::new());
        let (_, seconds) = timed(|| search.route(walkable, queries[0].0, queries[0].1, &mut cells));
        eprint!("surveyed in {:.0} ms; ", seconds * 1e3);
        Box::new(move |index| {
            search.route(walkable, queries[index].0, queries[index].1, &mut cells).ok().map(|length| length.0)
        })
    })
}

/// Many walks to a few goals, each planned as a body plans it: afresh, every few cells. Whatever the planner caches is made
/// within the time.
pub fn walked() -> f64 {
    const GOALS: usize = 8;
    against_astar(GOALS, |walkable, queries| {
        let (atlas, mut planner) = (Atlas::default(), Planner::default());
        Box::new(move |index| {
            if index == 0 {
                planner = Planner::default();
                planner.share(&atlas);
            }
            let (start, goal) = queries[index];
            let mut trip = Trip { walkable, obstacles: 0, start, goal };
            let (mut route, length) = planner.plan(trip)?;
            while let Some(last) = route.steps().last().filter(|step| step.cell != goal) {
                trip.start = last.cell;
                (route, _) = planner.plan(trip)?;
            }
            Some(length.0)
        })
    })
}

/// What gives the length of the route for the query with an index.
type Router<'a> = Box<dyn FnMut(usize) -> Option<f64> + 'a>;

/// The geometric mean, over the maps, of how much quicker a router is. The queries share so many `goals`, in turn.
fn against_astar(goals: usize, prepare: impl for<'a> Fn(WalkableMap<'a>, &'a [(CellId, CellId)]) -> Router<'a>) -> f64 {
    let maps = maps();
    let logarithms = maps.iter().map(|(name, source, points)| {
        let story = compile(source);
        let with_shared_goal = |index: usize| (points[index].0, points[index % goals * (QUERIES / goals)].1);
        let points: Vec<_> = (0..QUERIES).map(with_shared_goal).collect();
        let (map, mobility) = (&story.map, Mobility::new(Metres(1.7), Metres(0.6), Metres(1.0), false));
        let cell = |(x, y): Point| map.cell_id(x as usize, y as usize, 0);
        let queries: Vec<_> = points.iter().map(|&(start, goal)| (cell(start), cell(goal))).collect();
        let is_open: Vec<_> = map.cells.iter().map(|cell| cell.fill == Fill::Floor).collect();
        eprint!("{name}: ");
        let mut route = prepare(WalkableMap { map, mobility, obstacles: &[], goal: None }, &queries);
        let ours = || (0..queries.len()).map(&mut route).collect::<Vec<_>>();
        let theirs = || points.iter().map(|&(start, goal)| astar(map, &is_open, start, goal)).collect::<Vec<_>>();
        let ((ours, our_time), (theirs, their_time)) = race(3, ours, theirs);
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            // A field sums its lengths in single precision.
            assert!(
                ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a - b).abs() < 0.01 + b * 2e-5),
                "{ours:?} against {theirs:?}"
            );
        }
        eprintln!(
            "{:.1} µs a route, {:.1} times quicker",
            our_time / queries.len() as f64 * 1e6,
            their_time / our_time
        );
        libm::log(their_time / our_time)
    });
    libm::exp(logarithms.sum::<f64>() / maps.len() as f64)
}

fn astar(map: &Map, is_open: &[bool], start: Point, goal: Point) -> Option<f64> {
    let is_open = |(x, y): Point| {
        (x as usize) < map.width && (y as usize) < map.height && is_open[y as usize * map.width + x as usize]
    };
    let successors = |&(x, y): &(i16, i16)| {
        Map::AROUND.into_iter().filter_map(move |(across, down)| {
            let (x, y) = (isize::from(x), isize::from(y));
            let is_clear = is_open((x + across, y + down)) && is_open((x + across, y)) && is_open((x, y + down));
            is_clear
                .then_some((((x + across) as i16, (y + down) as i16), if across * down == 0 { SIDE } else { DIAGONAL }))
        })
    };
    let (start, goal) = ((start.0 as i16, start.1 as i16), (goal.0 as i16, goal.1 as i16));
    let octile = |&(x, y): &(i16, i16)| {
        let (across, down) = (u32::from(x.abs_diff(goal.0)), u32::from(y.abs_diff(goal.1)));
        across.max(down) * SIDE + across.min(down) * (DIAGONAL - SIDE)
    };
    let (_, cost) = pathfinding::prelude::astar(&start, successors, octile, |&point| point == goal)?;
    Some(f64::from(cost) / f64::from(SIDE))
}

type Scenario = (String, Source, Vec<(Point, Point)>);

/// The maps in the `movingai` folder of `CALLBOARD_DATA` or, without any, one that is made up.
fn maps() -> Vec<Scenario> {
    let data = std::env::var_os("CALLBOARD_DATA").map_or_else(|| repository().join("../shared/data"), PathBuf::from);
    let files = std::fs::read_dir(data.join("movingai")).into_iter().flatten().flatten().map(|file| file.path());
    let mut maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "map")).filter_map(scenario).collect();
    maps.sort_by(|a, b| a.0.cmp(&b.0));
    if maps.is_empty() {
        eprintln!("CALLBOARD_DATA has no Moving AI maps, so this ratio is for a made-up one");
        maps.push(rooms());
    }
    maps
}

fn scenario(map: PathBuf) -> Option<Scenario> {
    let text = std::fs::read_to_string(map.with_extension("map.scen")).ok()?;
    let query = |line: &str| {
        let numbers: Vec<isize> = line.split_whitespace().skip(4).take(4).flat_map(str::parse).collect();
        let [x, y, goal_x, goal_y] = numbers[..] else { return None };
        Some(((x, y), (goal_x, goal_y))).filter(|(start, goal)| start != goal)
    };
    let queries: Vec<_> = text.lines().filter_map(query).collect();
    let spread = (0..QUERIES).map(|index| queries[index * queries.len() / QUERIES]).collect();
    Some((map.file_stem()?.to_string_lossy().into(), Source::File(map), spread))
}

/// Sixteen rooms by sixteen, with a gap somewhere in each wall.
fn rooms() -> Scenario {
    const ROOM: usize = 16;
    let gap = |x: usize, y: usize| 1 + Dice::new(1, Purpose::Choice, [x as u64, y as u64]).below(ROOM - 1);
    let is_wall = |x: usize, y: usize| {
        (x.is_multiple_of(ROOM) && y % ROOM != gap(x, y / ROOM))
            || (y.is_multiple_of(ROOM) && x % ROOM != gap(x / ROOM, y))
    };
    let row = |y: usize| (0..ROOM * ROOM).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect::<String>();
    let plan: Vec<_> = (0..ROOM * ROOM).map(row).collect();
    let mut dice = Dice::new(2, Purpose::Choice, []);
    let mut inside = || (dice.below(ROOM) * ROOM + 1 + dice.below(ROOM - 1)) as isize;
    let queries = (0..QUERIES).map(|_| ((inside(), inside()), (inside(), inside()))).collect();
    ("rooms".into(), Source::Text(format!("World(format: 1, plan: {plan:?})")), queries)
}
