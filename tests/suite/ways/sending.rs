//! Walks that the director orders: how long it allows for them, and what they keep clear of.

use callboard::Mode;

use super::load;
use crate::support::{Play, compile, story};

/// The crypt is on the straight way from the hall to the chapel, and the gallery is the way round if `GAP` is a doorway.
const CHURCH: &str = r##"Story(format: 1, include: ["std:player", "std:directions"],
    plan: "
        #############
        #.h.+.c.+.b.#
        #...#####...#
        #...#...#...#
        #...+.g.GAP...#
        #############
    ",
    legend: {"h": "hall", "b": "chapel", "c": "crypt", "g": "gallery"},
    rooms: {"hall": (), "chapel": (), "crypt": (), "gallery": ()},
    characters: {"pat": (player: true, starts: "hall"), "ada": (starts: "hall")},
    plot: {"wed": (when: "at(WHO, chapel)", within: "2m", ending: true), "fallen": (aim: "avoid", when: "at(WHO, crypt)")})"##;

#[test]
fn whoever_is_sent_somewhere_goes_round_a_room_to_avoid() {
    for who in ["ada", "pat"] {
        let story = compile(&CHURCH.replace("GAP", "+").replace("WHO", who));
        for (seed, director) in (1..=4).flat_map(|seed| [(seed, Mode::Timer), (seed, Mode::Predictive)]) {
            let mut play = Play::new(&story, seed, director);
            play.run(130.0);
            assert_eq!(play.each("plot_point", "id"), ["wed"], "{who}, {seed}, {director:?}");
            assert!(play.all("violation").is_empty() && !play.each("direction", "id").contains(&"second_thoughts"));
        }
    }
}

#[test]
fn a_meeting_that_may_be_held_anywhere_gets_no_hints_for_deeds_that_it_does_not_need() {
    let story = load("cases/director/meet_anywhere.ron");
    for seed in 1..=6 {
        let mut play = Play::new(&story, seed, Mode::Timer);
        assert!(play.run(300.0).drama.summary().completed, "{seed}");
        for direction in play.all("direction") {
            let is_about = |id: &str| direction["about"].as_array().unwrap().contains(&id.into());
            assert!(!is_about("teapot") && !is_about("store_door"), "{seed}: {direction}");
            assert!(direction["point"] != "council" || !is_about("traveller"), "{seed}: {direction}");
        }
    }
}

#[test]
fn a_player_is_not_forced_through_a_room_to_avoid() {
    let mut play = Play::new(&compile(&CHURCH.replace("GAP", "#").replace("WHO", "pat")), 1, Mode::Predictive);
    play.run(300.0);
    assert_eq!(play.room_of("pat"), "hall");
    assert!(play.each("direction", "id").contains(&"hunch"));
}

#[test]
fn a_player_at_the_door_of_a_vast_room_is_hinted_at_and_not_forced_early() {
    let row = format!("#.h.+{}f{}#", ".".repeat(120), ".".repeat(120));
    let story = compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:directions"], plan: [{row:?}],
        legend: {{"h": "hall", "f": "field"}}, rooms: {{"hall": (), "field": ()}},
        characters: {{"pat": (player: true, starts: "hall")}},
        plot: {{"out": (when: "at(player, field)", within: "60s", ending: true)}})"#
    ));
    let mut play = Play::new(&story, 1, Mode::Predictive);
    play.run(70.0);
    assert!(play.each("direction", "id").contains(&"noise"));
    assert!(play.time_of("direction", "id", "compulsion").unwrap() > 30.0);
    assert!(play.drama.has_ended() && play.all("violation").is_empty());
}

#[test]
fn a_meeting_to_avoid_is_headed_off_whichever_of_the_two_is_named_first() {
    for query in ["at(PAIR)", "near(PAIR, 2)", "sees(PAIR)"] {
        for pair in ["wolf, player", "player, wolf", "lamb, wolf"] {
            let meeting = query.replace("PAIR", pair);
            let story = story(&format!(
                r#"include: ["std:player", "std:directions"],
                characters: {{"pat": (player: true, starts: "west", set: {{"sight": 3}}), "lamb": (starts: "west", set: {{"sight": 3}}),
                    "wolf": (starts: "east", set: {{"sight": 3}}, mind: (steps: ["wait(10)", "walk_to(pat)", "walk_to(lamb)", "idle"]))}},
                plot: {{"met": (aim: "avoid", when: "{meeting}", ending: true)}}"#
            ));
            assert!(Play::new(&story, 1, Mode::None).run(50.0).drama.has_ended(), "{meeting}");
            for director in [Mode::Timer, Mode::Predictive] {
                let mut play = Play::new(&story, 1, director);
                assert_eq!(play.run(50.0).each("direction", "id"), ["second_thoughts"], "{meeting}");
                assert!(!play.drama.has_ended(), "{meeting}, {director:?}");
            }
        }
    }
}
