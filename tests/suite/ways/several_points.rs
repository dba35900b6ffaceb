//! Which of several open points a player is led toward.

use callboard::Mode;

use super::puzzle;
use crate::support::{Play, callboard};

const CUP_AND_BOWL: &str = r#"things: {"cup": (starts: "east"), "bowl": (starts: "middle")}"#;

fn playing(verbs: &str, sections: &str) -> Play {
    Play::new(&puzzle(verbs, "", sections), 1, Mode::Predictive)
}

#[test]
fn a_long_walk_after_one_hint_is_not_rewarded_with_a_hint_for_another_point() {
    let sections = format!(
        r#"{CUP_AND_BOWL}, rules: {{"limp": (on: "start", then: "pat.speed = 0.25")}},
        plot: {{"first": (when: "holder(cup) == player", within: "5m"), "second": (when: "holder(bowl) == player", within: "5m")}}"#
    );
    let mut play = playing("", &sections);
    let hinted = play.until(200.0, |play| !play.hints().is_empty()).now();
    assert_eq!(play.each("direction", "point"), ["first"]);
    play.command("go to the east");
    assert!(play.now() > hinted + 45.0);
    assert!(play.run(20.0).each("direction", "point").iter().all(|&point| point == "first"));
}

#[test]
fn a_point_that_can_still_be_in_time_is_hinted_at_before_one_that_is_overdue() {
    let sections = format!(
        r#"{CUP_AND_BOWL}, plot: {{"late": (when: "holder(bowl) == player", within: 5), "won": (when: "holder(cup) == player", within: "3m")}}"#
    );
    let mut play = playing("", &sections);
    let points = play.run(140.0).each("direction", "point");
    let since: Vec<_> = points.into_iter().skip_while(|&point| point == "late").collect();
    assert!(since.len() >= 2 && since.iter().all(|&point| point == "won"), "{since:?}");
}

#[test]
fn the_director_turns_from_an_ending_whose_way_has_gone_though_it_is_not_known_to_be_lost() {
    let verbs = r#""buy": (refuse: {"coins < 1": "No money."}, steps: ["wait(1)", "coins -= 1; has_ticket = true"]),
        "queue": (steps: ["wait(1)", "has_queued = true"]), "gamble": (steps: ["wait(1)", "coins -= 1"])"#;
    let sections = format!(
        r#"{CUP_AND_BOWL}, variables: {{"coins": 1, "has_ticket": false, "has_queued": false}},
        plot: {{"sailed": (when: ["has_queued", "has_ticket"], within: "4m", ending: true),
            "stayed": (when: "holder(cup) == player", within: "4m", ending: true)}}"#
    );
    let mut play = playing(verbs, &sections);
    play.run(5.0).command("queue").command("gamble").run(200.0);
    assert!(play.all("ending_lost").is_empty());
    assert_eq!(play.each("direction", "point").last(), Some(&"stayed"));
}

#[test]
fn a_late_player_who_has_just_done_a_deed_is_told_where_to_go_before_being_made_to() {
    let sections = r#"things: {"cup": (starts: "middle")},
        plot: {"won": (when: ["holder(cup) == player", "at(player, east)"], within: 5, ending: true)}"#;
    let mut play = playing("", sections);
    let so_far = play.run(400.0).command("go to the middle").command("take the cup").all("direction").len();
    play.until(100.0, |play| play.all("direction").len() > so_far);
    assert_eq!(play.all("direction")[so_far]["forced"], false);
}

#[test]
fn hint_passes_over_a_point_that_the_plot_has_gone_on_without() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("story.ron");
    let story = format!(
        r#"Story(format: 1, {} include: "std:player", characters: {{"pat": (player: true, starts: "west")}}, plot: {{
            "by_sea": (when: "at(player, east)", hint: "Try the sea."), "by_land": (when: "at(player, middle)"),
            "home": (after_any: ["by_sea", "by_land"], when: "at(player, west)", hint: "Go home.", ending: true)}})"#,
        crate::support::HOUSE
    );
    std::fs::write(&file, story).unwrap();
    let said = callboard(&["play", file.to_str().unwrap(), "--plain"], "go to the middle\nhint\n");
    assert!(said.contains("Go home.") && !said.contains("Try the sea."), "{said}");
}

#[test]
fn hints_begin_sooner_when_other_points_fall_due_at_the_same_time() {
    let first_hint = |second_within: &str| {
        let sections = format!(
            r#"{CUP_AND_BOWL}, plot: {{"first": (when: "holder(cup) == player", within: "5m"),
                "second": (when: "holder(bowl) == player", within: "{second_within}")}}"#
        );
        playing("", &sections).until(300.0, |play| !play.hints().is_empty()).now()
    };
    assert!(first_hint("5m") < first_hint("20m") - 30.0);
}

#[test]
fn a_point_that_has_no_hints_keeps_no_other_waiting() {
    let story = crate::support::story(&format!(
        r#"include: "std:player", characters: {{"pat": (player: true, starts: "west")}}, {CUP_AND_BOWL},
        verbs: {{"take": (takes: {{"object": "thing"}}, steps: ["walk_to(object)", "give(object, me)"])}},
        plot: {{"first": (when: "holder(cup) == player", within: 100), "second": (when: "holder(bowl) == player", within: 110)}},
        directions: {{"hunger": (helps: "holder(bowl) == player", intrusiveness: 0.1, then: "entice(player, bowl, `You are hungry.`)")}}"#
    ));
    assert!(!Play::new(&story, 1, Mode::Predictive).run(40.0).hints().is_empty());
}

#[test]
fn a_deed_that_has_been_begun_is_on_no_way_whatever_search_was_under_way() {
    let verbs =
        r#""ring": (steps: "has_rung = true"), "sweep": (steps: ["walk_to(east)", "wait(30)", "is_swept = true"])"#;
    let sections = format!(
        r#"{CUP_AND_BOWL}, variables: {{"has_rung": false, "is_swept": false}}, plot: {{
            "first": (when: ["has_rung", "holder(cup) == player", "is_swept"], within: "5m"),
            "second": (when: ["holder(bowl) == player", "is_swept", "has_rung"], within: "5m")}}"#
    );
    let story = puzzle(verbs, "", &sections);
    for delay in 1..60 {
        let mut play = Play::new(&story, 1, Mode::Timer);
        play.run(f64::from(delay) / 10.0).begin("ring");
        for _ in 0..20 {
            let scene = play.run(0.1).drama.scene();
            let mut commands =
                scene.state.ways.iter().flat_map(|way| way.steps()).filter_map(|step| step.deed.command());
            assert!(commands.all(|command| scene.story.language.verbs[command.verb].id != "ring"), "{delay}");
        }
    }
}

#[test]
fn a_player_is_not_kept_waiting_for_hints_while_another_player_is_led() {
    let points_hinted_at = |second_player: &str| {
        let sections = format!(
            r#"{CUP_AND_BOWL}, plot: {{"first": (when: "holder(cup) == pat", within: 110),
                "second": (when: "holder(bowl) == {second_player}", within: 120)}}"#
        );
        let story = puzzle("", r#""sam": (player: true, starts: "west")"#, &sections);
        let mut play = Play::new(&story, 1, Mode::Predictive);
        let points: std::collections::BTreeSet<_> = play.run(40.0).each("direction", "point").into_iter().collect();
        points.len()
    };
    assert_eq!((points_hinted_at("pat"), points_hinted_at("sam")), (1, 2));
}
