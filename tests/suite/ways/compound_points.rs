//! Points with a deed and a place among their preconditions, which have to be seen to in the right order.

use callboard::{Mode, Story};

use super::DIRECTORS;
use crate::support::{Play, story};

/// The player is in the west room, Ada in the east one, and a letter between them. Ada follows once she has been asked.
fn with_a_letter(point: &str) -> Story {
    story(&format!(
        r#"include: ["std:player", "std:things", "std:directions"], variables: {{"is_asked": false}},
        characters: {{"pat": (player: true, starts: "west"),
            "ada": (starts: "east", set: {{"accepts_gifts": true, "intangible": true}},
                mind: [(when: "is_asked", force: 1, steps: "follow(player)"), (steps: "wait(5)")])}},
        facts: {{"will": (text: "There is a new will.")}},
        things: {{"letter": (like: "document", starts: "middle", reveals: "will")}},
        verbs: {{"beckon": (takes: {{"object": "character"}}, steps: ["walk_to(object)", "is_asked = true"])}},
        plot: {{"done": ({point}, within: "6m", ending: true)}}"#
    ))
}

fn way_for(point: &str) -> Vec<String> {
    Play::new(&with_a_letter(point), 1, Mode::Timer).run(5.0).way_to("done").expect("a way")
}

/// What the first direction is about, after the player has given some commands and then does nothing.
fn first_directed(point: &str, commands: &[&str], director: Mode) -> Vec<String> {
    let mut play = Play::new(&with_a_letter(point), 1, director);
    commands.iter().for_each(|command| _ = play.command(command));
    play.until(360.0, |play| !play.all("direction").is_empty());
    serde_json::from_value(play.all("direction")[0]["about"].clone()).unwrap()
}

#[test]
fn a_door_is_shut_only_once_it_has_been_gone_through() {
    let way = way_for(r#"when: ["at(player, east)", "!east_door.open"]"#);
    assert_eq!(way, ["go to the east", "close the east door"]);
}

#[test]
fn a_thing_is_carried_to_where_it_is_to_be_used() {
    let way = way_for(r#"when: ["at(player, east)", "just_did(player, reading, letter)"]"#);
    assert_eq!(way, ["take the letter", "go to the east", "read the letter"]);
}

#[test]
fn a_character_who_can_be_led_is_left_for_the_player_to_lead() {
    for more in ["", ", players_own: true"] {
        let way = way_for(&format!(r#"when: ["at(player, west)", "near(player, ada, 3)"]{more}"#));
        assert_eq!(way[..2], ["beckon Ada", "go to the west"], "{way:?}");
    }
}

#[test]
fn the_walk_to_where_a_deed_has_to_be_done_is_hinted_at_before_the_deed() {
    let point = r#"when: ["at(player, east)", "just_did(player, dropping, letter)"]"#;
    for director in DIRECTORS {
        assert_eq!(first_directed(point, &["go to the middle", "take the letter"], director), ["pat", "east"]);
    }
}

#[test]
fn a_character_who_has_to_be_gone_is_sent_off_before_the_deed_is_hinted_at() {
    let point = r#"when: ["just_did(player, closing, east_door)", "!at(ada, east)"]"#;
    for director in DIRECTORS {
        assert_eq!(first_directed(point, &[], director)[0], "ada");
    }
}

#[test]
fn a_deed_that_serves_two_preconditions_is_hinted_at_though_one_is_a_characters() {
    let point = r#"when: ["knows(ada, will)", "holder(letter) == player"]"#;
    for director in DIRECTORS {
        assert_eq!(first_directed(point, &[], director), ["pat", "letter"]);
    }
}

#[test]
fn a_fact_is_looked_for_before_the_walk_that_ends_the_way() {
    for meeting in ["at(player, ada)", "at(player, ada) || at(player, east)"] {
        let point = format!(r#"when: ["{meeting}", "knows(player, will)"]"#);
        for director in DIRECTORS {
            let mut play = Play::new(&with_a_letter(&point), 1, director);
            play.until(360.0, |play| !play.all("learn").is_empty());
            let needs = play.each("direction", "helps");
            assert!(needs.iter().all(|&need| need == "knows(player, will)"), "{director:?} {needs:?}");
        }
    }
}

#[test]
fn a_fact_that_has_to_come_from_one_source_has_a_way() {
    assert_eq!(way_for(r#"when: "source(player, will) == letter""#).len(), 1);
}

#[test]
fn a_door_that_has_to_be_left_shut_is_shut_from_the_right_side() {
    let way = way_for(r#"when: ["is_asked", "at(player, west)", "!east_door.open"]"#);
    assert_eq!(way[way.len() - 2..], ["close the east door", "go to the west"], "{way:?}");
}

#[test]
fn a_deed_is_hinted_at_while_whoever_was_fetched_for_it_is_still_there() {
    let story = story(
        r#"include: ["std:player", "std:directions"], variables: {"is_accused": false},
        characters: {"pat": (player: true, starts: "west"), "ada": (starts: "middle", mind: "idle"),
            "bram": (starts: "east", mind: (steps: ["walk_to(east)", "wait(1)"]))},
        verbs: {"accuse": (takes: {"object": "character"}, refuse: {"object != bram || !at(bram, ada)": "Not now."},
            steps: ["walk_to(object)", "is_accused = at(bram, ada)"])},
        plot: {"done": (when: "is_accused", within: "4m")}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        play.until(240.0, |play| play.room_of("bram") == "middle");
        assert!(!play.run(15.0).hints().is_empty(), "{director:?} {:?}", play.each("direction", "id"));
    }
}
