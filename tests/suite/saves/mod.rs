//! Saves: exact for the same story, and by name for an edited one.

mod edits;
mod every_second;
mod forged_play;
mod forger;
mod forgeries;
mod size;

use callboard::{Drama, Mode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{Play, callboard, json_lines, story};

const COMMANDS: [&str; 6] = [
    "follow sally",
    "go to the library then examine the body",
    "go to the lobby. examine the register. x it",
    "appear",
    "possess sally",
    "wait",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_save_at_any_tick_gives_the_unbroken_runs_events_in_a_new_process(
        seed in 0_u64..1_000,
        turns in prop::collection::vec((0..COMMANDS.len(), 0_u32..150), 1..6),
    ) {
        let mut play = Play::built_in("haunt-scene", seed, Mode::Predictive);
        for (command, ticks) in turns {
            play.drama.player(None).unwrap().command(COMMANDS[command]);
            play.run(f64::from(ticks) / 10.0 + 0.03);
        }
        let (save, before) = (play.drama.save(), play.events.len());
        let call = |method: &str, params| json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string();
        let replies = json_lines(&callboard(&["serve", "haunt-scene", "--director", "none"], &[call("load", json!([save])), call("step", json!([25.07]))].join("\n")));
        prop_assert_eq!(&replies[0]["result"]["changes"], &json!([]));
        prop_assert_eq!(&replies[1]["result"]["events"], &json!(play.run(25.07).events[before..]));
    }
}

const FIRST_DRAFT: &str = r#"
    title: "Draft", include: "std:people", variables: {"score": 0, "spare": 0, "limit": 3},
    facts: {"secret": "A secret.", "other": "Another."},
    characters: {"ann": (starts: "west"), "bob": (starts: "west")}, things: {"key": (starts: "west")},
    operators: {"busy": (begin: "ann.speed = 0.1", steps: "idle", finally: "ann.speed = 1.3")},
    plot: {
        "arrives": (roles: {"runner": (kind: "character")}, when: "at(runner, east)",
            then: "score = 5; spare = 1; learn(runner, secret, bob); give(key, runner); direct(runner, busy)"),
        "returns": (after: "arrives", when: ["at(runner, west)", "knows(runner, secret)", "holder(key) == runner"], ending: true),
    },
"#;

fn saved_draft() -> String {
    let mut play = Play::of(FIRST_DRAFT);
    play.direct("ann", "go_to(east)", false).run(20.0).drama.save()
}

#[test]
fn a_long_list_of_new_plot_points_is_only_counted() {
    let points: String = (1..=6).map(|number| format!(r#""twist_{number}": (when: "score > 99"),"#)).collect();
    let mut play = Play::of(&FIRST_DRAFT.replace("plot: {", &format!("plot: {{{points}")));
    let changes = play.drama.load(&saved_draft()).unwrap().join(" ");
    assert!(changes.contains("6 plot points are new.") && !changes.contains("twist"), "{changes}");
}

/// Loads a save of the first draft into a second, and plays it to its end.
fn finishes_the_second_draft(save: &str) {
    let second_draft = FIRST_DRAFT
        .replace(r#""spare": 0, "limit": 3"#, r#""limit": 9"#)
        .replace("spare = 1; ", "")
        .replace(r#""secret": "A secret.", "other": "Another.""#, r#""other": "Another.", "secret": "A secret.""#)
        .replace(r#"{"ann": (starts: "west"), "#, r#"{"cat": (starts: "middle"), "ann": (starts: "west"), "#)
        .replace("plot: {", r#"plot: {"aside": (when: "score > 4"),"#);
    let mut play = Play::of(&second_draft);
    let changes = play.drama.load(save).unwrap();
    for expected in ["`spare` is no longer", "`cat` is new", "`aside` is new"] {
        assert!(changes.iter().any(|change| change.contains(expected)), "{changes:?}");
    }
    assert_eq!(changes.iter().filter(|change| !change.starts_with("The cues of")).count(), 4, "{changes:?}");
    assert_eq!(
        (play.now(), play.room_of("ann"), play.variable("score"), play.variable("limit")),
        (20.0, "east".into(), json!(5), json!(9))
    );
    // Her cue still has her busy, and has no end but to go stale.
    play.run(20.0);
    assert_eq!(play.drama.inspect("ann").map(|ann| json!(ann)["properties"]["speed"].clone()), Ok(json!(0.1)));
    play.run(300.0).direct("ann", "go_to(west)", false).run(20.0);
    assert_eq!(play.each("plot_point", "id"), ["aside", "returns"]);
    assert!(play.drama.summary().completed);
}

#[test]
fn a_save_loads_after_the_story_is_edited_and_says_what_changed() {
    finishes_the_second_draft(&saved_draft());
}

#[test]
fn a_kept_story_and_save_of_format_1_still_load() {
    let save = include_str!("../../kept/save-format-1.txt");
    finishes_the_second_draft(save);
    let mut play = Play::new(&crate::support::compile(include_str!("../../kept/story-format-1.ron")), 1, Mode::None);
    play.drama.load(save).unwrap();
    assert_eq!((play.room_of("ann"), play.variable("score")), ("east".into(), json!(5)));
}

#[test]
fn a_kept_save_of_format_2_still_loads() {
    finishes_the_second_draft(include_str!("../../kept/save-format-2.txt"));
}

#[test]
fn a_bad_save_is_refused_by_name_and_harms_nothing() {
    let save = saved_draft();
    let foreign = Drama::new(&callboard::load("haunt-scene").unwrap(), 1, Mode::None).save();
    let mut drama = Drama::new(&story(FIRST_DRAFT), 2, Mode::None);
    let before = drama.save();
    for (bad, why) in [
        (save[..save.len() / 2].to_owned(), "cut short or damaged"),
        (save.replacen("east", "west", 1), "cut short or damaged"),
        (String::new(), "not a Callboard save"),
        (save.replacen("save 2", "save 3", 1), "newer version"),
        (foreign, "another story, \"Haunt"),
    ] {
        assert!(drama.load(&bad).unwrap_err().to_string().contains(why), "{why}");
        assert_eq!(drama.save(), before);
    }
    assert_eq!(drama.load(&format!("\u{feff}{}", save.replace('\n', "\r\n"))), Ok(Vec::new()));
}

#[test]
fn a_save_whose_counts_can_go_no_higher_plays_on() {
    let sections = r#"include: "std:directions", characters: {"ann": (starts: "west")},
        plot: {"arrives": (when: "at(ann, east)", within: 20, ending: true)}"#;
    let mut play = Play::new(&story(sections), 1, Mode::Timer);
    let mut contents = forger::contents(&play.drama.save());
    contents["version"] = json!("0.0.1");
    for direction in ["curiosity", "errand", "summons"] {
        contents["named"]["directions"][direction] = json!([u32::MAX, null]);
    }
    play.drama.load(&forger::signed(2, &contents)).unwrap();
    assert!(play.run(30.0).drama.summary().completed);
}

#[test]
fn a_save_says_whose_bodies_are_the_hosts_even_after_an_edit() {
    let (mut first, mut second) = (Play::of(FIRST_DRAFT), Play::of(&FIRST_DRAFT.replace("Another.", "One more.")));
    first.drama.own("ann", true).unwrap();
    second.drama.own("bob", true).unwrap();
    assert!(!second.drama.load(&first.drama.save()).unwrap().is_empty());
    second.direct("ann", "go_to(east)", false).direct("bob", "go_to(east)", false);
    assert_eq!(second.run(1.0).each("request", "who"), ["ann"]);
}
