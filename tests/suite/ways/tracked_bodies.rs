//! Directing a story whose bodies a host moves.

use callboard::{Mode, Story, TrackedBody};

use super::DIRECTORS;
use crate::support::{Play, compile};

/// Six rooms in a row, each six metres long, with a hosted player in the first.
fn gallery(characters: &str, sections: &str) -> Story {
    compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:directions"],
        plan: "
            #####################################
            #..a..+..b..+..c..+..d..+..e..+..f..#
            #####################################
        ",
        legend: {{"a": "first", "b": "second", "c": "third", "d": "fourth", "e": "fifth", "f": "last"}},
        rooms: {{"first": (), "second": (), "third": (), "fourth": (), "fifth": (), "last": ()}},
        characters: {{"pat": (player: true, hosted: true, starts: "first"), {characters}}}, {sections})"#
    ))
}

impl Play {
    /// Tracks the player along the gallery at a metre a second.
    fn walk(&mut self, from: f64, to: f64) -> &mut Self {
        let ticks = ((to - from).abs() * 10.0) as u32;
        for tick in 1..=ticks {
            let x = from + (to - from) * f64::from(tick) / f64::from(ticks);
            self.drama.track_all([TrackedBody::new("pat", [x, 1.5])]).unwrap();
            self.run(0.1);
        }
        self
    }
}

#[test]
fn a_tracked_player_who_takes_the_right_doors_is_left_alone_and_comes_to_be_trusted() {
    let plot = r#"plot: {"out": (when: "at(pat, last)", within: "90s"), "back": (after: "out", when: "at(pat, first)", within: "90s"),
        "again": (after: "back", when: "at(pat, last)", within: "90s")}"#;
    let mut play = Play::new(&gallery("", plot), 1, Mode::Predictive);
    play.walk(3.5, 33.5).walk(33.5, 3.5).walk(3.5, 33.5);
    assert_eq!(play.each("plot_point", "id"), ["out", "back", "again"]);
    assert_eq!(play.each("direction", "id"), [""; 0]);
    assert!(play.all("forecast").last().unwrap()["risk"].as_f64().unwrap() < 0.2);
}

#[test]
fn a_tracked_player_who_paces_between_two_rooms_still_gets_hints() {
    let mut play =
        Play::new(&gallery("", r#"plot: {"out": (when: "at(pat, last)", within: "3m")}"#), 1, Mode::Predictive);
    for _ in 0..12 {
        play.walk(3.5, 9.5).walk(9.5, 3.5);
    }
    assert!(!play.hints().is_empty());
}

#[test]
fn a_hosted_player_is_hinted_at_and_never_walked() {
    for director in DIRECTORS {
        let mut play = Play::new(&gallery("", r#"plot: {"out": (when: "at(pat, last)", within: "90s")}"#), 1, director);
        assert!(play.run(300.0).all("direction").iter().all(|it| it["forced"] == false), "{director:?}");
        assert!(play.room_of("pat") == "first" && !play.hints().is_empty(), "{director:?}");
    }
}

#[test]
fn a_role_that_needs_a_walk_goes_to_someone_whom_the_director_can_move() {
    let story = gallery(
        r#""ada": (hosted: true, starts: "fifth"), "bram": (starts: "second", mind: "idle")"#,
        r#"roles: {"cook": (kind: "character", when: "!is_player(cook)")}, plot: {"lunch": (when: "at(cook, last)", within: "2m")}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(120.0).all("plot_point")[0]["roles"]["cook"], "bram", "{director:?}");
        assert_eq!(play.room_of("ada"), "fifth");
    }
}

const LAMPS: &str = r#"things: {"lamp": (like: "wick", starts: "first"), "torch": (like: "wick", starts: "second")},
    kinds: {"wick": (like: "thing", properties: {"is_lit": false})},
    verbs: {"light": (scope: "memory", takes: {"object": "wick"}, refuse: {"object.is_lit": "It is lit."}, steps: ["walk_to(object)", "object.is_lit = true"])},
    plot: {"bright": (when: ["lamp.is_lit", "torch.is_lit"], within: "100s")}"#;

#[test]
fn a_command_that_a_hosted_player_never_walks_up_to_does_not_silence_the_director() {
    let mut play = Play::new(&gallery("", LAMPS), 1, Mode::Predictive);
    play.drama.set_property("lamp", "is_lit", true).unwrap();
    play.walk(3.5, 9.5).walk(9.5, 3.5).begin("light the torch");
    let before = play.hints().len();
    for _ in 0..900 {
        play.walk(3.35, 3.5);
    }
    assert_eq!(play.each("plot_point", "id"), [""; 0]);
    assert!(play.hints().len() > before);
}

#[test]
fn a_hinted_deed_that_the_host_only_reports_is_soon_followed_by_the_next_hint() {
    let mut play = Play::new(&gallery("", LAMPS), 1, Mode::Predictive);
    play.until(120.0, |play| !play.hints().is_empty()).run(3.0);
    let hinted = play.hints()[0]["toward"].as_str().unwrap().to_owned();
    play.drama.set_property(&hinted, "is_lit", true).unwrap();
    assert_eq!(play.run(11.0).hints().len(), 2);
}

#[test]
fn an_owned_character_is_turned_back_from_a_point_to_avoid() {
    let story = gallery(
        r#""ada": (starts: "second", mind: (steps: ["wait(2)", "walk_to(last)", "idle"]))"#,
        r#"plot: {"prying": (aim: "avoid", when: "at(ada, last)")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    play.drama.own("ada", true).unwrap();
    assert_eq!(play.run(6.0).each("direction", "id"), ["second_thoughts"]);
}

#[test]
fn a_character_is_sent_to_a_hosted_player_unless_they_are_hosted_too() {
    let plot = r#"plot: {"met": (when: "near(pat, ada, 2)", within: "3m")}"#;
    for (ada, room) in
        [(r#""ada": (starts: "last", mind: "idle")"#, "first"), (r#""ada": (starts: "last", hosted: true)"#, "last")]
    {
        let mut play = Play::new(&gallery(ada, plot), 1, Mode::Timer);
        assert_eq!((play.run(200.0).room_of("ada"), play.room_of("pat")), (room.into(), "first".into()));
    }
}
