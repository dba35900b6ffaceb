//! A recording holds what happened, and its review needs nothing else.

use std::fs;

use callboard::{Drama, Mode, Seconds};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{Folder, Table};
use crate::support::story;

fn kept(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/kept/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A knock, an entry, a threat, a burst of fire and a hit, with a bookmark and a note.
fn house_search() -> Vec<(&'static str, Value)> {
    let shot = || [("signal", json!({"name": "shots_fired", "by": "rifleman"})), ("step", json!([0.3]))];
    let mut calls = vec![
        ("step", json!([2])),
        ("set", json!(["MarineAction", 1])),
        ("step", json!([4])),
        ("track", json!(["sergeant", 9.5, 7.5])),
        ("step", json!([4])),
        ("control", json!(["marines_threaten"])),
        ("note", json!({})),
        ("step", json!([4])),
    ];
    calls.extend([shot(), shot(), shot()].concat());
    calls.extend([
        ("signal", json!(["granny_hit"])),
        ("step", json!([20])),
        ("note", json!({"text": "Why fire?", "t": 14, "who": "rifleman"})),
    ]);
    calls
}

#[test]
fn replay_and_review_show_every_knock_threat_and_shot() {
    let folder = Folder::new();
    folder.serve("granny", &house_search());
    let told = folder.run(&["replay", "a.jsonl"], "");
    let lines = [
        "0:02  [operator] MarineAction is set to 1",
        "0:02  The squad knocks.",
        "0:10  [operator] Marines threaten",
        "0:10  [bookmark] At 0:10",
        "0:14  [signal] Shots fired (the rifleman)",
        "0:14  [signal] Granny hit",
        "[note] At 0:14 (the rifleman): Why fire?",
    ];
    let places = lines.map(|line| told.find(line));
    assert!(places[0].is_some() && places.is_sorted(), "{told}");

    let (page, table) = folder.review();
    let signals = table.pick(&[("kind", "signal")], &["seconds", "role", "who", "text"]);
    assert_eq!(signals, ["14|trainee|rifleman|Shots fired (3 times)", "14.9|operator||Granny hit"]);
    let notes = table.pick(&[("role", "instructor")], &["seconds", "who", "text"]);
    assert_eq!(notes, ["10||Bookmark", "14|rifleman|Why fire?"]);
    assert_eq!(table.pick(&[("record", "track"), ("who", "sergeant")], &["x", "y"]), ["2.5|1.5", "9.5|7.5"]);
    assert_eq!(table.pick(&[("record", "exercise")], &["seconds"]), ["34.9"]);
    // No shots were counted against anyone, so nobody is blamed or cleared.
    assert_eq!(table.totals(), ["|15|100|not a pass"]);
    for words in ["The squad knocks.", "The squad threatens her.", "Shots fired (3 times)", "Why fire?", "15 of 100"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_review_reads_the_same_after_an_edit_after_an_upgrade_and_with_the_story_gone() {
    let folder = Folder::new();
    folder.run(&["new", "house", "--from", "granny"], "");
    folder.serve("house", &house_search());
    let before = folder.review();
    folder.write("house/marks.ron", &folder.read("house/marks.ron").replace("worth: 10", "worth: 99"));
    assert!(folder.review() == before);
    folder.write("a.jsonl", &folder.read("a.jsonl").replacen(env!("CARGO_PKG_VERSION"), "0.1.9", 1));
    fs::remove_dir_all(folder.0.path().join("house")).unwrap();
    assert!(folder.review() == before);
}

#[test]
fn the_kept_recording_of_format_2_has_the_review_that_it_had() {
    let folder = Folder::new();
    folder.write("a.jsonl", &kept("recording-format-2.jsonl"));
    assert_eq!(folder.review().1, Table::read(kept("recording-format-2.csv").as_bytes()));
    folder.run(&["replay", "a.jsonl"], "");
}

#[test]
fn the_kept_recording_of_seated_trainees_has_its_review_and_still_refuses_an_order_to_a_partner() {
    let folder = Folder::new();
    folder.write("a.jsonl", &kept("recording-format-2-seated.jsonl"));
    assert_eq!(folder.review().1, Table::read(kept("recording-format-2-seated.csv").as_bytes()));
    let told = folder.run(&["replay", "a.jsonl"], "");
    assert!(told.contains("alex> switch off") && told.contains("(Sam): Went to the cable first."), "{told}");
    // Alex asked for this from a seat. From the keyboard it would have been done.
    assert!(!told.contains("get_help happens"), "{told}");
}

#[test]
fn a_burst_is_one_row_and_the_last_row_tells_how_things_were_left() {
    let folder = Folder::new();
    let set = |name: &str, value: u32| ("set", json!([name, value]));
    let mut calls = vec![set("RantLevel", 1), set("SingleLine", 0), set("RantLevel", 1)];
    calls.extend([set("RantLevel", 2), set("RantLevel", 1)]);
    for x in [9.5, 6.5, 9.5, 6.5, 9.5] {
        calls.extend([("track", json!(["sergeant", x, 7.5])), ("step", json!([0.3]))]);
    }
    folder.serve("granny", &calls);
    let table = folder.review().1;
    assert_eq!(
        table.pick(&[("kind", "set")], &["text"]),
        ["RantLevel is set to 1 (2 times)", "SingleLine is set to 0", "RantLevel is set to 2", "RantLevel is set to 1"]
    );
    assert_eq!(table.pick(&[("kind", "movement")], &["text"]), ["The sergeant enters her room."]);
}

#[test]
fn a_recording_from_0_1_is_played_again_for_its_review_which_says_so() {
    let folder = Folder::new();
    folder.write("a.jsonl", &crate::kept::kept("drill.jsonl"));
    let (page, table) = folder.review();
    assert!(page.contains("played again. As this recording was made with Callboard 0.1.0"));
    // It has a wrong step that was undone.
    let commands = table.pick(&[("kind", "command")], &["text"]);
    assert_eq!(commands, ["“Sam, press on the wound”", "“switch off the power”", "“check the caretaker”"]);
    assert_eq!(table.totals()[0], "|20|100|not a pass");
    assert_eq!(table.pick(&[("record", "exercise")], &["attempt"]), ["1"]);
}

#[test]
fn an_undo_leaves_out_what_it_took_back_and_a_restart_begins_another_attempt() {
    let folder = Folder::new();
    folder.run(&["play", "drill", "--record", "a.jsonl"], "look\ntouch cable\nundo\nswitch off the power\n");
    let table = folder.review().1;
    assert_eq!(table.pick(&[("kind", "command")], &["text"]), ["“look”", "“switch off the power”"]);
    assert_eq!(table.totals()[0], "|10|100|not a pass");

    let reset = || ("reset", json!([2]));
    folder.serve("granny", &[reset(), ("step", json!([3])), reset(), reset(), ("step", json!([5])), reset()]);
    assert_eq!(folder.review().1.pick(&[("record", "exercise")], &["attempt", "seconds"]), ["1|3", "2|5"]);
}

const ERRAND: &str = r#"include: "std:player", variables: {"count": 0}, characters: {"you": (player: true, starts: "west")},
    marks: {"east": (when: "at(you, east)"), "count": (score: "count", worth: 9)}"#;

#[derive(Clone, Debug)]
enum Deed {
    Wait(u32),
    Go(&'static str),
    Set(u32),
}

fn act(drama: &mut Drama, deeds: &[Deed]) {
    for deed in deeds {
        match *deed {
            Deed::Wait(ticks) => drop(drama.step(Seconds(f64::from(ticks) / 10.0)).unwrap()),
            Deed::Go(room) => drop(drama.player(None).unwrap().command(&format!("go to {room}"))),
            Deed::Set(count) => drama.set("count", count).unwrap(),
        }
    }
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let room = prop::sample::select(&["west", "east"][..]);
    prop::collection::vec(
        prop_oneof![(1..90_u32).prop_map(Deed::Wait), room.prop_map(Deed::Go), (0..9_u32).prop_map(Deed::Set)],
        0..5,
    )
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_a_rewind_takes_back_leaves_no_trace_but_its_own_row(before in deeds(), undone in deeds(), after in deeds()) {
        let (story, folder) = (story(ERRAND), Folder::new());
        let start = || Drama::new(&story, 1, Mode::None);
        let mut straight = start();
        straight.keep_chronicle();
        act(&mut straight, &[&before[..], &[Deed::Wait(1)], &after].concat());

        let mut rewound = start().recorded("", fs::File::create(folder.0.path().join("a.jsonl")).unwrap());
        rewound.keep_chronicle();
        rewound.keep_history(1 << 20);
        act(&mut rewound, &before);
        let moment = rewound.history().now();
        act(&mut rewound, &undone);
        rewound.go_to(moment);
        act(&mut rewound, &[&[Deed::Wait(1)], &after[..]].concat());

        let essence = |drama: &Drama| {
            let rows = Table::of(drama).0.into_iter();
            rows.filter(|row| row["kind"] != "rewind" && row["record"] != "track").collect::<Vec<_>>()
        };
        prop_assert_eq!(essence(&rewound), essence(&straight));
        let in_memory = rewound.chronicle().cloned();
        drop(rewound);
        prop_assert_eq!(folder.read("a.jsonl").parse::<callboard::Recording>().unwrap().chronicle(), in_memory);
    }
}
