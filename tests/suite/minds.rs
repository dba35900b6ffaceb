//! Reasoners, orders, and the needs of the standard library's people.

use callboard::Mode;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{Play, compile, story};

/// Ann, who lives by this mind. `note(n)` appends a digit to the variable `log`.
fn ann(mind: &str) -> Play {
    Play::of(&format!(
        r#"include: "std:people", variables: {{"log": 0, "flag": false}},
        operators: {{"note": (takes: {{"digit": "number"}}, then: "log = log * 10 + digit")}},
        lines: {{"speech": (text: "A long speech.", lasts: 5), "aside": (text: "Hm.", lasts: 1)}},
        characters: {{"ann": (starts: "west", mind: {mind})}}"#
    ))
}

#[test]
fn each_reasoner_runs_its_branches_as_documented() {
    for (body, log) in [
        (r#"steps: ["note(1)", (when: "flag", steps: "note(2)"), "note(3)"]"#, 139),
        (r#"steps: ["note(1)", "fail", "note(3)"]"#, 1),
        (r#"first: [(when: "flag", steps: "note(1)"), "note(2)", "note(3)"]"#, 29),
        (r#"first: [(when: "flag", steps: "note(1)")]"#, 0),
        (r#"choose: [(weight: 0, force: 9, steps: "note(1)"), (force: 1, steps: "note(2)"), "note(3)"]"#, 29),
        (r#"parallel: [(steps: ["wait(2)", "note(1)"]), "note(2)"]"#, 219),
        (r#"parallel: [(steps: ["wait(2)", "note(1)"]), "fail"]"#, 0),
        (r#"steps: ["wait(1)", "note(1)"], alongside: [(steps: ["note(2)", "wait(5)", "note(3)"])]"#, 219),
        (r#"steps: "idle", timeout: 2, finally: "log = 4""#, 4),
        (r#"steps: "idle", lasts: 2, begin: "log = 4""#, 49),
        (r#"steps: "idle", while: "now() < 2""#, 0),
        (r#"steps: "idle", until: "now() > 2""#, 9),
    ] {
        let mut play = ann(&format!(r#"[(once: true, steps: [({body}), "note(9)"])]"#));
        assert_eq!(play.run(9.0).variable("log"), log, "{body}");
    }
}

#[test]
fn a_cycle_remembers_its_place_and_an_effect_runs_once_a_tick() {
    assert_eq!(ann(r#"(cycle: ["note(1)", "note(2)", "note(3)"])"#).run(4.5).variable("log"), 12312);
}

#[test]
fn a_change_of_mind_waits_for_the_end_of_a_line_unless_it_is_urgent() {
    for (urgent, starts, was_cut) in [(false, 5.1, false), (true, 2.1, true)] {
        let mut play =
            ann(&format!(r#"["say(speech)", (when: "flag", force: 1, urgent: {urgent}, steps: "say(aside)")]"#));
        play.run(2.0).set("flag", true).run(4.0);
        assert_eq!(play.time_of("say", "line", "aside"), Some(starts));
        assert_eq!(play.all("say_end")[0]["interrupted"], was_cut);
    }
}

#[test]
fn an_order_may_enter_the_hierarchy_at_any_level() {
    let mut play = Play::of(
        r#"include: "std:people", lines: {"password": "Swordfish."},
        characters: {"ann": (starts: "west"), "bea": (starts: "east")}"#,
    );
    for order in ["go_to(east)", "turn_to(bea)", "say_line(password)"] {
        play.direct("ann", order, false);
    }
    play.run(30.0);
    assert_eq!(play.each("direction_done", "order"), ["go_to", "turn_to", "say_line"]);
    let (ann, bea) = (play.character("ann"), play.character("bea"));
    assert!((ann.facing - libm::atan2(bea.y - ann.y, bea.x - ann.x)).abs() < 0.2);
    play.direct("ann", "go_to(west)", false).run(20.0).direct("ann", "be_social", false).run(90.0);
    assert_eq!(play.each("say", "line"), ["password", "pleasantry", "agreement"]);
    assert_eq!(play.each("say", "who"), ["ann", "ann", "bea"]);
}

#[test]
fn an_order_that_cannot_be_done_reports_failure() {
    let mut play = Play::of(
        r#"include: "std:people", characters: {"ann": (starts: "west")}, rules: {"lock": (on: "start", then: "east_door.locked = true")}"#,
    );
    play.direct("ann", "go_to(east)", false).run(0.5);
    assert_eq!(play.each("direction_failed", "why"), ["the east door is locked"]);
    for _ in 0..6 {
        play.direct("ann", "pause(9)", false);
    }
    assert_eq!(play.run(0.1).each("direction_failed", "why")[1..], ["too many orders are waiting"; 2]);
}

/// A guest and a barman at the inn.
fn at_the_inn(guest: &str) -> Play {
    let text = format!(
        r#"Story(format: 1, world: "inn", characters: {{
            "guest": (like: "person", {guest}), "barman": (like: "server", starts: "lobby", set: {{"clothing": 1}}),
        }})"#
    );
    Play::new(&compile(&text), 1, Mode::None)
}

#[test]
fn a_cold_guest_goes_to_the_fire_and_warms_up() {
    let mut play = at_the_inn(r#"starts: "hall", set: {"warmth": 0.2, "clothing": 0.6}"#);
    play.until(90.0, |play| play.character("guest").doing.contains("at the fire"));
    assert_eq!(play.room_of("guest"), "parlor");
    assert!(play.run(80.0).character("guest").drives["warmth"] > 0.6);
}

#[test]
fn a_thirsty_guest_asks_and_is_served() {
    let mut play = at_the_inn(r#"starts: "lobby", set: {"thirst": 0.9}"#);
    play.until(120.0, |play| play.character("guest").drives["thirst"] < 0.1);
    assert_eq!(play.each("action", "id"), ["pour", "hand_over_drink", "drink"]);
    assert_eq!(play.each("action", "who"), ["barman", "barman", "guest"]);
}

#[test]
fn someone_who_is_pouring_finishes_first_unless_the_order_is_urgent() {
    for urgent in [false, true] {
        let mut play = at_the_inn(r#"starts: "lobby", set: {"thirst": 0.9}"#);
        play.until(60.0, |play| play.first("action", "id", "pour").is_some()).run(1.0);
        let ordered = play.now();
        play.direct("barman", "say_line(greeting)", urgent).run(40.0);
        let (pour_end, spoke) = (play.all("action_end")[0], play.time_of("say", "line", "greeting").unwrap());
        assert_eq!(pour_end["interrupted"], urgent);
        assert!(
            if urgent { spoke - ordered < 0.2 } else { spoke - ordered > 4.0 },
            "spoke at {spoke}, ordered at {ordered}"
        );
        assert!(play.first("action", "id", "drink").is_some(), "the guest is served in the end");
    }
}

#[test]
fn two_equal_needs_are_both_met() {
    let mut play = at_the_inn(r#"starts: "lobby", set: {"thirst": 0.75, "hunger": 0.9}"#);
    let guest = play.run(200.0).character("guest");
    assert!(guest.drives["thirst"] < 0.4 && guest.drives["hunger"] < 0.4, "{:?}", guest.drives);
}

#[test]
fn the_drives_are_coupled_as_the_paper_says() {
    let after_a_while = |drive: &str, room: &str, set: &str, mind: &str| {
        let mut play = at_the_inn(&format!(r#"starts: "{room}", set: {{{set}}}, mind: (steps: [{mind}])"#));
        play.run(180.0).character("guest").drives[drive]
    };
    let (still, pacing) = (r#""idle""#, r#""walk_to(clock)", "walk_to(library_door)""#);
    let resting = |drive| after_a_while(drive, "hall", "", still);
    for drive in ["exertion", "warmth", "fatigue", "sleepiness", "hunger", "thirst"] {
        assert!(after_a_while(drive, "hall", "", pacing) > resting(drive), "exertion raises {drive}");
    }
    assert!(after_a_while("warmth", "hall", r#""clothing": 1"#, still) > resting("warmth"));
    assert!(after_a_while("warmth", "garden", "", still) < resting("warmth") - 0.2);
    assert!(after_a_while("fatigue", "garden", "", still) > resting("fatigue"), "the cold tires");
    assert!(
        after_a_while("fatigue", "hall", r#""strength": 1"#, pacing) < after_a_while("fatigue", "hall", "", pacing)
    );
}

#[test]
fn a_reserved_thing_is_used_by_one_at_a_time() {
    let mut play = Play::of(
        r#"kinds: {"stool": (like: "thing"), "sitter": (like: "character", mind: ["sit"])}, things: {"stool": (like: "stool", starts: "west")},
        variables: {"seated": 0, "most": 0, "turns": 0},
        operators: {"sit": (picks: {"seat": (kind: "stool", reserve: true)}, cooldown: 3, lasts: 2,
            begin: "seated += 1; turns += 1; most = max(most, seated)", finally: "seated -= 1")},
        characters: {"ann": (like: "sitter", starts: "west"), "bob": (like: "sitter", starts: "west")}"#,
    );
    assert_eq!(play.run(20.0).variable("most"), 1);
    assert!(play.variable("turns").as_i64() > Some(6));
}

#[test]
fn a_possessed_mind_shows_its_real_options_and_can_be_tipped_only_where_it_has_no_strong_preference() {
    let mut play = Play::of(
        r#"include: "std:people", variables: {"pushes": 0},
        characters: {
            "spirit": (player: true, held_by: "ann"),
            "ann": (starts: "middle", mind: [
                (thought: "Stay.", weight: 30, steps: "idle"),
                (thought: "Not now.", when: "false"),
                (thought: "East?", weight: "if now() > 1 { 10 } else { 0 }", steps: ["walk_to(east)", "idle"]),
                (thought: "West?", weight: 1, steps: "walk_to(west)"),
                (thought: "Never.", weight: 99, force: -1),
            ]),
        },
        verbs: {"foremost": (then: "tip(me, ann, 1)"), "second": (then: "tip(me, ann, 2)"), "third": (then: "tip(me, ann, 3)"), "fourth": (then: "tip(me, ann, 4)")},
        rules: {"unease": (on: "tipped", then: "pushes += 1; me.anxiety += 0.25")}"#,
    );
    let host = play.run(2.0).drama.player(None).unwrap().view().possessed.unwrap();
    let thoughts: Vec<_> = host.thoughts.iter().map(|it| (it.text.as_str(), it.running, it.can_tip)).collect();
    assert_eq!(
        thoughts,
        [("Stay.", true, false), ("East?", false, true), ("West?", false, false), ("Never.", false, false)]
    );
    play.command("foremost").command("third").command("fourth").run(10.0);
    assert_eq!((play.room_of("ann"), play.variable("pushes")), ("middle".into(), json!(0)));
    assert_eq!(play.all("tip").iter().map(|tip| tip["running"] == true).collect::<Vec<_>>(), [true, false, false]);
    play.command("second").run(10.0);
    assert_eq!((play.room_of("ann"), play.room_of("spirit")), ("east".into(), "east".into()));
    assert_eq!(play.drama.player(None).unwrap().view().possessed.unwrap().anxiety, 0.25);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whenever_it_is_interrupted_every_start_has_one_exit(orders in prop::collection::vec((0_u32..40, 0_usize..4, any::<bool>()), 1..10)) {
        let story = story(
            r#"include: "std:people", variables: {"open": 0, "over": false}, lines: {"words": "Some words."}, actions: {"toil": (lasts: 2)},
            operators: {
                "counted": (begin: "open += 1", finally: "open -= 1"),
                "busy": (like: "counted", steps: [
                    (like: "counted", parallel: ["say(words)", (like: "counted", steps: "toil")]),
                    (like: "counted", steps: "walk_to(middle)"),
                ]),
            },
            characters: {"ann": (starts: "west", mind: [(when: "!over", steps: "busy")])}"#,
        );
        let mut play = Play::new(&story, 1, Mode::None);
        for &(ticks, order, urgent) in &orders {
            play.run(f64::from(ticks) / 10.0).direct("ann", ["busy", "toil", "say_line(words)", "go_to(east)"][order], urgent);
        }
        play.set("over", true).run(120.0);
        prop_assert_eq!(play.variable("open"), json!(0));
        prop_assert_eq!(play.all("say").len(), play.all("say_end").len());
        prop_assert_eq!(play.all("action").len(), play.all("action_end").len());
        prop_assert_eq!(play.all("direction_done").len() + play.all("direction_failed").len(), orders.len());
    }
}
