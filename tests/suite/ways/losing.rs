//! Noticing that an ending is lost, and never thinking so when it is not.

use callboard::Mode;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{case, load, path_of};
use crate::support::{Play, callboard};

#[test]
fn a_removed_character_loses_an_ending() {
    let mut play = case("character_removed", Mode::Predictive);
    let lost = play.run(17.0).first("ending_lost", "id", "meeting").unwrap();
    assert_eq!(lost["instead"], "give_up");
    assert!(!play.run(600.0).each("direction", "point").contains(&"meeting"));
}

#[test]
fn a_player_who_has_used_up_the_only_ending_is_told() {
    let story = path_of("cases/director/used_up_early.ron");
    let said = callboard(&["play", story.to_str().unwrap(), "--plain"], "burn fuse\ngo to yard\nwait 10m\nhint\n");
    assert!(said.contains("can no longer reach any ending") && said.contains("No ending can be reached"), "{said}");
}

#[test]
fn pouring_away_the_only_oil_turns_the_story_to_its_other_ending() {
    let mut play = Play::new(&load("stories/lighthouse.ron"), 1, Mode::Predictive);
    let wreck =
        ["go to the bunkroom", "go to Hesper", "go to the watch room", "read the logbook", "go to the oil store"];
    for command in wreck.into_iter().chain(["take the oil", "pour out the oil"]) {
        assert!(play.all("ending_lost").is_empty());
        play.command(command);
    }
    assert_eq!(play.run(15.0).first("ending_lost", "id", "safe_home").unwrap()["instead"], "boats_ashore");
    assert!(play.run(300.0).hints().iter().any(|hint| hint["text"].as_str().unwrap().contains("ring the bell")));
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    /// Whatever a player does, an ending that has been given up does not happen.
    #[test]
    fn a_lost_ending_is_never_reached(story in 0..3_usize, choices in prop::collection::vec(any::<prop::sample::Index>(), 40)) {
        let name = ["lighthouse", "market", "two_roads"][story];
        let mut play = Play::new(&load(&format!("stories/{name}.ron")), 1, Mode::None);
        for choice in choices {
            let open: Vec<_> = play.run(0.1).drama.overview().plot.into_iter().map(|point| point.id).collect();
            let on_a_way = open.iter().filter_map(|id| play.drama.why(id).unwrap().way?.into_iter().next()?.act);
            let mut acts: Vec<_> = on_a_way.flat_map(|act| vec![act; 20]).collect();
            acts.extend(play.drama.player(None).unwrap().view().actions);
            if !acts.is_empty() {
                play.drama.player(None).unwrap().act(choice.get(&acts));
            }
            play.run(12.0);
        }
        let lost = play.each("ending_lost", "id");
        prop_assert!(play.each("ending", "id").iter().all(|ending| !lost.contains(ending)), "{name}: {lost:?}");
    }
}

#[test]
fn a_room_that_must_stay_locked_loses_its_ending_and_nobody_is_sent_to_it() {
    let story = super::puzzle(
        r#""unlock": (refuse: {"holder(key) != me": "No key."}, steps: ["wait(1)", "east_door.locked = false"]),
        "snap": (refuse: {"holder(key) != me": "No key."}, steps: ["wait(1)", "remove(key)"])"#,
        "",
        r#"things: {"key": (starts: "west"), "oar": (starts: "middle")}, rules: {"shut": (on: "start", then: "east_door.locked = true")},
        plot: {
            "packed": (when: "has_done(player, study)", within: "1m"),
            "inside": (after: "packed", when: "at(player, east)", within: "1m", ending: true),
            "away": (when: "holder(oar) == player", within: "3m", ending: true),
        }"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    play.command("take the key").command("snap").run(15.0);
    assert!(play.first("ending_lost", "id", "inside").is_some());
    let before = play.all("direction").len();
    let later = play.run(300.0).each("direction", "point").split_off(before);
    assert!(!later.is_empty() && later.iter().all(|&point| point == "away"), "{later:?}");
}

#[test]
fn a_point_that_leads_only_to_a_lost_ending_is_not_hinted_at_and_why_says_so() {
    let story = super::puzzle(
        r#""burn": (takes: {"object": "thing"}, steps: ["walk_to(object)", "remove(object)"])"#,
        "",
        r#"things: {"letter": (starts: "west")},
        plot: {
            "set_out": (when: "at(player, east)", within: "5m", hint: "Go east."),
            "posted": (after: "set_out", when: "holder(letter) == player", ending: true),
            "home": (aim: "allow", when: "at(player, middle) && now() > 900", hint: "Go home.", ending: true),
        }"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    assert_eq!(play.run(2.0).drama.hints(), ["Go east.", "Go home."]);
    assert_eq!(play.command("burn the letter").run(30.0).drama.hints(), ["Go home."]);
    let why = play.drama.why("set_out").unwrap().text;
    assert!(why.contains("as every ending that it leads to is lost"), "{why}");
}

#[test]
fn the_ending_that_was_turned_to_is_dropped_when_a_host_brings_back_the_lost_one() {
    let story = super::puzzle(
        r#""snuff": (steps: ["wait(1)", "is_lit = false"])"#,
        "",
        r#"things: {"letter": (starts: "east"), "oar": (starts: "middle")}, variables: {"is_lit": true},
        plot: {"read": (when: ["is_lit", "holder(letter) == player"], within: "4m", ending: true),
            "rowed": (aim: "allow", when: "holder(oar) == player", ending: true)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    assert_eq!(play.command("snuff").run(15.0).first("ending_lost", "id", "read").unwrap()["instead"], "rowed");
    let before = play.set("is_lit", true).run(12.0).all("direction").len();
    let later = play.run(300.0).each("direction", "point").split_off(before);
    assert!(!later.is_empty() && later.iter().all(|&point| point == "read"), "{later:?}");
    assert!(play.each("violation", "point").iter().all(|&point| point == "read"));
}
