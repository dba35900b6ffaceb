//! Live play and forecasts agree on real stories with a player.
//!
//! The same stand-ins play from the same moments at both levels of detail, so any difference comes of the detail alone.

use std::sync::Arc;

use callboard_director::{Groundwork, PlayerModel, Policy, RehearsalRoom, Snapshot, Stage};
use callboard_engine::Detail;
use callboard_model::{Mode, Story, Ticks};

use crate::support::{Play, story};

const FUTURES: usize = 48;
const SPAN: Ticks = Ticks::from_seconds(120);

/// For each plot point, the share of futures in which it has been reached by their end.
fn shares_reached(story: &Story, snapshot: &Snapshot, detail: Detail) -> Vec<f64> {
    let (mut room, mut shares) = (RehearsalRoom::new(&Groundwork::of(story)), vec![0.0; story.plot.len()]);
    for number in 0..FUTURES {
        room.begin(story, snapshot, number, std::iter::empty());
        let mut rollout = room.resume(story, &snapshot.players);
        rollout.world.detail = detail;
        while rollout.world.state.now < snapshot.state.now + SPAN && rollout.world.state.ending.is_none() {
            rollout.step(&Policy::NONE);
            rollout.world.workspace.events.clear();
        }
        for (share, point) in shares.iter_mut().zip(rollout.world.state.points.iter()) {
            *share += f64::from(u8::from(point.reached.is_some())) / FUTURES as f64;
        }
    }
    shares
}

#[test]
fn each_plot_point_is_reached_about_as_often_in_a_forecast_as_live() {
    for file in ["haunt-scene", "haunt", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stories/two_roads.ron")] {
        let story = Arc::new(Story::clone(callboard::load(file).unwrap().compiled()));
        let (mut stage, mut differences) = (Stage::new(story.clone(), 1, Mode::Timer), Vec::new());
        for seconds in [2, 150] {
            (0..seconds * 10).for_each(|_| stage.tick());
            let players = story.players.iter().map(|&who| PlayerModel::new(&story, who));
            let mut snapshot = Snapshot { state: stage.scene().state.clone(), players: players.collect() };
            snapshot.players.iter_mut().for_each(|player| player.last_busy = snapshot.state.now);
            let [live, forecast] = [Detail::Live, Detail::Forecast].map(|it| shares_reached(&story, &snapshot, it));
            let in_doubt =
                live.into_iter().zip(forecast).filter(|(live, forecast)| (0.1..1.9).contains(&(live + forecast)));
            differences.extend(in_doubt.map(|(live, forecast)| forecast - live));
        }
        // Chance alone gives a share of 48 futures a standard error of up to 0.07, and a difference of two, 0.1.
        let mean = differences.iter().map(|it| it.abs()).sum::<f64>() / differences.len() as f64;
        assert!(mean < 0.1 && differences.iter().all(|it| it.abs() < 0.25), "{file}: {differences:.2?}");
    }
}

/// The first forecast of each point of a story in which nothing is directed.
fn first_risks(sections: &str, seed: u64) -> impl Fn(&str) -> f64 + use<> {
    let mut play = Play::new(&story(sections), seed, Mode::Shadow);
    play.run(15.0);
    move |point| play.first("forecast", "point", point).unwrap()["risk"].as_f64().unwrap()
}

#[test]
fn a_run_of_short_waits_takes_as_long_in_a_forecast_as_it_does_live() {
    for (pause, times) in [(1.2, 35), (1.4, 30), (1.6, 25)] {
        let (steps, whole) = (vec![format!(r#""wait({pause})""#); times].join(", "), pause * times as f64);
        let (soon, late) = (whole - 8.0, whole + 8.0);
        let risk = first_risks(
            &format!(
                r#"variables: {{"is_done": false}},
                characters: {{"ann": (starts: "west", mind: (steps: [{steps}, "is_done = true", "wait(600)"]))}},
                plot: {{"soon": (when: "is_done", within: {soon}), "late": (when: "is_done", within: {late})}}"#
            ),
            1,
        );
        assert!(risk("soon") > 0.8 && risk("late") < 0.2, "{pause}: {} and {}", risk("soon"), risk("late"));
    }
}

#[test]
fn chance_in_a_precondition_is_drawn_as_often_in_a_forecast_as_it_is_live() {
    let risks = (1..=10)
        .map(|seed| first_risks(r#"plot: {"p": (when: ["now() > 20", "chance(0.001)"], within: 90)}"#, seed)("p"));
    let (forecast, truth) = (risks.sum::<f64>() / 10.0, 0.999_f64.powi(700));
    assert!((forecast - truth).abs() < 0.1, "{forecast} against {truth}");
}

#[test]
fn a_rule_keeps_a_beat_that_is_no_whole_number_of_seconds_both_live_and_in_a_forecast() {
    for (period, beats) in [(1.1, 27), (1.5, 20), (7.5, 4)] {
        let sections = format!(
            r#"variables: {{"beats": 0}}, rules: {{"beat": (every: {period}, then: "beats += 1")}},
            plot: {{"soon": (when: "beats == {beats}", within: 27), "late": (when: "beats == {beats}", within: 33)}}"#
        );
        assert_eq!(Play::of(&sections).run(40.0).time_of("plot_point", "id", "late"), Some(30.0), "{period}");
        let risk = first_risks(&sections, 1);
        assert_eq!((risk("soon"), risk("late")), (1.0, 0.0), "{period}");
    }
}

#[test]
fn a_rule_sees_once_what_was_just_done_whichever_tick_it_ended_in() {
    for tenths in 10..=20 {
        let sections = format!(
            r#"variables: {{"heard": 0}}, actions: {{"ring": (lasts: {})}},
            characters: {{"ann": (starts: "west", mind: (steps: ["wait(20)", "ring", "idle"]))}},
            rules: {{"hear": (while: "just_did(ann, ring)", then: "heard += 1")}},
            plot: {{"once": (when: "heard == 1", not_before: 30, within: 40)}}"#,
            f64::from(tenths) / 10.0
        );
        assert_eq!(Play::of(&sections).run(41.0).each("plot_point", "id"), ["once"], "{tenths}");
        assert_eq!(first_risks(&sections, 1)("once"), 0.0, "{tenths}");
    }
}

#[test]
fn a_chain_of_short_scenes_takes_as_long_in_a_forecast_as_it_does_live() {
    let scene = |it: usize| format!(r#""p{it}": (after: "p{}", then: "direct(ann, bow)"),"#, it - 1);
    let sections = format!(
        r#"actions: {{"bow": (lasts: 1.5)}}, characters: {{"ann": (starts: "west")}},
        plot: {{"p0": (not_before: 20), {}
            "soon": (when: "reached(p20)", within: 43), "late": (when: "reached(p20)", within: 58)}}"#,
        (1..=20).map(scene).collect::<String>()
    );
    assert!((45.0..55.0).contains(&Play::of(&sections).run(60.0).time_of("plot_point", "id", "late").unwrap()));
    let risk = first_risks(&sections, 1);
    assert!(risk("soon") > 0.8 && risk("late") < 0.2, "{} and {}", risk("soon"), risk("late"));
}

#[test]
fn a_walk_to_where_one_stands_takes_no_time_in_a_forecast() {
    let story = callboard::compile(
        r#"Story(format: 1, world: "inn", variables: {"logs": 0}, actions: {"stoke": (lasts: 2, then: "logs += 1")},
        characters: {"ann": (starts: "parlor", mind: (steps: ["walk_to(fire)", "stoke"]))},
        plot: {"blaze": (when: "logs >= 50", within: "2m")})"#,
    );
    let mut play = Play::new(&story.unwrap(), 1, Mode::None);
    assert_eq!(play.run(20.0).drama.forecast()[0].risk, 0.0);
    assert_eq!(play.run(99.0).each("plot_point", "id"), ["blaze"]);
}
