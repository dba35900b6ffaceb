//! A character whom the player has to lead somewhere, past a place that they must be kept from.

use callboard::Mode;

use super::{load, path_of};
use crate::support::{Play, compile};

/// The mine's walkthrough, up to and with the command that has the boy follow.
fn leading_the_boy() -> Play {
    let mut play = Play::new(&load("stories/slate_mine.ron"), 1, Mode::Timer);
    let walk = std::fs::read_to_string(path_of("stories/slate_mine.walk")).unwrap();
    play.run(10.0);
    for command in walk.lines().take_while(|&command| command != "go to the winze") {
        play.command(command).run(1.0);
    }
    play
}

#[test]
fn to_lead_someone_is_the_players_part_and_the_director_only_hints() {
    let mut play = leading_the_boy();
    assert_eq!(play.run(6.0).way_to("long_way").unwrap(), ["go to the pump room"]);
    play.run(300.0);
    assert_eq!(play.room_of("emlyn"), "chamber");
    assert!(play.hints().iter().any(|hint| hint["toward"] == "pump_room"));
}

#[test]
fn a_follower_stays_out_of_danger_however_long_it_takes_and_goes_on_when_the_player_comes_back() {
    let mut play = leading_the_boy();
    play.run(6.0).command("go to the rotten gallery").run(130.0);
    assert!(!play.drama.has_ended());
    assert_eq!(play.room_of("emlyn"), "chamber");
    play.command("go to the chamber").command("go to the pump room").run(15.0);
    assert!(play.first("plot_point", "id", "long_way").is_some());
}

/// A goat that follows once it is led, and must be kept out of the roses. The way round is by a locked gate.
const GOAT: &str = r#"Story(format: 1, include: ["std:player", "std:directions"],
    plan: "
        ###############
        #......#......#
        #..f...G..l...#
        #......#......#
        ###+######+####
        #......g......#
        #.............#
        ###############
    ",
    legend: {"f": "fair", "l": "lane", "g": "garden", "G": "gate"},
    rooms: {"fair": (), "lane": (), "garden": ()},
    doors: {"gate": (set: {"locked": true, "open": false})},
    characters: {"kid": (player: true, starts: "lane"), "goat": (starts: "lane", mind: ["trail"])},
    variables: {"is_led": false},
    operators: {"trail": (when: "is_led", steps: ["follow(player)"])},
    verbs: {
        "unlock": (takes: {"object": "door"}, steps: ["walk_to(object)", "object.locked = false"]),
        "lead": (takes: {"other": "character"}, steps: ["walk_to(other)", "is_led = true"]),
    },
    plot: {"shown": (when: "at(goat, fair)", within: "1m", ending: true), "roses": (aim: "avoid", when: "at(goat, garden)")},
)"#;

#[test]
fn a_way_unlocks_a_door_to_lead_someone_round_a_danger() {
    let way = Play::new(&compile(GOAT), 1, Mode::Timer).run(5.0).way_to("shown").unwrap();
    assert!(way.iter().any(|step| step == "unlock the gate"), "{way:?}");
}

/// A mule in the stable, which is wanted in the lane. The short way is by the garden, and the halter is beyond that.
const MULE: &str = r#"Story(format: 1, include: ["std:things", "std:directions"],
    plan: "
        #################
        #..k....+.y.+.s.#
        #+########+######
        #......l+.g.+.m.#
        #################
    ",
    legend: {"k": "kitchen", "y": "yard", "s": "stable", "l": "lane", "g": "garden", "m": "mill"},
    rooms: {"kitchen": (), "yard": (), "stable": (), "lane": (), "garden": (), "mill": ()},
    characters: {"girl": (player: true, starts: "yard"), "mule": (starts: "stable", mind: ["trail"])},
    things: {"halter": (like: "item", starts: "mill")},
    variables: {"is_led": false},
    operators: {"trail": (when: "is_led", steps: ["follow(player)"])},
    verbs: {"lead": (
        takes: {"other": "character"},
        refuse: {"carrier(halter) != me": "You need a halter."},
        steps: ["walk_to(other)", "is_led = true"],
    )},
    plot: {"sold": (when: "at(mule, lane)", within: "3m", ending: true), "trampled": (aim: "avoid", when: "at(mule, garden)")},
)"#;

fn leading_the_mule(director: Mode) -> Play {
    let mut play = Play::new(&compile(MULE), 1, director);
    for command in ["go to the mill", "take the halter", "go to the stable", "lead the mule"] {
        play.command(command);
    }
    play
}

#[test]
fn a_follower_comes_on_into_a_room_whose_doorway_is_near_enough_already() {
    let mut play = leading_the_mule(Mode::None);
    for room in ["yard", "garden", "mill"] {
        assert_eq!(play.command(&format!("go to the {room}")).run(6.0).room_of("mule"), room);
    }
}

#[test]
fn the_director_does_not_send_someone_whom_the_player_could_lead_the_long_way_round() {
    for director in [Mode::Timer, Mode::Predictive] {
        let mut play = Play::new(&compile(MULE), 1, director);
        let way = play.run(5.0).way_to("sold").unwrap();
        assert!(way.iter().any(|step| step.starts_with("lead")), "{way:?}");
        let given = play.run(600.0).each("direction", "id");
        assert!(given.iter().all(|id| ["glint", "inkling", "suggestion"].contains(id)), "{given:?}");
    }
}

#[test]
fn a_way_round_a_danger_starts_from_the_room_that_the_player_has_come_to() {
    let mut play = leading_the_mule(Mode::Timer);
    let way = play.run(8.0).command("go to the yard").run(8.0).way_to("sold").unwrap();
    assert_eq!(way, ["go to the kitchen", "go to the lane"]);
}

#[test]
fn neither_the_player_nor_the_director_takes_a_follower_into_danger() {
    for (seed, director) in [(1, Mode::Timer), (2, Mode::Predictive), (3, Mode::Predictive)] {
        let mut play = Play::new(&compile(GOAT), seed, director);
        play.command("lead the goat").run(3.0).begin("go to the garden").run(200.0);
        assert_eq!(play.room_of("goat"), "lane", "{director}");
    }
}
