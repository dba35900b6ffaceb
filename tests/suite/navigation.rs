//! Routes in three dimensions, and the bodies that follow them.

use std::fs;
use std::path::PathBuf;

use callboard::Mode;

use crate::support::{Play, callboard_in, compile, json_lines};

fn play(world: &str, walker: &str) -> Play {
    let text = format!(
        r#"Story(format: 1, include: "std:people", {world}, characters: {{"ann": (starts: "here", set: {{{walker}}})}})"#
    );
    Play::new(&compile(&text), 1, Mode::None)
}

/// Sends Ann to `there`, and gives where she is on each tick until she arrives or gives up.
fn journey(play: &mut Play, order: &str) -> Vec<[f64; 3]> {
    play.direct("ann", order, false);
    let mut trail = Vec::new();
    while play.all("direction_done").is_empty() && play.all("direction_failed").is_empty() {
        assert!(play.now() < 120.0, "stuck at {:?}", trail.last());
        let ann = play.run(0.1).character("ann");
        trail.push([ann.x, ann.y, ann.z]);
    }
    trail
}

fn highest(trail: &[[f64; 3]]) -> f64 {
    trail.iter().map(|place| place[2]).fold(f64::MIN, f64::max)
}

const MARKERS: &str = r#"things: {"here": (), "there": ()}"#;

#[test]
fn stairs_join_two_storeys_and_the_floor_between_them_stops_sight() {
    let mut play = play(
        &format!(
            r#"storeys: [(plan: "
                ##########
                #H.>>>>>##
                #d.......#
                ##########
            "), (plan: "
                ##########
                #..     .#
                #Tu......#
                ##########
            ")],
            legend: {{"H": "here", "T": "there", "d": "down", "u": "up", ">": (stairs: "east")}}, rooms: {{"down": (), "up": ()}}, {MARKERS},
            variables: {{"glimpsed": false}}, rules: {{"peek": (every: 1, when: "now() < 2 && sees(ann, there)", then: "glimpsed = true")}}"#
        ),
        "",
    );
    let trail = journey(&mut play, "go_to(there)");
    assert_eq!(
        (play.room_of("ann"), play.variable("glimpsed"), trail.last().unwrap()[2]),
        ("up".into(), false.into(), 3.0)
    );
    assert!(trail.windows(2).all(|pair| (pair[1][2] - pair[0][2]).abs() <= 0.51) && play.all("gait").is_empty());
}

/// A yard cut in two by a bank, with a low tunnel through it and steps up to a gap in its top.
const BANK: &str = r#"
    boxes: [
        (from: (0, 0, -0.2), to: (15, 1, 0)),
        (from: (5, 0, 1.2), to: (10, 1, 2), is: "wall"),
        (from: (0, 1, -0.2), to: (4, 2, 0)), (from: (4, 1, 0), to: (5, 2, 0.5)), (from: (5, 1, 0), to: (7, 2, 1)),
        (from: (8, 1, 0), to: (10, 2, 1)), (from: (10, 1, 0), to: (11, 2, 0.5)), (from: (11, 1, -0.2), to: (15, 2, 0)),
    ],
    things: {"here": (), "there": ()}, places: {"here": (1.5, 0.5, 0), "there": (13.5, 0.5, 0)}
"#;

#[test]
fn a_child_takes_the_tunnel_and_an_adult_the_leap() {
    let mut child = play(BANK, r#""height": 1.1, "reach": 0.5"#);
    assert_eq!(highest(&journey(&mut child, "go_to(there)")), 0.0);
    let mut adult = play(BANK, "");
    assert_eq!(highest(&journey(&mut adult, "go_to(there)")), 1.0);
    assert_eq!(adult.each("gait", "gait"), ["leap"]);
    assert!(child.character("ann").x > 12.0 && adult.character("ann").x > 12.0);
}

#[test]
fn walking_is_preferred_to_jumping() {
    let mut agile = play(BANK, r#""height": 1.1"#);
    journey(&mut agile, "go_to(there)");
    assert!(agile.all("gait").is_empty() && agile.character("ann").x > 12.0);
}

#[test]
fn an_unreachable_goal_fails_at_once_and_says_why() {
    let corridor = |middle: &str, things: &str| {
        format!(
            r#"plan: "H..X..T", legend: {{"H": "here", "T": "there", "X": {middle}}}, things: {{"here": (), "there": (), {things}}}"#
        )
    };
    for (world, walker, why) in [
        (corridor(r#""wall""#, ""), "", "there is no way there"),
        (corridor(r#""air""#, ""), r#""reach": 0.5"#, "it is too far to climb or leap"),
        (corridor(r#""air""#, ""), r#""reach": 0.5, "intangible": true"#, "it is too far to climb or leap"),
        (corridor("(headroom: 1)", ""), "", "the way is too low"),
        (corridor(r#""crate""#, r#""crate": (set: {"solid": true})"#), "", "the crate is in the way"),
        (corridor(r#""gate""#, "") + r#", doors: {"gate": (set: {"locked": true})}"#, "", "the gate is locked"),
    ] {
        let mut play = play(&world, walker);
        assert!(journey(&mut play, "go_to(there)").len() <= 2);
        assert_eq!(play.each("direction_failed", "why"), [why]);
    }
}

/// An open floor, with something across the direct way from `here` to `there`.
fn across(what: &str, more: &str) -> String {
    format!(
        r#"plan: "
            .....XX.....
            H....XX....T
            .....XX.....
            ............
        ", legend: {{"H": "here", "T": "there", "X": {what}}}, terrains: {{"bad": (cost: 10)}}, things: {{"here": (), "there": (), "patch": (starts: "here")}} {more}"#
    )
}

fn crosses_the_patch(trail: &[[f64; 3]]) -> bool {
    trail.iter().any(|&[x, y, _]| (5.0..7.0).contains(&x) && y < 3.0)
}

#[test]
fn bad_ground_is_gone_round_unless_one_order_says_otherwise() {
    let world = across(r#"(is: ["bad", "patch"])"#, r#", operators: {"wade": (steps: "run_to(there, 1, patch)")}"#)
        .replace(r#"(starts: "here")"#, "()");
    assert!(!crosses_the_patch(&journey(&mut play(&world, ""), "go_to(there)")));
    let mut play = play(&world, "");
    assert!(crosses_the_patch(&journey(&mut play, "wade")));
    play.events.clear();
    assert!(!crosses_the_patch(&journey(&mut play, "go_to(here)")), "the next order minds it again");
}

#[test]
fn a_table_top_is_climbed_only_when_there_is_no_other_way() {
    let world = across(r#"(is: "bad", height: 0.8)"#, "");
    assert_eq!(highest(&journey(&mut play(&world, ""), "go_to(there)")), 0.0);
    let mut cornered = play(&world.replace("............", "############"), "");
    assert!(highest(&journey(&mut cornered, "go_to(there)")) > 0.7);
    assert_eq!(cornered.each("gait", "gait"), ["climb", "climb"]);
}

#[test]
fn a_route_is_smoothed_and_keeps_clear_of_corners() {
    let open = format!(
        r#"plan: ["H..........", "...........", "...........", "...........", "..........T"], legend: {{"H": "here", "T": "there"}}, {MARKERS}"#
    );
    let off_the_line = |&[x, y, _]: &[f64; 3]| ((y - 0.5) - 0.4 * (x - 0.5)).abs();
    assert!(journey(&mut play(&open, ""), "go_to(there)").iter().map(off_the_line).all(|metres| metres < 0.05));
    let from_the_wall = |&[x, y, _]: &[f64; 3]| libm::hypot((5.0 - x).max(x - 7.0).max(0.0), (y - 3.0).max(0.0));
    let nearest = journey(&mut play(&across(r#""wall""#, ""), ""), "go_to(there)")
        .iter()
        .map(from_the_wall)
        .fold(f64::MAX, f64::min);
    assert!(nearest > 0.3, "{nearest}");
}

#[test]
fn a_route_is_mended_when_furniture_moves_or_a_door_locks() {
    for mishap in ["move_to(chest, short_cut)", "short_cut.locked = true"] {
        let mut play = play(
            &format!(
                r#"plan: "
                    H......D....T
                    .......#.....
                    C............
                ", legend: {{"H": "here", "T": "there", "D": "short_cut", "C": "chest"}}, doors: {{"short_cut": ()}},
                things: {{"here": (), "there": (), "chest": (set: {{"solid": true}})}}, rules: {{"mishap": (every: 3, then: "{mishap}")}}"#
            ),
            "",
        );
        let trail = journey(&mut play, "go_to(there)");
        assert!(trail[25][1] < 1.0, "she sets out the short way");
        assert!(
            trail.iter().all(|&[x, y, _]| !(7.0..8.0).contains(&x) || y > 2.0) && play.all("direction_done").len() == 1,
            "{mishap}"
        );
    }
}

#[test]
fn an_intangible_body_leaps_a_gap_as_any_other_does() {
    let world = format!(r#"plan: "H..X..T", legend: {{"H": "here", "T": "there", "X": "air"}}, {MARKERS}"#);
    let mut play = play(&world, r#""reach": 1.2, "intangible": true"#);
    journey(&mut play, "go_to(there)");
    assert_eq!((play.all("direction_done").len(), play.each("gait", "gait")), (1, vec!["leap"]));
}

#[test]
fn a_walker_goes_round_by_the_door_after_someone_who_takes_a_low_way() {
    let story = compile(
        r#"Story(format: 1, include: "std:people",
        plan: ["a.......c.o.......b", "..........#........", "n.........+........"],
        legend: {"a": "west", "b": "east", "c": "cat", "n": "ann", "o": (is: "door", headroom: 1)},
        rooms: {"west": (), "east": ()}, characters: {"ann": (), "cat": (set: {"height": 0.3})})"#,
    );
    let mut play = Play::new(&story, 1, Mode::None);
    play.direct("cat", "go_to(east)", false).direct("ann", "go_to(cat)", false).run(40.0);
    assert!(play.all("direction_failed").is_empty(), "{:?}", play.all("direction_failed"));
    assert_eq!(play.room_of("ann"), "east");
}

#[test]
fn someone_who_is_put_in_a_distant_doorway_is_in_a_room_beside_it() {
    let story = compile(
        r#"Story(format: 1, plan: "a..+b..+c..", legend: {"a": "west", "b": "middle", "c": "east"},
        rooms: {"west": (), "middle": (), "east": ()}, characters: {"ann": (starts: "west")})"#,
    );
    let mut play = Play::new(&story, 1, Mode::None);
    play.drama.track("ann", [3.5, 0.5], None, None).unwrap();
    assert_eq!(play.room_of("ann"), "west");
    play.drama.track("ann", [7.5, 0.5], None, None).unwrap();
    assert_ne!(play.room_of("ann"), "west");
}

#[test]
fn a_moving_target_is_caught() {
    let mut play = Play::of(
        r#"include: "std:people",
        characters: {"ann": (starts: "west", set: {"speed": 1.6}), "bob": (starts: "middle", mind: (cycle: ["go_to(east)", "go_to(middle)"]))}"#,
    );
    journey(&mut play, "go_to(bob)");
    let (ann, bob) = (play.character("ann"), play.character("bob"));
    assert!(libm::hypot(ann.x - bob.x, ann.y - bob.y) < 1.4 && play.now() < 15.0);
}

#[test]
fn a_mesh_becomes_a_bridge_with_a_way_under_it() {
    let folder = tempfile::tempdir().unwrap();
    // With y up: the ground, a ramp that rises along its far side, and a deck that crosses over the near side.
    let quads = [
        [[0, 0, 0], [0, 0, 6], [10, 0, 6], [10, 0, 0]],
        [[1, 0, 4], [1, 0, 6], [7, 3, 6], [7, 3, 4]],
        [[7, 3, 0], [7, 3, 6], [9, 3, 6], [9, 3, 0]],
    ];
    let face = |quad: &[[i32; 3]; 4]| quad.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n";
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("bridge.obj", &quads.iter().map(face).collect::<String>());
    write(
        "story.ron",
        r#"Story(format: 1, include: "std:people", meshes: [(file: "bridge.obj")], things: {"here": (), "there": ()},
        places: {"here": (9.5, 0.5, 0), "there": (8.5, 0.5, 3)}, characters: {"ann": (starts: "here")})"#,
    );
    let trail = journey(&mut Play::new(&callboard::load(folder.path()).unwrap(), 1, Mode::None), "go_to(there)");
    assert!(trail.iter().any(|&[x, _, z]| (7.0..9.0).contains(&x) && z == 0.0) && trail.last().unwrap()[2] == 3.0);
    for (broken, line) in
        [("v 0 0 0\nv 1 one 0\n", 2), ("v 0 0 0\n\nf 1 2 3\n", 3), ("v 0 0 0\nv 1 0 0\nv 0 0 nan\nf 1 2 3", 4)]
    {
        write("bridge.obj", broken);
        let diagnostic = &callboard::load(folder.path()).unwrap_err().diagnostics[0];
        assert!(diagnostic.file.ends_with("bridge.obj") && diagnostic.line == line, "{diagnostic}");
    }
}

#[test]
fn path_answers_a_scenario_on_a_moving_ai_map_without_cutting_corners() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let path = || callboard_in(folder.path(), &["path", "a.map", "--scen", "a.scen", "--json"], "");
    write("a.map", "type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.T.@.\r\nG..@.\r\nS..@.\r\n");
    write(
        "a.scen",
        "version 1\n0\tmy a.map\t5\t3\t0\t0\t2\t0\t4\n0 a.map 5 3 0 2 2 0 3.41\n0 a.map 5 3 0 0 4 0 0\n0 a.map 5 3 1 1 1 1 0\n",
    );
    let routes = json_lines(&String::from_utf8(path().stdout).unwrap());
    assert_eq!(routes[0], serde_json::json!({"length": 4.0, "cells": [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]}));
    assert!((routes[1]["length"].as_f64().unwrap() - 2.0 - 2.0_f64.sqrt()).abs() < 1e-9);
    assert_eq!((routes[2]["length"].as_f64(), routes[3]["length"].as_f64()), (None, Some(0.0)));
    for scenario in ["version 1\n0 a.map 5 3 0 0 9 9 1", "version 1\n0 a.map five"] {
        write("a.scen", scenario);
        assert!(path().status.code() == Some(1) && String::from_utf8_lossy(&path().stderr).contains("a.scen:2"));
    }
}

/// Checks the route for every query on one of the Moving AI benchmark maps.
fn answers_every_query(name: &str) {
    let folder = PathBuf::from(std::env::var_os("CALLBOARD_DATA").expect("CALLBOARD_DATA names the data folder"))
        .join("movingai");
    let (map, scenario) = (format!("{name}.map"), format!("{name}.map.scen"));
    let [grid, queries] = [&map, &scenario].map(|file| fs::read_to_string(folder.join(file)).unwrap());
    let rows: Vec<_> = grid.lines().skip(4).map(str::as_bytes).collect();
    let is_open = |x: usize, y: usize| b".GS".contains(&rows[y][x]);
    let routes =
        String::from_utf8(callboard_in(&folder, &["path", &map, "--scen", &scenario, "--json"], "").stdout).unwrap();
    let queries: Vec<Vec<f64>> = queries
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().skip(4).map(|it| it.parse().unwrap()).collect())
        .collect();
    let queries: Vec<_> = queries.into_iter().filter(|query| !query.is_empty()).collect();
    assert_eq!(routes.lines().count(), queries.len());
    for (query, route) in queries.iter().zip(routes.lines()) {
        let route: serde_json::Value = serde_json::from_str(route).unwrap();
        let cells: Vec<[usize; 2]> = serde_json::from_value(route["cells"].clone()).unwrap();
        assert_eq!(
            [cells[0], cells[cells.len() - 1]].concat(),
            query[..4].iter().map(|&it| it as usize).collect::<Vec<_>>()
        );
        let step = |pair: &[[usize; 2]]| {
            let ([x, y], [to_x, to_y]) = (pair[0], pair[1]);
            assert!(
                x.abs_diff(to_x).max(y.abs_diff(to_y)) == 1
                    && is_open(to_x, to_y)
                    && is_open(x, to_y)
                    && is_open(to_x, y)
            );
            ((x.abs_diff(to_x) + y.abs_diff(to_y)) as f64).sqrt()
        };
        let walked: f64 = cells.windows(2).map(step).sum();
        assert!(
            (walked - query[4]).abs() < 0.01 && (walked - route["length"].as_f64().unwrap()).abs() < 1e-6,
            "{query:?}: {walked}"
        );
    }
}

macro_rules! benchmark_maps {
    ($($test:ident: $name:literal),*) => {$(
        #[test]
        #[ignore = "needs CALLBOARD_DATA"]
        fn $test() {
            answers_every_query($name);
        }
    )*};
}

benchmark_maps!(rooms_map: "32room_000", arena_map: "arena", small_den_map: "den312d", large_den_map: "den520d", lake_map: "lak303d", maze_map: "maze512-32-0");

#[test]
fn people_start_on_a_rooms_main_floor_and_its_stairs_lead_up_and_down() {
    let text = r#"Story(format: 1, include: "std:player",
        storeys: [(plan: ["__.>>>>>", "d.......", "........"]), (plan: ["        ..", "        ..", "        u."])],
        legend: {"d": "below", "u": "above", ">": (stairs: "east"), "_": (headroom: 1)}, rooms: {"below": (), "above": ()},
        characters: {"you": (player: true, starts: "below"), "ann": (starts: "below"), "bob": (starts: "above")})"#;
    let mut play = Play::new(&compile(text), 1, Mode::None);
    assert_eq!(["you", "ann", "bob"].map(|id| play.character(id).z), [0.0, 0.0, 3.0]);
    assert_eq!(play.command("up").room_of("you"), "above");
    assert_eq!(play.command("go downstairs").room_of("you"), "below");
}

#[test]
fn a_plan_with_mixed_indentation_is_refused() {
    let error = callboard::compile("World(format: 1, plan: \"\n    ...\n\t...\n\")").unwrap_err();
    assert_eq!(
        (error.diagnostics[0].line, error.diagnostics[0].message.as_str()),
        (3, "this row is indented unlike the first")
    );
}

#[test]
fn those_who_were_locked_out_on_a_large_map_go_through_once_the_gate_is_unlocked() {
    let (wall, row) = ("#".repeat(80), format!("#{}#...#\\n", ".".repeat(74)));
    let story = crate::support::compile(&format!(
        r#"Story(format: 1, plan: "{wall}\n{}#{}h.D.y.#\n{wall}", legend: {{"h": "hall", "y": "yard", "D": "gate"}},
        rooms: {{"hall": (), "yard": ()}}, doors: {{"gate": (set: {{"locked": true}})}},
        characters: {{"ann": (starts: "hall", mind: (steps: "walk_to(yard)"))}},
        plot: {{"opening": (not_before: 10, then: "gate.locked = false")}})"#,
        row.repeat(60),
        ".".repeat(72),
    ));
    let mut play = crate::support::Play::new(&story, 1, callboard::Mode::None);
    assert_eq!(play.run(10.0).room_of("ann"), "hall");
    play.until(90.0, |play| play.room_of("ann") == "yard");
}
