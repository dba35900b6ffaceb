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

#[test]
fn loose_things_that_nothing_needs_do_not_cut_a_long_way_short() {
    const BOXES: usize = 14;
    let link = |it: usize| {
        let place = it.checked_sub(1).map_or(r#"starts: "east""#.into(), |last| format!(r#"held_by: "box_{last}""#));
        format!(
            r#""key_{it}": (like: "item", {place}),
            "box_{it}": (like: "container", starts: "west", set: {{"locked": true, "key": "key_{it}"}}),"#
        )
    };
    let litter = (0..200).map(|it| format!(r#""scrap_{it}": (like: "item", starts: "middle"),"#));
    let things: String = (0..BOXES).map(link).chain(litter).collect();
    let story = crate::support::story(&format!(
        r#"include: ["std:player", "std:things"], characters: {{"pat": (player: true, starts: "west")}}, things: {{{things}}},
        plot: {{"won": (when: "box_13.open", ending: true)}}"#
    ));
    let way = Play::new(&story, 1, Mode::None).way_to("won").unwrap();
    let expected = (0..BOXES).flat_map(|it| [format!("take the key {it}"), format!("open the box {it}")]);
    assert_eq!(way, expected.collect::<Vec<_>>());
}

#[test]
fn companions_are_only_told_to_go_however_much_else_they_could_be_told() {
    let vases: String = (0..40).map(|it| format!(r#""vase_{it}": (like: "item", starts: "west"),"#)).collect();
    let story = crate::support::story(&format!(
        r#"include: ["std:player", "std:things"], things: {{{vases}}},
        kinds: {{"helper": (like: "character", set: {{"obeys": "pat"}})}},
        characters: {{"pat": (player: true, starts: "west"), "ann": (like: "helper", starts: "west"), "bob": (like: "helper", starts: "west")}},
        plot: {{"won": (when: ["at(ann, middle)", "at(bob, east)"], ending: true)}}"#
    ));
    let way = Play::new(&story, 1, Mode::None).way_to("won").unwrap();
    assert!(way.len() == 2 && way.iter().all(|step| step.contains(", go to ")), "{way:?}");
}

#[test]
fn a_long_chain_of_trades_is_followed_and_why_says_how_much_of_it_is_not_shown() {
    const TRADES: usize = 18;
    let each = |entry: fn(usize) -> String| (0..TRADES).map(entry).collect::<String>();
    let tokens = each(|it| {
        let place = if it == 0 { r#"held_by: "pat""# } else { r#"starts: "offstage""# };
        format!(r#""token_{it}": (like: "item", {place}, set: {{"wanted_by": "ann"}}),"#)
    });
    let swaps = each(|it| {
        let next = format!("token_{}", it + 1);
        format!(
            r#""swap_{it}": (on: "giving", when: "holder(token_{it}) == ann && !present({next})", then: "give({next}, player)"),"#
        )
    });
    let story = crate::support::story(&format!(
        r#"include: ["std:player", "std:things"], things: {{{tokens} "token_{TRADES}": (like: "item", starts: "offstage")}},
        characters: {{"pat": (player: true, starts: "west"), "ann": (starts: "west")}}, rules: {{{swaps}}},
        plot: {{"won": (when: "holder(token_{TRADES}) == player", ending: true)}}"#
    ));
    let why = Play::new(&story, 1, Mode::Timer).run(20.0).drama.why("won").unwrap().text;
    assert!(why.contains("16. give the token 15 to Ann") && why.contains("Further commands: 2."), "{why}");
}

#[test]
fn each_of_many_locked_doors_is_opened_in_turn() {
    const DOORS: usize = 12;
    let each = |entry: &dyn Fn(usize) -> String| (0..DOORS).map(entry).collect::<String>();
    let mark = |first: char, it: usize| char::from(first as u8 + it as u8);
    let plan = each(&|it| format!(".{}.{}", mark('a', it), mark('A', it)));
    let legend = each(&|it| format!(r#""{}": "room_{it}", "{}": "door_{it}","#, mark('a', it), mark('A', it)));
    let rooms = each(&|it| format!(r#""room_{it}": (),"#));
    let doors = each(&|it| format!(r#""door_{it}": (set: {{"open": false, "locked": true, "key": "key_{it}"}}),"#));
    let things = each(&|it| {
        format!(
            r#""box_{it}": (like: "container", starts: "room_{it}"), "key_{it}": (like: "item", held_by: "box_{it}"),"#
        )
    });
    let story = crate::support::compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:things"], plan: "{plan}.z.", legend: {{{legend} "z": "end"}},
        rooms: {{{rooms} "end": ()}}, doors: {{{doors}}}, things: {{{things}}}, characters: {{"pat": (player: true, starts: "room_0")}},
        plot: {{"won": (when: "at(player, end)", ending: true)}})"#
    ));
    assert_eq!(Play::new(&story, 1, Mode::None).way_to("won").unwrap().len(), 3 * DOORS + 1);
}
