//! The search finds a way whatever a precondition reads.

use callboard::Mode;

use super::{case, puzzle};
use crate::support::Play;

/// The way to the point `won`, which must then really lead there.
#[track_caller]
fn assert_way(verbs: &str, characters: &str, sections: &str, expected: &[&str]) {
    let mut play = Play::new(&puzzle(verbs, characters, sections), 1, Mode::None);
    assert_eq!(play.run(1.0).way_to("won").unwrap(), expected);
    for command in expected {
        let visit = command.rsplit(" the ").next().and_then(|object| play.room_of_thing(object));
        if let Some(room) = visit.filter(|room| *room != play.room_of("pat")) {
            play.command(&format!("go to {room}"));
        }
        play.command(command).run(6.0);
    }
    assert!(play.run(40.0).drama.has_ended(), "the way does not lead there");
}

impl Play {
    fn room_of_thing(&self, id: &str) -> Option<String> {
        self.drama.overview().things.into_iter().find(|thing| thing.id == id)?.room
    }
}

#[test]
fn clutter_does_not_hide_a_way() {
    let mut play = case("clutter", Mode::None);
    let expected = ["open the tin", "take the key", "unlock the oak door", "take the cup"];
    assert_eq!(play.run(1.0).way_to("won").unwrap(), expected);
    assert!(play.drama.why("won").unwrap().text.contains("3. unlock the oak door"));
}

#[test]
fn a_counter_is_raised_as_often_as_it_must_be() {
    assert_way(
        r#""pump": (steps: ["wait(1)", "level += 2"]), "drain": (steps: ["wait(1)", "level -= 1"])"#,
        "",
        r#"variables: {"level": 0}, plot: {"won": (when: "level >= 5", ending: true)}"#,
        &["pump", "pump", "pump"],
    );
}

#[test]
fn an_effect_is_traced_through_a_signal_a_rule_and_another_character() {
    assert_way(
        r#""ring": (takes: {"object": "thing"}, refuse: {"object != bell": "No."}, steps: ["walk_to(object)", "raise(rung)"])"#,
        r#""ann": (starts: "east")"#,
        r#"things: {"bell": (starts: "middle"), "rock": (starts: "west")}, signals: ["rung"], variables: {"served": false},
        operators: {"serve": (steps: ["walk_to(pat)", "served = true"])},
        rules: {"answer": (on: "rung", then: "direct(ann, serve)")},
        plot: {"won": (when: "served", ending: true)}"#,
        &["ring the bell"],
    );
}

#[test]
fn a_condition_that_counts_in_a_loop_is_met_one_thing_at_a_time() {
    assert_way(
        r#""light": (takes: {"object": "lamp"}, refuse: {"object.lit": "It is."}, steps: ["walk_to(object)", "object.lit = true"])"#,
        "",
        r#"kinds: {"lamp": (like: "thing", properties: {"lit": false})},
        things: {"candle": (like: "lamp", starts: "west"), "torch": (like: "lamp", starts: "east")},
        plot: {"won": (when: "let count = 0; for each in lamp { if each.lit { count += 1; } } count >= 2", ending: true)}"#,
        &["light the candle", "light the torch"],
    );
}

#[test]
fn a_dial_is_turned_right_round() {
    assert_way(
        r#""twist": (steps: ["wait(1)", "dial = (dial + 1) % 4"])"#,
        "",
        r#"variables: {"dial": 2}, plot: {"won": (when: "dial == 1", ending: true)}"#,
        &["twist", "twist", "twist"],
    );
}

#[test]
fn a_dark_room_is_lit_before_anything_is_taken_from_it() {
    assert_way(
        r#""strike": (refuse: {"holder(flint) != me": "With what?"}, steps: ["wait(1)", "east.light = 1"])"#,
        "",
        r#"things: {"flint": (starts: "middle"), "cup": (starts: "east")}, rules: {"dusk": (on: "start", then: "east.light = 0")},
        plot: {"won": (when: "holder(cup) == player", ending: true)}"#,
        &["take the flint", "strike", "take the cup"],
    );
}

#[test]
fn a_way_does_not_use_up_what_a_later_point_needs() {
    let story = puzzle(
        r#""burn": (takes: {"object": "thing"}, refuse: {"holder(object) != me": "No."}, steps: ["wait(1)", "remove(object); warm = true"])"#,
        "",
        r#"things: {"will": (starts: "west"), "log": (starts: "east")}, variables: {"warm": false},
        plot: {"fire": (when: "warm"), "won": (after: "fire", when: "holder(will) == player", ending: true)}"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::None).run(1.0).way_to("fire").unwrap(), ["take the log", "burn the log"]);
}

#[test]
fn a_way_takes_the_sting_out_of_a_point_to_avoid_first() {
    assert_way(
        r#""prop": (steps: ["wait(1)", "propped = true"])"#,
        "",
        r#"variables: {"propped": false}, things: {"cup": (starts: "east")},
        plot: {
            "fall": (aim: "avoid", when: ["at(player, middle)", "!propped"], unaided: "!propped", excludes: "won"),
            "won": (when: "holder(cup) == player", ending: true),
        }"#,
        &["prop", "take the cup"],
    );
}

#[test]
fn no_way_is_claimed_where_there_is_none() {
    let story = puzzle("", "", r#"variables: {"magic": false}, plot: {"won": (when: "magic", ending: true)}"#);
    let mut play = Play::new(&story, 1, Mode::Predictive);
    assert_eq!(play.run(5.0).way_to("won"), None);
    assert!(play.drama.why("won").unwrap().text.contains("No way to it has been found"));
}

#[test]
fn the_one_pair_that_works_is_found_among_thousands() {
    let shard = |index: usize| format!(r#""shard{index}": (like: "shard", starts: "west", set: {{"edge": {index}}})"#);
    let shards = (1..=60).map(shard).collect::<Vec<_>>().join(", ");
    assert_way(
        r#""fit": (words: ["fit OBJECT to OTHER"], takes: {"object": "shard", "other": "shard"},
            steps: ["wait(1)", "if object.edge * 100 + other.edge == 5758 { is_whole = true }"])"#,
        "",
        &format!(
            r#"kinds: {{"shard": (like: "thing", properties: {{"edge": 0}})}}, things: {{{shards}}},
            variables: {{"is_whole": false}}, plot: {{"won": (when: "is_whole", ending: true)}}"#
        ),
        &["fit the shard57 to the shard58"],
    );
}

#[test]
fn a_search_that_a_quick_player_has_overtaken_does_not_bring_back_the_deeds_that_they_did() {
    let bells = ["one", "two", "three", "four", "five", "six"];
    let things = bells.map(|bell| format!(r#""{bell}": (like: "bell", starts: "west")"#)).join(", ");
    let all_rung = bells.map(|bell| format!("{bell}.rung")).join(" && ");
    let story = puzzle(
        r#""ring": (takes: {"object": "bell"}, steps: ["wait(0.2)", "object.rung = true"])"#,
        "",
        &format!(
            r#"kinds: {{"bell": (like: "thing", properties: {{"rung": false}})}}, things: {{{things}}},
            plot: {{"peal": (when: "{all_rung}", within: "9m")}}"#
        ),
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    play.run(3.0);
    for (rung, bell) in bells[..5].iter().enumerate() {
        play.command(&format!("ring {bell}"));
        let hinted_at: Vec<_> = play.drama.candidates().into_iter().flat_map(|hint| hint.about).collect();
        assert!(
            !hinted_at.is_empty() && bells[..=rung].iter().all(|rung| !hinted_at.iter().any(|it| it == rung)),
            "{hinted_at:?}"
        );
    }
}

#[test]
fn why_does_not_wait_for_the_director_to_check_a_way_that_a_command_has_spoilt() {
    let story = puzzle(
        r#""stow": (takes: {"object": "thing"}, then: "drop(object)")"#,
        "",
        r#"things: {"cup": (held_by: "pat")}, plot: {"served": (when: "holder(cup) == player && at(player, east)", within: "9m")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    assert_eq!(play.run(3.0).way_to("served").unwrap(), ["go to the east"]);
    assert_eq!(play.begin("stow the cup").way_to("served").unwrap(), ["take the cup", "go to the east"]);
}
