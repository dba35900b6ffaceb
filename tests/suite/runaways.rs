//! A tick's work has a limit. What passes it is named in a `fault` and stopped, and the rest of the story goes on.

use callboard::Mode;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Play, compile};

const NESTED: &str = "for a in thing { for b in thing { for c in thing { BODY } } }";

/// A story of 400 things, in which a harmless loop counts the rooms once a second.
fn crowded(sections: &str, rules: &str, body: &str) -> Play {
    let things: String = (0..400).map(|number| format!(r#""t{number}": (starts: "offstage"),"#)).collect();
    let text = format!(
        r#"things: {{{things}}}, variables: {{"n": 0, "rooms_counted": 0, "chosen": 0}}, {sections}
        rules: {{{rules} "count": (every: 1, then: "for one in room {{ rooms_counted += 1 }}")}}"#
    );
    Play::of(&text.replace("LOOPS", &NESTED.replace("BODY", body)))
}

fn assert_only_the_loop_was_stopped(mut play: Play) -> Play {
    let faults = play.run(6.0).each("fault", "message");
    assert!(matches!(faults[..], [fault] if fault.starts_with("the loop at story:")), "{faults:?}");
    assert_eq!(play.variable("rooms_counted"), 18);
    play
}

#[test]
fn an_operator_that_doubles_forty_times_is_named_and_stopped() {
    let mut play = Play::new(&compile(include_str!("../cases/growth/op_doubling.ron")), 1, Mode::Predictive);
    play.command("go to clerk").run(10.0);
    assert_eq!(
        play.each("fault", "message"),
        ["the operator `o40` does more work than one tick allows, and was stopped"]
    );
    assert!(play.first("say", "line", "advice").is_some(), "the clerk still takes her cue");
}

#[test]
fn nested_loops_in_an_effect_are_stopped() {
    assert_only_the_loop_was_stopped(crowded("", r#""heavy": (every: 1, then: "LOOPS"),"#, "n += 1"));
}

#[test]
fn nested_loops_cannot_fill_the_memory_with_triggers() {
    let cast = r#"characters: {"ann": (starts: "west")}, facts: {"news": ""},"#;
    let mut play = crowded(cast, r#""heavy": (every: 1, then: "LOOPS"),"#, "forget(ann, news); learn(ann, news)");
    let events = play.drama.step(callboard::Seconds(1.0)).unwrap();
    assert!(events.len() < 500_000, "{}", events.len());
    assert!(events.iter().any(|event| matches!(event.kind, callboard::EventKind::Fault { .. })));
}

#[test]
fn a_condition_that_runs_away_is_stopped_and_never_holds() {
    let condition = r#""let all = true; LOOPS all""#;
    for (sections, rules) in [
        (format!(r#"plot: {{"p": (when: {condition}, then: "n = 1")}},"#), String::new()),
        (String::new(), format!(r#""heavy": (while: {condition}, then: "n = 1"),"#)),
        (
            format!(r#"characters: {{"ann": (starts: "west", mind: [(when: {condition}, then: "n = 1")])}},"#),
            String::new(),
        ),
    ] {
        let play = assert_only_the_loop_was_stopped(crowded(&sections, &rules, "all = all && a != c"));
        assert_eq!(play.variable("n"), 0, "{sections}{rules}");
    }
}

#[test]
fn what_was_stopped_stays_stopped_in_a_save() {
    let mut play = assert_only_the_loop_was_stopped(crowded("", r#""heavy": (every: 1, then: "LOOPS"),"#, "n += 1"));
    let (save, before) = (play.drama.save(), play.variable("n"));
    play.drama.load(&save).unwrap();
    assert_eq!((play.run(3.0).all("fault").len(), play.variable("n")), (1, before));
}

/// A condition of about 15,000 terms, so that each candidate that it is asked of counts over 200 units.
fn long_condition(candidate: &str) -> String {
    vec![format!("distance({candidate}, west) < -1"); 3_000].join(" || ")
}

#[test]
fn a_pick_that_does_too_much_is_named_and_finds_nothing() {
    let cast: String = (0..300).map(|number| format!(r#""c{number}": (like: "chooser", starts: "west"),"#)).collect();
    let sections = format!(
        r#"characters: {{{cast}}}, kinds: {{"chooser": (like: "character", mind: [
            (picks: {{"prize": (kind: "thing", when: "n == 1 || n == 2 && ({})")}}, steps: "wait(1)", finally: "chosen += 1"),
        ])}},"#,
        long_condition("prize")
    );
    let mut play = crowded(&sections, "", "");
    let faults = play.run(2.0).each("fault", "message");
    assert!(matches!(faults[..], [fault] if fault.starts_with("the pick `prize` at story:")), "{faults:?}");
    play.drama.set("n", 1).unwrap();
    assert_eq!((play.run(4.0).variable("chosen"), play.variable("rooms_counted")), (0.into(), 18.into()));
}

#[test]
fn casting_that_does_too_much_is_named_and_the_other_points_go_on() {
    let things: String = (0..300).map(|number| format!(r#""t{number}": (starts: "offstage"),"#)).collect();
    let mut play = Play::of(&format!(
        r#"things: {{{things}}}, variables: {{"n": 0}}, plot: {{
            "pairing": (roles: {{"one": (kind: "thing"), "other": (kind: "thing")}},
                when: "n == 1 || n == 2 && (one == other || {})"),
            "later": (roles: {{"any": (kind: "thing")}}, when: "n == 1 && !present(any)")}}"#,
        long_condition("one")
    ));
    assert_eq!(
        play.run(1.0).each("fault", "message"),
        ["casting the plot point `pairing` does more work than one tick allows, and was stopped"]
    );
    play.drama.set("n", 1).unwrap();
    assert_eq!(play.run(1.0).each("plot_point", "id"), ["later"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_order_is_carried_out_in_full_or_fails_with_a_fault(calls in 2..5_u32, depth in 1..24_u32) {
        let level = |n: u32| format!(r#""o{}": (steps: [{}]),"#, n + 1, format!(r#""o{n}","#).repeat(calls as usize));
        let levels: String = (0..depth).map(level).collect();
        let mut play = Play::of(&format!(
            r#"variables: {{"n": 0}}, characters: {{"ann": (starts: "west")}}, operators: {{"o0": (then: "n += 1"), {levels}}}"#
        ));
        play.direct("ann", &format!("o{depth}"), false).run(1.0);
        let total = u64::from(calls).pow(depth) as f64;
        let is_whole = play.variable("n").as_f64() == Some(total);
        prop_assert!(is_whole || total > 200_000.0);
        prop_assert_eq!(play.all("direction_done").len(), usize::from(is_whole));
        prop_assert_eq!([play.all("fault").len(), play.all("direction_failed").len()], [usize::from(!is_whole); 2]);
    }
}

#[test]
fn a_fault_names_the_file_and_not_the_folder_that_it_is_kept_in() {
    let folder = tempfile::tempdir().unwrap();
    let things: String = (0..400).map(|number| format!(r#""t{number}": (starts: "offstage"),"#)).collect();
    let (house, path, loops) = (crate::support::HOUSE, folder.path().join("own.ron"), NESTED.replace("BODY", "n += 1"));
    let sections =
        format!(r#"things: {{{things}}}, variables: {{"n": 0}}, rules: {{"r": (every: 1, then: "{loops}")}}"#);
    std::fs::write(&path, format!("Story(format: 1, {house} {sections})")).unwrap();
    let mut play = Play::new(&callboard::load(&path).unwrap(), 1, Mode::None);
    let faults = play.run(3.0).each("fault", "message");
    assert!(faults[0].starts_with("the loop at own.ron:"), "{faults:?}");
}
