//! Keeping two people apart for a point to avoid, while the rest of the plot goes on.

use callboard::{Mode, Story};

use super::DIRECTORS;
use crate::support::{Play, compile};

/// The only way from the west room to the east is through a long hall, which has a nook off it.
fn hall(characters: &str, plot: &str) -> Story {
    compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:directions"],
        plan: "
            #############################
            #.....#...............#.....#
            #..w..+.......h.......+..e..#
            #.....#...............#.....#
            ##############+##############
                       #..n..#
                       #######
        ",
        legend: {{"w": "west", "h": "hall", "e": "east", "n": "nook"}},
        rooms: {{"west": (), "hall": (), "east": (), "nook": ()}},
        kinds: {{"guest": (like: "character", mind: "idle")}},
        characters: {{{characters}}}, plot: {{{plot}}})"#
    ))
}

/// Plays until the story ends or the time is up, and gives the points that happened.
fn points_of(story: &Story, director: Mode, seconds: f64) -> Vec<String> {
    Play::new(story, 1, director).run(seconds).each("plot_point", "id").into_iter().map(String::from).collect()
}

#[test]
fn a_room_that_must_be_crossed_is_cleared_into_one_that_is_off_the_way() {
    let story = hall(
        r#""pat": (player: true, starts: "west"),
        "ada": (like: "guest", starts: "west"), "bram": (like: "guest", starts: "hall")"#,
        r#""arrived": (when: "at(ada, east)", within: "3m", ending: true), "quarrel": (aim: "avoid", when: "at(ada, bram)")"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(185.0).each("plot_point", "id"), ["arrived"], "{director:?}");
        assert_eq!(play.room_of("bram"), "nook", "{director:?}");
    }
}

#[test]
fn two_who_must_change_places_pass_each_other_by_way_of_a_side_room() {
    let story = hall(
        r#""pat": (player: true, starts: "nook"),
        "ada": (like: "guest", starts: "west"), "bram": (like: "guest", starts: "hall")"#,
        r#""changed": (when: ["at(ada, east)", "at(bram, west)"], within: "4m", ending: true),
        "quarrel": (aim: "avoid", when: "at(ada, bram)")"#,
    );
    for director in DIRECTORS {
        assert_eq!(points_of(&story, director, 300.0), ["changed"], "{director:?}");
    }
}

#[test]
fn nobody_is_kept_from_a_meeting_that_has_its_chaperone() {
    let story = hall(
        r#""pat": (player: true, starts: "east"), "bram": (like: "guest", starts: "east"),
        "ada": (like: "guest", starts: "west", mind: (steps: ["wait(5)", "walk_to(east)", "idle"]))"#,
        r#""arrived": (when: "at(ada, east)", ending: true),
        "alone": (aim: "avoid", when: ["at(ada, bram)", "!at(player, ada)"])"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(50.0).each("plot_point", "id"), ["arrived"], "{director:?}");
        assert!(play.all("direction").is_empty(), "{director:?}");
    }
}

#[test]
fn two_who_must_not_come_near_can_be_brought_into_one_large_room() {
    let story = hall(
        r#""pat": (player: true, starts: "nook"),
        "ada": (like: "guest", starts: "west"), "bram": (like: "guest", starts: "hall")"#,
        r#""gathered": (when: ["at(ada, hall)", "at(bram, hall)"], within: "2m", ending: true),
        "quarrel": (aim: "avoid", when: "near(ada, bram, 2)")"#,
    );
    for director in DIRECTORS {
        assert_eq!(points_of(&story, director, 125.0), ["gathered"], "{director:?}");
    }
}

#[test]
fn of_two_who_are_about_to_enter_a_room_together_one_is_stopped() {
    let story = hall(
        r#""pat": (player: true, starts: "nook"),
        "ada": (like: "guest", starts: "west", mind: (steps: ["wait(5)", "walk_to(hall)", "idle"])),
        "bram": (like: "guest", starts: "east", mind: (steps: ["wait(5)", "walk_to(hall)", "idle"]))"#,
        r#""quarrel": (aim: "avoid", when: "at(ada, bram)", ending: true)"#,
    );
    assert_eq!(points_of(&story, Mode::None, 30.0), ["quarrel"]);
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert!(!play.run(30.0).drama.has_ended(), "{director:?}");
        assert_eq!(play.each("direction", "id"), ["second_thoughts"], "{director:?}");
    }
}

#[test]
fn no_standard_direction_overrules_a_player_who_leaves_their_post() {
    let story = hall(
        r#""pat": (player: true, starts: "west")"#,
        r#""deserted": (aim: "avoid", when: "!at(player, west)", ending: true)"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert!(play.command("go to the east").drama.has_ended(), "{director:?}");
        assert!(!play.each("direction", "id").contains(&"compulsion"), "{director:?}");
    }
}

#[test]
fn a_character_who_is_not_wanted_in_a_room_finds_a_pretext_to_leave() {
    let story = hall(
        r#""pat": (player: true, starts: "west"), "ada": (like: "guest", starts: "west")"#,
        r#""unwatched": (when: ["at(player, west)", "!at(ada, west)"], within: "1m", ending: true)"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(61.0).each("direction", "id"), ["pretext"], "{director:?}");
        assert!(play.drama.has_ended() && play.all("violation").is_empty(), "{director:?}");
    }
}

#[test]
fn why_names_the_point_to_avoid_that_is_in_a_walkers_way() {
    let why = |bram_starts: &str| {
        let story = hall(
            &format!(
                r#""pat": (player: true, starts: "west"), "ada": (starts: "west"), "bram": (starts: "{bram_starts}")"#
            ),
            r#""arrived": (when: "at(ada, east)", within: "3m"),
            "hidden": (aim: "avoid", when: "at(ada, nook)"), "quarrel": (aim: "avoid", when: "at(ada, bram)")"#,
        );
        Play::new(&story, 1, Mode::None).drama.why("arrived").unwrap().text
    };
    for room in ["hall", "east"] {
        assert!(why(room).contains("ada cannot get to east without bringing about quarrel,"), "{}", why(room));
    }
    assert!(!why("nook").contains("cannot get to"), "{}", why("nook"));
}
