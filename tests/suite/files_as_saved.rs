//! Files as people and their editors write them give the clean file's result, or a message that names the cause.

use std::fs;

use crate::support::{HOUSE, Play, callboard_in};

const CLEAN: &str = r##"Story(
    format: 1,
    plan: "
        #######    
        #.a.+b#    
        ####+######
        #c........#
        ###########
    ",
    legend: {"a": "café", "b": "номер", "c": "中庭"},
    rooms: {"café": (), "номер": (), "中庭": ()},
    include: "std:people",
    characters: {"zoë": (starts: "café", mind: ["visit(中庭)"])},
    plot: {"fin": (when: "at(zoë, 中庭)", then: "narrate(`{zoë} est là ✓`)", ending: true)},
)
"##;

/// What `run` prints, on both of its outputs.
fn told(name: &str, text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("mes contes")).unwrap();
    let path = format!("mes contes/{name}");
    fs::write(folder.path().join(&path), text).unwrap();
    let output = callboard_in(folder.path(), &["run", &path, "--json", "--for", "30s"], "");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn tabs_line_ends_and_ragged_rows_change_nothing() {
    let clean = told("a.ron", CLEAN);
    assert!(clean.contains("Zoë est là ✓"), "{clean}");
    let trimmed: Vec<_> = CLEAN.lines().map(str::trim_end).collect();
    let (before, plan) = CLEAN.split_once("plan: \"").unwrap();
    let (plan, after) = plan.split_once('"').unwrap();
    let escaped = format!("{before}plan: \"{}\"{after}", plan.replace('\n', "\\n"));
    for variant in [trimmed.join("\n"), trimmed.join("\r"), trimmed.join(" \t\r\n").replace("    ", "\t"), escaped] {
        assert_eq!(told("Conte d'été.RON", &variant), clean, "{variant}");
    }
}

#[test]
fn a_mistake_in_a_plan_with_escapes_is_at_its_place() {
    let error = callboard::compile(r#"World(format: 1, plan: "\t..\n\t.\u{2e}?")"#).unwrap_err();
    assert_eq!((error.diagnostics[0].column, error.diagnostics.len()), (40, 1), "{error}");
}

#[test]
fn every_way_of_writing_a_time_gives_the_same_deadline() {
    for time in ["90", "90.0", r#""90""#, r#""90s""#, r#""1m30s""#, r#""1.5m""#, r#"" 1 Min 30 sec ""#, r#""0.025 h""#]
    {
        let mut play = Play::of(&format!(r#"plot: {{"p": (when: "false", within: {time})}}"#));
        assert_eq!(play.run(0.1).all("point_opened")[0]["deadline"], 90.0, "{time}");
    }
}

#[test]
fn an_empty_file_is_called_empty() {
    for name in ["a.ron", "a.tmx", "a.tmj", "a.map"] {
        assert!(told(name, " \n").contains("this file is empty"), "{name}");
    }
}

#[test]
fn a_tiled_map_may_write_its_whole_numbers_with_a_point() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"{"orientation": "orthogonal", "width": 30.0, "height": 2.0, "tilewidth": 10.0, "tileheight": 10.0,
        "layers": [{"type": "tilelayer", "name": "walls", "width": 2.0, "height": 1.0, "data": [1, 0]}]}"#;
    fs::write(folder.path().join("a.tmj"), map).unwrap();
    let world = callboard::check(folder.path().join("a.tmj")).world.unwrap();
    assert_eq!((world.width, world.height, world.walkable), (30, 2, 59));
}

#[test]
fn rows_indented_in_two_ways_are_refused_by_name() {
    let mixed = HOUSE.replacen("        #.....", "\t\t\t\t\t\t\t\t#.....", 1);
    assert!(told("a.ron", &format!("Story(format: 1, {mixed})")).contains("indented unlike the first"));
}
