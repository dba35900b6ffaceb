//! Whether endings can be reached.

use std::fs;

use serde_json::{Value, json};

use crate::support::{HOUSE, callboard, callboard_in, json_lines};
use crate::writers_tools::printed;

/// The exit status and the report, for a story in which Ann is in the west room.
fn check(sections: &str, flags: &[&str]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let story = format!(r#"Story(format: 1, {HOUSE} include: "ann.ron", facts: {{"secret": "It."}}, {sections})"#);
    fs::write(folder.path().join("ann.ron"), r#"(include: "std:player", characters: {"ann": (starts: "west")})"#)
        .unwrap();
    fs::write(folder.path().join("story.ron"), story).unwrap();
    let output = callboard_in(folder.path(), &[&["check", "."], flags].concat(), "");
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

fn ending_of(sections: &str) -> (Option<i32>, Value) {
    let (status, report) = check(sections, &["--json"]);
    (status, json_lines(&report)[0]["endings"].get(0).unwrap_or_else(|| panic!("{report}")).clone())
}

#[test]
fn an_ending_that_nothing_could_bring_about_fails_the_check_with_the_reason() {
    for (sections, reason) in [
        (r#"plot: {"end": (when: "knows(ann, secret)", ending: true)}"#, "nothing can make `knows(ann, secret)` true"),
        (r#"plot: {"dusk": (when: "west.light < 0.5"), "end": (after: "dusk", ending: true)}"#, "comes after `dusk`"),
        (
            r#"things: {"key": (starts: "offstage")}, plot: {"end": (when: "sees(ann, key)", then: "move_to(key, west)", ending: true)}"#,
            "sees(ann, key)",
        ),
        (
            r#"kinds: {"elf": (like: "character")}, plot: {"end": (roles: {"helper": (kind: "elf")}, ending: true)}"#,
            "its role `helper`",
        ),
        (
            r#"plot: {"a": (when: "west.light < 0.5"), "b": (after: "a"), "end": (after: "b", ending: true)}"#,
            "comes after `a`, which cannot happen: nothing can make `west.light < 0.5` true",
        ),
        (
            r#"plot: {"a": (excludes: "end"), "b": (after: "a"), "end": (after: "b", ending: true)}"#,
            "both `a` and `end` must happen",
        ),
        (
            r#"kinds: {"door": (set: {"locked": true})}, plot: {"end": (when: "at(ann, east)", ending: true)}"#,
            "at(ann, east)",
        ),
        // Examining reveals only what is there to be examined.
        (
            r#"things: {"letter": (starts: "offstage", reveals: "secret")}, plot: {"end": (when: "knows(ann, secret)", ending: true)}"#,
            "knows(ann, secret)",
        ),
        (
            r#"rules: {"r": (every: 1, when: "east.light < 1", then: "learn(ann, secret)")}, plot: {"end": (when: "knows(ann, secret)", ending: true)}"#,
            "knows(ann, secret)",
        ),
    ] {
        let (status, ending) = ending_of(sections);
        assert_eq!((status, &ending["reachable"]), (Some(1), &json!("no")), "{sections}");
        assert!(ending["reason"].as_str().unwrap().contains(reason), "{ending}");
    }
}

#[test]
fn an_ending_that_a_cue_a_fallback_or_a_host_could_bring_about_is_never_ruled_out() {
    for (sections, verdict) in [
        (r#"plot: {"end": (when: "knows(ann, secret)", ending: true), "tell": (then: "learn(ann, secret)")}"#, "yes"),
        (
            r#"plot: {"hard": (when: "false", within: 5, otherwise: "west.light = 0"), "end": (after: "hard", when: "west.light < 1", ending: true)}"#,
            "yes",
        ),
        (
            r#"rules: {"a": (every: 1, when: "east.light < 1", then: "learn(ann, secret)"), "b": (every: 3, then: "east.light = 0")},
                plot: {"end": (when: "knows(ann, secret)", ending: true)}"#,
            "yes",
        ),
        (
            r#"controls: {"c": (label: "Dim", then: "west.light = 0")}, plot: {"end": (when: "west.light < 1", ending: true)}"#,
            "yes",
        ),
        (
            r#"plot: {"a": (when: "false", excludes: "end", within: 1, otherwise: ""), "end": (after: "a", ending: true)}"#,
            "yes",
        ),
        (
            r#"kinds: {"door": (set: {"locked": true})}, plot: {"end": (when: "at(ann, east)", ending: true), "a": (then: "move_to(ann, east)")}"#,
            "yes",
        ),
        (
            r#"kinds: {"door": (set: {"locked": true})}, plot: {"end": (when: "at(ann, middle)", ending: true),
                "a": (then: "west_door.locked = false; direct(ann, visit(middle))")}"#,
            "yes",
        ),
        (r#"plot: {"a": (when: "false", within: "30m", otherwise: ""), "end": (after: "a", ending: true)}"#, "yes"),
        (r#"variables: {"lever": false}, plot: {"end": (when: "lever", ending: true)}"#, "unknown"),
        (r#"plot: {"end": (when: "at(ann, east)", ending: true)}"#, "unknown"),
    ] {
        let (status, ending) = ending_of(sections);
        assert_eq!((status, &ending["reachable"]), (Some(0), &json!(verdict)), "{sections}");
    }
}

#[test]
fn a_wall_rules_an_ending_out_and_a_gap_that_can_be_leapt_does_not() {
    let folder = tempfile::tempdir().unwrap();
    for (between, verdict) in [('#', "no"), (' ', "yes")] {
        let story = format!(
            r#"Story(format: 1, plan: "a..{between}..b", legend: {{"a": "here", "b": "there"}}, rooms: {{"here": (), "there": ()}},
            characters: {{"ann": (starts: "here", mind: ["walk_to(there)"])}}, plot: {{"end": (when: "at(ann, there)", ending: true)}})"#
        );
        fs::write(folder.path().join("story.ron"), story).unwrap();
        let report = String::from_utf8(callboard_in(folder.path(), &["check", ".", "--json"], "").stdout).unwrap();
        assert_eq!(json_lines(&report)[0]["endings"][0]["reachable"], verdict);
    }
}

/// Checks a story, and gives its endings after replaying every recording that was written.
fn replayed_endings(story: &str, folder: &std::path::Path) -> Vec<Value> {
    let report = &json_lines(&printed(folder, &["check", story, "--json", "--record-dir", "proofs"], ""))[0];
    assert_eq!(report["diagnostics"], json!([]));
    let endings = report["endings"].as_array().unwrap();
    for ending in endings {
        for with in ending["casts"].as_array().unwrap().iter().filter(|with| with["reachable"] == "yes") {
            let file = with["witness"]["file"].as_str().unwrap();
            let events = json_lines(&printed(folder, &["replay", file, "--json"], ""));
            assert_eq!(events.last().unwrap()["ending"], ending["id"]);
            for (role, holder) in with["cast"].as_object().unwrap() {
                assert!(events.iter().any(|it| it["type"] == "cast" && it["role"] == *role && it["who"] == *holder));
            }
        }
    }
    endings.clone()
}

#[test]
fn the_starter_checks_clean_and_its_recording_replays_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    printed(folder.path(), &["new", "my tale"], "");
    assert_eq!(replayed_endings("my tale", folder.path())[0]["reachable"], "yes");
    assert!(folder.path().join("proofs/departure.jsonl").is_file());
}

/// Two suspects, of whom only Bob can be brought to confess, and only by a player who is pressing.
const MYSTERY: &str = r#"
    include: "std:player",
    kinds: {"suspect": (like: "character", properties: {"is_timid": false, "pressure": 0})},
    characters: {
        "sleuth": (player: true, starts: "west"),
        "bob": (like: "suspect", starts: "east", set: {"is_timid": true}),
        "cat": (like: "suspect", starts: "middle"),
    },
    roles: {"thief": (kind: "suspect", secret: true)},
    verbs: {"press": (words: "press", takes: {"object": "suspect"}, steps: ["walk_to(object)", "object.pressure += 1"])},
    plot: {
        "confession": (when: ["thief.is_timid", "thief.pressure >= 9"], ending: true),
        "arrest": (when: ["at(player, east)", "thief.pressure == 1", "now() > 20"], ending: true),
    },
"#;

fn mystery(edit: impl Fn(String) -> String) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), edit(format!("Story(format: 1, {HOUSE} {MYSTERY})"))).unwrap();
    folder
}

#[test]
fn each_opening_cast_has_its_own_answer_and_the_search_finds_what_no_director_would_bring_about() {
    let folder = mystery(|story| story);
    let answers = |ending: &Value| {
        let answer = |with: &Value| format!("{} {}", with["cast"]["thief"], with["reachable"]).replace('"', "");
        ending["casts"].as_array().unwrap().iter().map(answer).collect::<Vec<_>>()
    };
    let endings = replayed_endings(".", folder.path());
    assert_eq!(endings.iter().map(answers).collect::<Vec<_>>(), [["bob yes", "cat no"], ["bob yes", "cat yes"]]);
    let said = printed(folder.path(), &["check", "."], "");
    assert!(said.contains("With cat as thief: No, since nothing can make `thief.is_timid` true"), "{said}");
}

#[test]
fn an_opening_cast_that_leaves_no_sought_ending_fails_the_check() {
    let folder = mystery(|story| story.replace(r#""arrest": ("#, r#""arrest": (aim: "allow", "#));
    let output = callboard_in(folder.path(), &["check", ".", "--effort", "0"], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("With cat as thief: No"));
}

#[test]
fn every_holder_plays_every_role_and_all_casts_plays_every_combination() {
    let sections = r#"kinds: {"box": (like: "thing")},
        things: {"a": (like: "box", starts: "west"), "b": (like: "box", starts: "west"), "c": (like: "box", starts: "west"), "d": (like: "box", starts: "west")},
        roles: {"prize": (kind: "box", secret: true), "trap": (kind: "box", secret: true)}, plot: {"end": (ending: true)}"#;
    let played = |flags: &[&str]| {
        let report = json_lines(&check(sections, flags).1).remove(0);
        let casts = report["endings"][0]["casts"].as_array().unwrap();
        assert_eq!(casts.len(), 12);
        casts.iter().filter(|with| with["reachable"] == "yes").map(|with| with["cast"].clone()).collect::<Vec<_>>()
    };
    let some = played(&["--json"]);
    let has_every_holder =
        |role| ["a", "b", "c", "d"].iter().all(|holder| some.iter().any(|cast| cast[role] == *holder));
    assert!(some.len() < 12 && has_every_holder("prize") && has_every_holder("trap"));
    assert_eq!(played(&["--json", "--all-casts"]).len(), 12);
}

#[test]
fn the_answers_do_not_depend_on_the_number_of_threads() {
    let folder = mystery(|story| story);
    let with_threads = |count: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_callboard"));
        command.args(["check", "--json"]).arg(folder.path()).env("RAYON_NUM_THREADS", count).output().unwrap().stdout
    };
    assert_eq!(with_threads("1"), with_threads("3"));
}

#[test]
fn every_sought_ending_of_every_built_in_story_is_reached() {
    for name in callboard::built_in_stories() {
        let report = &json_lines(&callboard(&["check", &name, "--json"], ""))[0];
        for ending in report["endings"].as_array().unwrap().iter().filter(|ending| ending["sought"] == true) {
            assert_eq!(ending["reachable"], "yes", "{name}: {}", ending["id"]);
        }
    }
}
