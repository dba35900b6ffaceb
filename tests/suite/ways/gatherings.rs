//! Points that want several people together, or apart, however their preconditions are worded.

use callboard::{Mode, Story};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{DIRECTORS, puzzle};
use crate::support::{Play, story};

const ROOMS: [&str; 3] = ["west", "middle", "east"];

/// A player and three who stay where they are put, in the rooms that they `start` in, and one point to seek.
fn gathering([pat, ada, bram, cleo]: [&str; 4], preconditions: &[impl AsRef<str>], more: &str) -> Story {
    let when: Vec<_> = preconditions.iter().map(AsRef::as_ref).collect();
    story(&format!(
        r#"include: ["std:player", "std:directions"], kinds: {{"guest": (like: "character", mind: "idle")}},
        characters: {{"pat": (player: true, starts: "{pat}"), "ada": (like: "guest", starts: "{ada}"),
            "bram": (like: "guest", starts: "{bram}"), "cleo": (like: "guest", starts: "{cleo}")}},
        plot: {{"meeting": (when: {when:?}, within: "2m", ending: true)}}, {more}"#
    ))
}

/// Plays to the deadline with a player who does nothing. None if it is missed.
fn met_in_time(story: &Story, director: Mode) -> Option<Play> {
    let mut play = Play::new(story, 1, director);
    (play.run(121.0).drama.has_ended() && play.all("violation").is_empty()).then_some(play)
}

fn assert_met_with_no_force(story: &Story) {
    for director in DIRECTORS {
        let play = met_in_time(story, director).unwrap_or_else(|| panic!("{director:?} missed it"));
        assert!(play.all("direction").iter().all(|it| it["forced"] == false), "{:?}", play.each("direction", "id"));
    }
}

#[test]
fn a_player_who_is_where_they_are_wanted_is_come_to() {
    for when in [["at(player, west)", "at(player, ada)"], ["near(player, ada, 2)", "at(player, west)"]] {
        assert_met_with_no_force(&gathering(["west", "east", "middle", "middle"], &when, ""));
    }
}

#[test]
fn two_whom_a_player_is_to_be_with_are_brought_together() {
    let when = ["at(player, ada)", "at(player, bram)"];
    assert_met_with_no_force(&gathering(["west", "west", "east", "middle"], &when, ""));
}

#[test]
fn one_who_is_to_stay_by_a_thing_is_come_to_across_the_room() {
    let story = story(
        r#"include: ["std:player", "std:directions"], things: {"altar": (starts: "west")},
        characters: {"pat": (player: true, starts: "east"), "ada": (starts: "altar", mind: "idle"),
            "bram": (starts: "west", mind: (steps: ["walk_to(west_door)", "idle"]))},
        plot: {"vows": (when: ["near(ada, altar, 1.2)", "near(ada, bram, 1.2)", "now() > 10"], within: "2m", ending: true)}"#,
    );
    for director in DIRECTORS {
        let play = met_in_time(&story, director).unwrap_or_else(|| panic!("{director:?} missed it"));
        assert!(play.all("direction").iter().all(|it| it["about"][0] == "bram"), "{:?}", play.all("direction"));
    }
}

#[test]
fn the_one_who_is_not_wanted_there_is_the_one_to_leave() {
    for when in [["at(ada, east)", "!at(ada, bram)"], ["at(player, west)", "!at(player, cleo)"]] {
        assert_met_with_no_force(&gathering(["west", "east", "east", "west"], &when, ""));
    }
}

#[test]
fn a_storys_own_direction_for_a_meeting_is_given_as_it_was_written() {
    let own =
        r#"directions: {"bell": (helps: "at(player, ada)", intrusiveness: 0.05, then: "direct(ada, visit(player))")}"#;
    let story = gathering(["west", "east", "middle", "middle"], &["at(player, west)", "at(player, ada)"], own);
    for director in DIRECTORS {
        assert_eq!(met_in_time(&story, director).unwrap().each("direction", "id")[0], "bell", "{director:?}");
    }
}

#[test]
fn a_player_who_is_to_be_alone_with_someone_is_not_the_one_to_leave() {
    let when = ["at(player, ada)", "!at(player, cleo)"];
    assert_met_with_no_force(&gathering(["west", "west", "east", "west"], &when, ""));
}

/// The player and Ada are in the west room, and Bram is in the east one.
fn with_ada_and_bram(ada: &str, bram: &str, point: &str) -> Story {
    story(&format!(
        r#"include: ["std:player", "std:directions"],
        characters: {{"pat": (player: true, starts: "west"), "ada": (starts: "west", {ada}), "bram": (starts: "east", {bram})}},
        plot: {{"meeting": ({point}, within: "2m", ending: true)}}"#
    ))
}

#[test]
fn people_gather_round_one_who_cannot_be_sent() {
    let when = r#"when: ["at(player, ada)", "at(player, bram)", "at(ada, bram)"]"#;
    for bram in [r#"mind: "idle", set: {"speed": 0}"#, r#"mind: [(refuses_orders: true, steps: "idle")]"#] {
        for director in DIRECTORS {
            assert!(met_in_time(&with_ada_and_bram(r#"mind: "idle""#, bram, when), director).is_some(), "{bram}");
        }
    }
}

#[test]
fn a_player_is_still_the_one_to_go_if_they_are_followed_or_the_point_is_their_own() {
    let when = r#"when: ["at(player, ada)", "at(player, bram)"]"#;
    let own = format!("{when}, players_own: true");
    for (ada, point) in [(r#"mind: (steps: "follow(player)")"#, when), (r#"mind: "idle""#, &own)] {
        let mut play = Play::new(&with_ada_and_bram(ada, r#"mind: "idle""#, point), 1, Mode::Timer);
        assert_eq!(play.run(100.0).all("direction")[0]["about"], serde_json::json!(["pat", "bram"]), "{point}");
    }
}

/// The way to a point that wants a lamp from the middle room, with Ada in the east one and Bram in the west.
fn way_with_a_lamp(preconditions: &str) -> Vec<String> {
    let story = puzzle(
        r#""drop": (takes: {"object": "thing"}, refuse: {"holder(object) != me": "You lack it."}, steps: "drop(object)")"#,
        r#""ada": (starts: "east", mind: "idle"), "bram": (starts: "west", mind: "idle")"#,
        &format!(
            r#"things: {{"lamp": (starts: "middle")}}, plot: {{"done": (when: [{preconditions}], within: "5m")}}"#
        ),
    );
    Play::new(&story, 1, Mode::Timer).run(4.0).way_to("done").expect("a way")
}

#[test]
fn a_deed_has_a_way_though_the_gathering_after_it_needs_someone_sent() {
    for company in [r#""at(player, ada)""#, r#""!at(player, bram)""#] {
        let way = way_with_a_lamp(&format!(r#""holder(lamp) == player", "at(player, west)", {company}"#));
        assert_eq!(way[0], "take the lamp", "{way:?}");
    }
}

#[test]
fn a_thing_is_put_down_where_it_is_wanted_if_its_carrier_is_wanted_elsewhere() {
    let way = way_with_a_lamp(r#""at(lamp, east)", "at(player, west)""#);
    assert_eq!(way[way.len() - 2..], ["drop the lamp", "go to the west"], "{way:?}");
    assert!(!way_with_a_lamp(r#""at(lamp, east)", "at(player, east)""#).contains(&"drop the lamp".into()));
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_wording_of_a_gathering_is_met_in_time(
        starts in prop::array::uniform4(prop::sample::select(&ROOMS[..])),
        room in prop::sample::select(&ROOMS[..]),
        ties in prop::array::uniform3((0..4, Just(["player", "ada", "bram", "cleo"]).prop_shuffle())),
        director in prop::sample::select(&DIRECTORS[..]),
    ) {
        let when = ties.map(|(wording, [one, other, ..])| match wording {
            0 => format!("at({one}, {room})"),
            1 => format!("near({one}, {other}, 3)"),
            _ => format!("at({one}, {other})"),
        });
        prop_assert!(met_in_time(&gathering(starts, &when, ""), director).is_some(), "{when:?}");
    }
}
