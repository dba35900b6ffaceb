//! Ways that close before their points fall due.

use callboard::{Mode, Story};

use super::{DIRECTORS, puzzle};
use crate::support::Play;

/// A ticket is wanted within nine minutes, from a hatch that is shut while a condition holds.
fn hatch(is_shut: &str, sections: &str) -> Story {
    puzzle(
        &format!(
            r#""knock": (refuse: {{"{is_shut}": "It is shut."}}, steps: ["walk_to(hatch)", "has_ticket = true"]),"#
        ),
        "",
        &format!(
            r#"things: {{"hatch": (starts: "east")}}, variables: {{"has_ticket": false, "queue": 0}},
            plot: {{"booked": (when: "has_ticket", within: "9m", ending: true)}}, {sections}"#
        ),
    )
}

/// When an idle player is given each direction.
fn directed_at(play: &Play) -> Vec<f64> {
    play.all("direction").iter().map(|event| event["t"].as_f64().unwrap()).collect()
}

#[test]
fn a_deed_is_named_before_it_stops_working_and_not_afterwards() {
    let stories =
        [hatch("now() > 200", ""), hatch("queue > 200", r#"rules: {"grow": (every: "1s", then: "queue += 1")}"#)];
    for (story, director) in stories.iter().flat_map(|story| DIRECTORS.map(|director| (story, director))) {
        let mut play = Play::new(story, 1, director);
        assert!(play.run(10.0).drama.why("booked").unwrap().text.contains("close at about 3:"), "{director:?}");
        play.run(600.0);
        assert!(play.time_of("direction", "id", "suggestion").is_some_and(|time| time < 190.0), "{director:?}");
        assert!(directed_at(&play).iter().all(|time| (20.0..220.0).contains(time)), "{:?}", directed_at(&play));
    }
}

#[test]
fn a_way_that_reads_the_clock_and_stays_open_is_not_hurried() {
    for director in DIRECTORS {
        let mut play = Play::new(&hatch("now() > 900", ""), 1, director);
        let times = directed_at(play.run(500.0));
        assert!(times.first().is_some_and(|&time| time > 300.0), "{director:?}: {times:?}");
    }
}

#[test]
fn a_player_is_brought_to_a_place_while_its_hour_lasts() {
    let story =
        puzzle("", "", r#"plot: {"aboard": (when: ["now() > 100 && now() < 160", "at(pat, east)"], within: "8m")}"#);
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(165.0).each("plot_point", "id"), ["aboard"], "{director:?}");
    }
}

#[test]
fn nobody_is_forced_to_a_place_whose_hour_has_passed() {
    let story = puzzle("", "", r#"plot: {"aboard": (when: ["now() < 60", "at(pat, east)"], within: "3m")}"#);
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        play.run(3.0).drama.set_property("east_door", "locked", true).unwrap();
        play.run(70.0).drama.set_property("east_door", "locked", false).unwrap();
        play.run(400.0);
        assert!(play.all("plot_point").is_empty(), "{director:?}");
        assert!(directed_at(&play).iter().all(|&time| time < 73.0), "{director:?}: {:?}", directed_at(&play));
    }
}

#[test]
fn a_deed_that_starts_a_clock_brings_the_next_one_forward() {
    let story = puzzle(
        r#""light": (refuse: {"is_lit": "It is lit."}, steps: ["walk_to(oven)", "is_lit = true"]),
        "unload": (refuse: {"heat < 30": "It is raw."}, steps: ["walk_to(oven)", "is_served = true"]),"#,
        "",
        r#"things: {"oven": (starts: "middle")}, variables: {"is_lit": false, "is_served": false, "heat": 0},
        rules: {"bake": (while: "is_lit", then: "heat += 1")},
        plot: {"bread": (when: "is_served", within: "10m", ending: true), "burnt": (aim: "avoid", when: "heat > 150", ending: true)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Predictive);
    assert!(play.run(100.0).all("direction").is_empty());
    play.command("light").run(140.0);
    assert!(play.first("direction", "id", "suggestion").is_some() && !play.drama.has_ended());
}

#[test]
fn a_closing_is_forgotten_once_the_player_has_put_it_off() {
    let story = puzzle(
        r#""bribe": (steps: ["wait(1)", "shuts = 3000"]),"#,
        "",
        r#"variables: {"shuts": 200}, rules: {"shut": (while: "now() > shuts", then: "east_door.locked = true")},
        plot: {"there": (when: "at(pat, east)", within: "9m")}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert!(play.run(8.0).drama.why("there").unwrap().text.contains("close at"), "{director:?}");
        assert!(play.command("bribe").run(300.0).all("direction").is_empty(), "{director:?}");
    }
}

#[test]
fn a_door_that_may_slam_at_any_time_is_not_taken_to_have_an_hour() {
    let story = puzzle(
        "",
        "",
        r#"rules: {"gust": (every: "10s", when: "chance(0.02)", then: "east_door.locked = true")},
        plot: {"there": (when: "at(pat, east)", within: "9m")}"#,
    );
    for seed in 1..=12 {
        assert!(
            !Play::new(&story, seed, Mode::Timer).run(9.0).drama.why("there").unwrap().text.contains("close at"),
            "{seed}"
        );
    }
}
