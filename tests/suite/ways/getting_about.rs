//! Journeys that are more than a plain walk: one-way drops, refusals, mounts, guards and traps.

use callboard::{Mode, Story};

use super::{DIRECTORS, puzzle};
use crate::support::{Play, compile};

const EAST: &str = r#"plot: {"there": (when: "at(pat, east)", within: "2m")}"#;

fn is_forced(play: &Play) -> usize {
    play.all("direction").iter().filter(|it| it["forced"] == true).count()
}

/// A long passage opens on the hall, and again at its far end. The way to that by the gallery is as short.
fn ring(sections: &str) -> Story {
    compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:directions"],
        plan: "
            ###############
            #.h..+.g..+.v.#
            #....#....#...#
            ##+#########+##
            #.....p.......#
            ###############
            #.x...........#
            ###############
        ",
        legend: {{"h": "hall", "g": "gallery", "v": "vault", "p": "passage", "x": "pit"}},
        rooms: {{"hall": (), "gallery": (), "vault": (), "passage": (), "pit": ()}},
        characters: {{"pat": (player: true, starts: "hall")}}, {sections})"#
    ))
}

#[test]
fn a_player_goes_to_the_next_room_by_its_door() {
    let story = ring("");
    for seed in 1..=20 {
        assert_eq!(Play::new(&story, seed, Mode::None).command("go to the passage").each("enter", "room"), ["passage"]);
    }
}

#[test]
fn a_player_is_not_forced_over_a_trap() {
    let story = ring(
        r#"rules: {"fall": (on: "enters", when: "it == gallery", then: "move_to(me, pit)")},
        plot: {"fell": (aim: "avoid", when: "at(pat, pit)"), "there": (when: "at(pat, vault)", within: "3m")}"#,
    );
    for (seed, director) in (1..=4).flat_map(|seed| DIRECTORS.map(|director| (seed, director))) {
        assert!(Play::new(&story, seed, director).run(300.0).first("plot_point", "id", "fell").is_none(), "{seed}");
    }
}

#[test]
fn what_a_later_point_needs_is_taken_before_it_is_out_of_reach() {
    let story = puzzle(
        r#""slam": (steps: ["walk_to(east)", "east_door.locked = true; is_slammed = true"]),"#,
        "",
        r#"variables: {"is_slammed": false}, things: {"lamp": (starts: "west")},
        plot: {"shut_in": (when: "is_slammed", within: "3m"), "lit": (after: "shut_in", when: "holder(lamp) == pat", ending: true)}"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::Timer).run(5.0).way_to("shut_in").unwrap(), ["take the lamp", "slam"]);
}

#[test]
fn a_player_is_not_forced_past_a_refusal_and_is_told_of_a_verb_that_works() {
    let story = puzzle(
        r#""go": (amends: true, refuse: {"goal == east": "Too loud."}),
        "sneak": (words: ["sneak to"], takes: {"goal": "room"}, scope: "memory", steps: "walk_to(goal)"),"#,
        "",
        EAST,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(200.0).way_to("there").unwrap(), ["sneak to the east"]);
        assert_eq!(is_forced(&play), 0, "{director:?}");
    }
    let barred = puzzle(r#""go": (amends: true, refuse: {"goal == east": "Never."}),"#, "", EAST);
    assert_eq!(is_forced(Play::new(&barred, 1, Mode::Timer).run(200.0)), 0);
}

#[test]
fn a_player_who_is_carried_is_told_to_get_down() {
    let story = puzzle(
        r#""dismount": (refuse: {"holder(me) == nobody": "You are on foot."}, then: "drop(me)"),"#,
        r#""horse": (starts: "west")"#,
        &format!(r#"rules: {{"mounted": (on: "start", then: "give(pat, horse)")}}, {EAST}"#),
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    assert_eq!(play.run(200.0).way_to("there").unwrap(), ["dismount", "go to the east"]);
    assert_eq!(is_forced(&play), 0);
}

#[test]
fn a_player_who_is_thrown_out_stays_out_and_is_forced_back_less_and_less() {
    let rule = r#"rules: {"eject": (on: "enters", when: "it == middle", then: "tell(me, `Out!`); move_to(me, west)")}"#;
    let story = puzzle("", "", &format!("{rule}, {EAST}"));
    let ejections = |play: &Play| play.each("narration", "text").iter().filter(|&&text| text == "Out!").count();
    assert_eq!(ejections(Play::new(&story, 1, Mode::None).command("go to the east").run(60.0)), 1);
    assert!((1..=8).contains(&ejections(Play::new(&story, 1, Mode::Timer).run(600.0))));
}

#[test]
fn a_player_who_is_moved_toward_their_goal_walks_on() {
    let story =
        puzzle("", "", r#"rules: {"slide": (on: "enters", when: "it == middle", then: "move_to(me, east_door)")}"#);
    assert_eq!(Play::new(&story, 1, Mode::None).command("go to the east").room_of("pat"), "east");
}

#[test]
fn someone_in_a_room_that_the_player_may_not_enter_is_sent_out_to_them() {
    let story = puzzle(
        r#""go": (amends: true, refuse: {"goal == east": "Staff only."}),"#,
        r#""ned": (starts: "east", mind: "idle")"#,
        r#"plot: {"met": (when: "near(pat, ned, 2)", within: "3m")}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(180.0).each("plot_point", "id"), ["met"], "{director:?}");
        assert_eq!(is_forced(&play), 0, "{director:?}");
    }
}
