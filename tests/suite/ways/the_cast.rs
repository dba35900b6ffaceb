//! Directing the cast when several points want them, or keep them away.

use callboard::{Mode, Story};

use super::DIRECTORS;
use crate::support::{Play, story};

/// A story with a player in the west room, and `guests` who stay where they are put unless they have a mind of their own.
fn party(guests: &str, sections: &str) -> Story {
    story(&format!(
        r#"include: ["std:player", "std:directions"], kinds: {{"guest": (like: "character", mind: "idle", set: {{"intangible": true}})}},
        characters: {{"pat": (player: true, starts: "west"), {guests}}}, {sections}"#
    ))
}

fn directions_for<'p>(play: &'p Play, point: &str) -> Vec<&'p serde_json::Value> {
    play.all("direction").into_iter().filter(|direction| direction["point"] == point).collect()
}

#[test]
fn whoever_makes_a_wanted_room_dangerous_is_sent_out_of_it_first() {
    let story = party(
        r#""ada": (like: "guest", starts: "west"), "bram": (like: "guest", starts: "middle")"#,
        r#"plot: {"dined": (when: "at(ada, middle)", within: "2m", ending: true),
            "quarrel": (aim: "avoid", when: ["at(ada, middle)", "at(bram, middle)"])}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert_eq!(play.run(125.0).each("plot_point", "id"), ["dined"], "{director:?}");
        assert_eq!((play.room_of("bram").as_str(), play.all("violation").len()), ("east", 0), "{director:?}");
    }
}

#[test]
fn anyone_who_could_play_a_role_in_a_point_to_avoid_is_turned_back() {
    let story = party(
        r#""ada": (like: "guest", starts: "middle"),
        "bram": (like: "guest", starts: "west", mind: (steps: ["wait(10)", "walk_to(east)", "idle"]))"#,
        r#"plot: {"trespass": (aim: "avoid", roles: {"snoop": (kind: "guest", prefer: "if snoop == ada { 1 } else { 0 }")},
            when: "at(snoop, east)", ending: true)}"#,
    );
    assert!(Play::new(&story, 1, Mode::None).run(50.0).drama.has_ended());
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert!(!play.run(50.0).drama.has_ended(), "{director:?}");
        assert_eq!(play.all("direction")[0]["about"][0], "bram");
    }
}

#[test]
fn one_who_was_turned_back_can_be_sent_where_there_is_no_danger() {
    let story = party(
        r#""ada": (like: "guest", starts: "middle", mind: (steps: ["wait(5)", "walk_to(east)", "idle"]))"#,
        r#"plot: {"trespass": (aim: "avoid", when: "at(ada, east)"), "home": (when: "at(ada, west)", within: 45, ending: true)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    assert!(play.run(46.0).each("direction", "id").contains(&"second_thoughts"));
    assert_eq!((play.each("plot_point", "id"), play.all("violation").len()), (vec!["home"], 0));
}

#[test]
fn the_cast_are_sent_to_a_gathering_while_the_player_is_there() {
    // With so many about, the point is too dear to rehearse until its deadline is near.
    let guests: String = (0..10).map(|it| format!(r#""guest_{it}": (like: "guest", starts: "east"),"#)).collect();
    let story = party(&guests, r#"plot: {"toast": (when: ["at(player, west)", "at(guest_0, west)"], within: "3m")}"#);
    let happens_at = |director| Play::new(&story, 1, director).run(180.0).time_of("plot_point", "id", "toast").unwrap();
    let (guided, timed) = (happens_at(Mode::Predictive), happens_at(Mode::Timer));
    assert!(guided < 100.0 && timed > 130.0, "{guided}, {timed}");
}

#[test]
fn a_character_who_has_let_a_lure_pass_is_not_lured_again() {
    let story = party(
        r#""ada": (like: "guest", starts: "middle")"#,
        r#"plot: {"seen": (when: "at(ada, west)", within: "3m")}"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::Timer).run(180.0).each("direction", "id"), ["curiosity", "errand"]);
}

#[test]
fn a_character_who_is_wanted_in_two_places_goes_to_one_and_then_the_other() {
    let story = party(
        r#""ada": (like: "guest", starts: "middle", set: {"speed": 0.4})"#,
        r#"plot: {"first": (when: "at(ada, west)", within: 20), "second": (when: "at(ada, east)", within: 22)}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        let arrived = play.run(90.0).time_of("plot_point", "id", "first").unwrap();
        assert_eq!(play.each("plot_point", "id"), ["first", "second"], "{director:?}");
        assert!(directions_for(&play, "second").iter().all(|it| it["t"].as_f64().unwrap() >= arrived), "{director:?}");
    }
}

#[test]
fn two_points_with_open_roles_get_different_people() {
    let story = party(
        r#""ada": (like: "guest", starts: "middle"), "bram": (like: "guest", starts: "middle", set: {"speed": 0.5})"#,
        r#"plot: {"front": (roles: {"usher": (kind: "guest")}, when: "at(usher, west)", within: 30),
            "back": (roles: {"porter": (kind: "guest")}, when: "at(porter, east)", within: 30)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    play.run(31.0);
    let sent_for = |point| directions_for(&play, point)[0]["about"][0].as_str().unwrap();
    assert_eq!((sent_for("front"), sent_for("back"), play.all("violation").len()), ("ada", "bram", 0));
}

#[test]
fn a_point_that_needs_only_the_cast_is_not_made_the_players_job() {
    let story = story(
        r#"include: ["std:player", "std:directions", "std:living"],
        characters: {"pat": (player: true, starts: "west"),
            "ada": (like: "person", starts: "middle", mind: ["linger", (when: "near(me, pat, 1) && now() > 9000", steps: "follow(pat)")])},
        plot: {"posted": (when: "at(ada, east)", within: "2m", ending: true)}"#,
    );
    for director in DIRECTORS {
        let mut play = Play::new(&story, 1, director);
        assert!(play.run(121.0).drama.has_ended() && play.hints().is_empty(), "{director:?}");
    }
}
