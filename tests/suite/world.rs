//! Senses, beliefs and rules.

use callboard::Mode;
use serde_json::json;

use crate::support::{Play, compile};

/// Ann and Bob stand on either side of the west door, in line with it. Cat is behind a wall from Bob.
fn probe(setup: &str, question: &str) -> bool {
    let mut play = Play::of(&format!(
        r#"characters: {{"ann": (starts: "west"), "bob": (starts: "middle"), "cat": (starts: "west")}}, variables: {{"answer": false}},
        rules: {{"setup": (on: "start", then: "{setup}"), "ask": (every: 1, then: "answer = {question}")}}"#
    ));
    for (id, place) in [("ann", [3.5, 2.5]), ("bob", [7.5, 2.5]), ("cat", [5.5, 1.1])] {
        play.drama.track(id, place, None, None).unwrap();
    }
    play.run(1.0).variable("answer") == true
}

#[test]
fn sight_is_stopped_by_walls_shut_doors_darkness_distance_and_invisibility() {
    assert!(probe("", "sees(ann, bob) && sees(bob, ann) && sees(ann, cat)"));
    assert!(!probe("", "sees(cat, bob)"));
    for setup in ["west_door.open = false", "middle.light = 0", "ann.sight = 3", "bob.visible = false"] {
        assert!(!probe(setup, "sees(ann, bob)"), "{setup}");
    }
    assert!(probe("middle.light = 0", "sees(bob, ann)"), "one can see out of the dark");
}

#[test]
fn a_shut_door_muffles_a_voice_and_a_wall_keeps_people_from_being_near() {
    assert!(probe("", "hears(ann, bob)"));
    assert!(!probe("west_door.open = false", "hears(ann, bob)"));
    assert!(probe("", "distance(cat, bob) < 3 && !near(cat, bob, 3)"));
}

#[test]
fn a_lie_is_believed_and_passed_on_with_its_source() {
    let mut play = Play::of(
        r#"include: "std:people", variables: {"fooled": false},
        facts: {"rich": (text: "Ann is rich.", truth: "false", gossip: "They say Ann is rich.")},
        lines: {"boast": (text: "I am rich.", conveys: "rich", volume: "whisper")},
        characters: {"ann": (starts: "west"), "bob": (starts: "west"), "cat": (starts: "east")},
        rules: {"check": (on: "rich", when: "me == cat", then: "fooled = source(cat, rich) == bob && !is_true(rich)")}"#,
    );
    play.direct("ann", "say_to(bob, boast)", false).run(10.0);
    assert_eq!(play.each("learn", "who"), ["bob"]);
    play.direct("bob", "go_to(east)", false).direct("bob", "chat", false).run(40.0);
    assert_eq!(play.variable("fooled"), true);
}

#[test]
fn a_character_looks_for_someone_where_they_last_saw_them() {
    let mut play = Play::of(
        r#"include: "std:people", characters: {"ann": (starts: "middle", knows: "bob", set: {"sight": 4}), "bob": (starts: "west")},
        rules: {"slip_away": (on: "start", then: "move_to(bob, east)")}"#,
    );
    play.direct("ann", "find(bob)", false).run(80.0);
    let route: Vec<_> = play.all("enter").into_iter().filter(|it| it["who"] == "ann").map(|it| &it["room"]).collect();
    assert_eq!((route[0], route[route.len() - 1]), (&json!("west"), &json!("east")));
}

#[test]
fn rules_run_on_a_beat_while_a_condition_holds_and_on_happenings_for_each_of_a_kind() {
    let mut play = Play::of(
        r#"include: "std:people", variables: {"beats": 0, "held": 0, "entries": 0, "rung": 0}, signals: "bell",
        characters: {"ann": (starts: "west"), "bob": (starts: "west")},
        rules: {
            "beat": (every: "5s", each: "character", then: "beats += 1"),
            "hold": (while: "now() < 3.5", then: "held += 1"),
            "entry": (on: "enters", when: "me == ann && it != middle", then: "entries += 1"),
            "ring": (on: "bell", then: "rung += 1"),
        }"#,
    );
    play.direct("ann", "go_to(east)", false).signal("bell").run(20.0);
    assert_eq!(["beats", "held", "entries", "rung"].map(|name| play.variable(name)), [8, 3, 1, 1]);
}

#[test]
fn a_runaway_rule_is_stopped_by_name() {
    let mut play = Play::of(
        r#"facts: {"news": "News."}, characters: {"ann": (starts: "west")},
        rules: {"start": (on: "start", then: "learn(ann, news)"), "echo": (on: "news", then: "forget(me, news); learn(me, news)")}"#,
    );
    assert!(play.run(1.0).each("fault", "message")[0].contains("`echo`"));
}

#[test]
fn a_carried_thing_goes_with_its_carrier_and_stays_where_it_is_dropped() {
    let mut play = Play::of(
        r#"include: "std:people", variables: {"key_is_in": "nobody"}, characters: {"ann": (starts: "west")}, things: {"key": (held_by: "ann")},
        rules: {"lose": (on: "enters", when: "it == middle", then: "drop(key)"), "watch": (every: 1, then: "key_is_in = room_of(key)")}"#,
    );
    assert_eq!(play.direct("ann", "go_to(east)", false).run(20.0).variable("key_is_in"), "middle");
}

#[test]
fn one_letter_of_a_legend_can_stand_for_a_room_and_those_in_it() {
    let story = compile(
        r#"Story(format: 1, plan: "a.+.b", legend: {"a": "hall", "b": (is: ["cell", "ann"])},
        rooms: {"hall": (), "cell": ()}, characters: {"ann": ()})"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::None).room_of("ann"), "cell");
}

#[test]
fn a_box_can_be_a_door_without_a_name() {
    let story = compile(
        r#"Story(format: 1, boxes: [(from: (0, 0, -0.2), to: (7, 1, 0)), (from: (1, 0, -0.2), to: (2, 1, 0), is: "door")],
        rooms: {"cell": (), "hall": ()}, places: {"cell": (0.5, 0.5, 0), "hall": (6.5, 0.5, 0)},
        plot: {"p": (then: "for way in door { narrate(`{way}`) }")})"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::None).run(1.0).each("narration", "text"), ["The cell door"]);
}

#[test]
fn a_drive_stays_in_range_whatever_is_done_to_it() {
    let play = Play::of(
        r#"include: "std:living", characters: {"ann": (like: "person", starts: "west")},
        rules: {"it": (on: "start", then: "ann.fear += 5; ann.hunger = -2")}"#,
    );
    let drives = play.character("ann").drives;
    assert_eq!((drives["fear"], drives["hunger"]), (1.0, 0.0));
}

#[test]
fn a_verb_that_takes_no_time_draws_afresh_each_time() {
    let mut play = Play::of(
        r#"include: "std:player", characters: {"ann": (player: true, starts: "west")},
        verbs: {"toss": (words: ["toss"], then: "tell(me, if chance(0.5) { `heads` } else { `tails` })")}"#,
    );
    (0..20).for_each(|_| _ = play.begin("toss"));
    let told = play.run(0.0).each("narration", "text");
    assert!(told.contains(&"heads") && told.contains(&"tails"), "{told:?}");
}

#[test]
fn a_division_by_zero_reads_as_words() {
    let mut play = Play::of(r#"rules: {"it": (on: "start", then: "narrate(`{1.0 / 0.0}, {0.0 / 0.0}`)")}"#);
    assert_eq!(play.run(0.0).each("narration", "text"), ["infinity, 0"]);
}
