//! Plot points, casting and the director's modes.

use std::collections::BTreeSet;

use callboard::{Mode, PointStatus};
use serde_json::json;

use crate::support::{HOUSE, Play, compile, story};

/// A player in the west room, who has a minute to reach the east.
const ERRAND: &str = r#"
    include: ["std:player", "std:directions"],
    characters: {"you": (player: true, starts: "west")},
    plot: {"arrival": (when: "at(player, east)", within: "1m", ending: true)},
"#;

fn status(play: &Play, id: &str) -> PointStatus {
    play.drama.overview().plot.into_iter().find(|point| point.id == id).unwrap().status
}

#[test]
fn each_mode_directs_an_idle_player_when_it_says_it_does() {
    let story = story(&ERRAND.replace("1m", "2m"));
    for (mode, reason, violations) in [
        (Mode::None, None, 1),
        (Mode::Shadow, None, 1),
        (Mode::Reactive, Some("violated"), 1),
        (Mode::Timer, Some("timer"), 0),
        (Mode::Threshold, Some("predicted"), 0),
        (Mode::Predictive, Some("predicted"), 0),
    ] {
        let mut play = Play::new(&story, 1, mode);
        let summary = play.run(300.0).drama.summary();
        assert_eq!(play.each("direction", "reason").first().copied(), reason, "{mode}");
        assert_eq!((summary.violations, summary.completed), (violations, reason.is_some()), "{mode}");
        let costs: Vec<_> = play.all("direction").iter().map(|it| it["intrusiveness"].as_f64().unwrap()).collect();
        assert!((costs.iter().sum::<f64>() - summary.intrusiveness).abs() < 1e-9);
        assert!(costs.first() < costs.last() || costs.is_empty(), "{mode} escalates: {costs:?}");
    }
}

#[test]
fn nobody_who_is_on_the_way_is_nudged() {
    let story = story(&ERRAND.replace("1m", "45s").replace("player: true", r#"player: true, set: {"speed": 0.5}"#));
    for mode in [Mode::Timer, Mode::Predictive] {
        let mut play = Play::new(&story, 1, mode);
        assert!(play.begin("go to east").run(45.0).drama.summary().completed);
        assert!(play.all("direction").is_empty(), "{mode}");
    }
}

#[test]
fn rehearsal_spares_someone_who_will_come_by_themselves_whom_the_timer_would_hurry() {
    let story = story(
        r#"include: "std:directions", characters: {"ann": (starts: "west", mind: (steps: ["wait(35)", "go_to(east)", "idle"]))},
        plot: {"arrival": (when: "at(ann, east)", within: "1m", ending: true)}"#,
    );
    let directions = |mode| {
        let summary = Play::new(&story, 1, mode).run(60.0).drama.summary();
        assert!(summary.completed);
        summary.directions
    };
    assert!(directions(Mode::Timer) > 0);
    assert_eq!(directions(Mode::Predictive), 0);
}

#[test]
fn rehearsal_passes_over_a_gentle_direction_that_would_not_work() {
    let story = story(
        r#"include: ["std:people"], characters: {"ann": (starts: "west")},
        plot: {"arrival": (when: "at(ann, east)", within: "1m")},
        directions: {
            "wish": (helps: "at(who, place)", intrusiveness: 0.1, then: "narrate(`Nothing comes of it.`)"),
            "ask": (helps: "at(who, place)", intrusiveness: 0.5, then: "direct(who, visit(place))"),
        }"#,
    );
    let given = |mode| Play::new(&story, 1, mode).run(70.0).each("direction", "id").join(" ");
    assert_eq!(given(Mode::Timer), "wish wish ask");
    assert_eq!(given(Mode::Predictive), "ask");
}

#[test]
fn a_direction_that_is_slow_to_work_is_given_in_time_though_no_plans_can_be_raced() {
    // The open points make every future too dear for a race.
    let others: String = (0..120).map(|it| format!(r#""other_{it}": (aim: "allow", when: "now() < 0"),"#)).collect();
    let story = story(&format!(
        r#"include: "std:people", characters: {{"ann": (starts: "west")}}, variables: {{"baked": false}},
        operators: {{"bake": (steps: ["wait(100)", "baked = true"])}},
        plot: {{"bread": (when: "baked", within: "6m"), {others}}},
        directions: {{"urge": (helps: "baked", intrusiveness: 0.9, then: "direct(ann, bake)")}}"#
    ));
    assert_eq!(Play::new(&story, 1, Mode::Timer).run(361.0).drama.summary().violations, 1);
    let mut play = Play::new(&story, 1, Mode::Predictive);
    assert_eq!(play.run(361.0).drama.summary().violations, 0);
    assert!(play.time_of("direction", "id", "urge").unwrap() > 100.0);
}

#[test]
fn a_forecast_cannot_read_the_live_dramas_luck() {
    let story = story(
        r#"variables: {"heads": false}, rules: {"toss": (every: "20s", then: "heads = chance(0.5)")},
        plot: {"win": (when: "heads", within: "30s")}"#,
    );
    for seed in 0..8 {
        let risk = Play::new(&story, seed, Mode::Shadow).run(3.0).all("forecast")[0]["risk"].as_f64().unwrap();
        assert!(risk > 0.0 && risk < 1.0, "seed {seed} foresaw the toss");
    }
}

#[test]
fn the_player_model_learns_that_a_player_dawdles() {
    let story = story(
        r#"include: "std:player", characters: {"you": (player: true, starts: "west")},
        plot: {"start": (when: "now() > 100 && at(player, west)"), "arrival": (after: "start", when: "at(player, east)", within: "1m")}"#,
    );
    let risk = |commands: &[&str]| {
        let mut play = Play::new(&story, 1, Mode::Shadow);
        while play.all("forecast").is_empty() {
            for command in commands {
                play.command(command);
            }
        }
        play.all("forecast")[0]["risk"].as_f64().unwrap()
    };
    let (restless, passive) = (risk(&["go to middle", "go to east", "go to middle", "go to west"]), risk(&["wait"]));
    assert!(passive > restless + 0.3, "{passive} against {restless}");
}

#[test]
fn a_window_opens_when_its_predecessors_cues_have_finished() {
    let mut play = Play::of(
        r#"include: "std:people", characters: {"ann": (starts: "west")},
        plot: {"first": (then: "direct(ann, pause(5))"), "second": (after: "first", when: "false", within: 10), "third": (after: "second")}"#,
    );
    play.run(60.0);
    assert_eq!(play.first("point_opened", "point", "second").unwrap()["deadline"], 15.1);
    assert_eq!(play.all("violation").len(), 1, "a missed deadline is counted once");
    assert_eq!((status(&play, "second"), play.drama.summary().unreached), (PointStatus::Open, 1));
}

#[test]
fn a_missed_point_takes_its_fallback_and_the_story_goes_on() {
    let mut play = Play::of(
        r#"variables: {"fell_back": false},
        plot: {"hard": (when: "false", within: 5, otherwise: "fell_back = true"), "next": (after: "hard", ending: true)}"#,
    );
    let summary = play.run(10.0).drama.summary();
    assert_eq!((play.variable("fell_back"), summary.violations, summary.completed), (json!(true), 1, true));
    assert_eq!(play.each("plot_point", "id"), ["next"]);
}

#[test]
fn a_point_closes_those_that_it_excludes_and_what_only_they_lead_to() {
    let mut play = Play::of(
        r#"plot: {
            "left": (when: "now() > 1"), "right": (when: "now() > 2", excludes: "left"),
            "after_right": (after: "right"), "after_either": (after_any: ["left", "right"], not_before: 5),
        }"#,
    );
    assert_eq!(play.run(10.0).each("plot_point", "id"), ["left", "after_either"]);
    assert_eq!(play.time_of("plot_point", "id", "after_either"), Some(6.1));
    assert_eq!((status(&play, "after_right"), play.drama.summary().unreached), (PointStatus::Closed, 0));
}

#[test]
fn a_role_is_bound_by_what_happens_and_shared_from_then_on() {
    let mut play = Play::of(
        r#"include: "std:people", characters: {"ann": (starts: "west"), "bob": (starts: "west")},
        plot: {
            "goes": (roles: {"traveller": (kind: "character")}, when: "at(traveller, east)"),
            "returns": (after: "goes", when: "at(traveller, west)"),
        }"#,
    );
    play.direct("bob", "go_to(east)", false).run(20.0);
    assert_eq!(play.each("plot_point", "id"), ["goes"], "Ann is in the west room, but is not the traveller");
    play.direct("bob", "go_to(west)", false).run(20.0);
    assert_eq!(play.all("plot_point")[1]["roles"], json!({"traveller": "bob"}));
}

#[test]
fn left_to_choose_the_director_casts_the_one_whom_the_player_knows_least() {
    for (watched, stranger) in [("ann", "bob"), ("bob", "ann")] {
        let story = story(&format!(
            r#"include: "std:directions", kinds: {{"guest": (like: "character")}},
            characters: {{"you": (player: true, starts: "west", set: {{"sight": 5}}), "{watched}": (like: "guest", starts: "west"), "{stranger}": (like: "guest", starts: "east")}},
            plot: {{"p": (roles: {{"finder": (kind: "guest", prefer: "-familiarity(player, finder)")}}, when: "at(finder, middle)", within: 90)}}"#
        ));
        assert_eq!(Play::new(&story, 1, Mode::Predictive).run(90.0).all("plot_point")[0]["roles"]["finder"], stranger);
    }
}

/// Who ends up in a role that wants someone in the east room, among three who start in these places.
fn cast_from(starts: [&str; 3], prefer: &str, director: Mode) -> String {
    let [ann, bob, cat] = starts;
    let story = story(&format!(
        r#"include: "std:directions",
        characters: {{"ann": (starts: "{ann}"), "bob": (starts: "{bob}"), "cat": (starts: "{cat}")}},
        plot: {{"p": (roles: {{"envoy": (kind: "character", {prefer})}}, when: "at(envoy, east)", within: 60)}}"#
    ));
    let mut play = Play::new(&story, 1, director);
    assert!(play.run(70.0).all("violation").is_empty(), "{starts:?}, {director:?}");
    play.all("plot_point")[0]["roles"]["envoy"].as_str().unwrap().into()
}

#[test]
fn among_equals_the_director_casts_the_nearest_and_passes_over_anyone_offstage() {
    for director in [Mode::Timer, Mode::Predictive] {
        assert_eq!(cast_from(["west", "middle", "west"], "", director), "bob");
        assert_eq!(cast_from(["offstage", "west", "middle"], "", director), "cat");
        let prefer = r#"prefer: "if envoy == ann { 2 } else if envoy == bob { 1 } else { 0 }""#;
        assert_eq!(cast_from(["offstage", "west", "middle"], prefer, director), "bob");
    }
}

#[test]
fn a_storys_own_direction_comes_before_a_standard_one_that_is_as_gentle() {
    let horn = r#"directions: {"horn": (helps: "at(player, east)", intrusiveness: 0.1, then: "entice(player, east, `A horn.`)")}"#;
    let story = story(&format!("{} {horn}", ERRAND.replace("1m", "3m")));
    for mode in [Mode::Timer, Mode::Predictive] {
        assert_eq!(Play::new(&story, 1, mode).run(180.0).each("direction", "id")[0], "horn", "{mode}");
    }
}

#[test]
fn an_order_that_is_cut_short_is_not_given_again_at_once() {
    let story = story(
        r#"include: "std:directions",
        characters: {"ann": (starts: "west", mind: (choose: [
            (when: "!near(me, rug, 1.5)", force: 2, urgent: true, steps: "walk_to(rug, 0.5)"),
            (steps: "wait(5)"),
        ]))},
        things: {"rug": (starts: "west")},
        plot: {"p": (when: "at(ann, east)", within: "2m")},
        tuning: {"timer": (curve: 2)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    let errands = play.run(120.0).all("direction").into_iter().filter(|it| it["id"] == "errand");
    let times: Vec<_> = errands.map(|it| it["t"].as_f64().unwrap()).collect();
    assert!(times.len() > 1 && times.windows(2).all(|pair| pair[1] - pair[0] >= 12.0), "{times:?}");
}

#[test]
fn two_who_are_to_meet_anywhere_are_sent_to_one_room() {
    let story = story(
        r#"include: "std:directions",
        characters: {
            "ann": (starts: "west", set: {"speed": 0.3}),
            "bob": (starts: "east", mind: (steps: ["wait(6)", "go_to(middle)", "go_to(west)", "idle"]), set: {"speed": 0.3}),
            "cat": (starts: "middle", mind: (steps: ["wait(4)", "go_to(east)", "go_to(west)", "idle"])),
        },
        plot: {"p": (roles: {"venue": (kind: "room")}, when: ["at(ann, venue)", "at(bob, venue)", "at(cat, venue)"], within: 40)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    let venues: BTreeSet<_> = play.run(60.0).all("direction").iter().map(|it| it["about"][1].to_string()).collect();
    assert_eq!((venues.len(), status(&play, "p")), (1, PointStatus::Done), "{venues:?}");
}

#[test]
fn the_director_casts_nobody_who_is_shut_in_or_cannot_walk_and_takes_the_quickest() {
    let plan = HOUSE.replace(r#""east_door": ()"#, r#""east_door": (set: {"open": false, "locked": true})"#);
    for speed in [0.0, 0.05] {
        let story = compile(&format!(
            r#"Story(format: 1, {plan} include: "std:directions",
            characters: {{"ann": (starts: "east"), "bob": (starts: "middle", set: {{"speed": {speed}}}), "cat": (starts: "middle", set: {{"speed": 0.3}})}},
            plot: {{"p": (roles: {{"envoy": (kind: "character", prefer: "if envoy == ann {{ 1 }} else {{ 0 }}")}}, when: "at(envoy, west)", within: 60)}})"#
        ));
        for director in [Mode::Timer, Mode::Predictive] {
            let mut play = Play::new(&story, 1, director);
            assert!(play.run(70.0).all("violation").is_empty(), "{speed}, {director}");
            assert!(play.all("direction").iter().all(|it| it["about"][0] == "cat"), "{speed}, {director}");
        }
    }
}

#[test]
fn orders_for_a_point_that_lacks_something_beyond_help_come_less_and_less_often() {
    let story = story(
        r#"include: "std:directions", variables: {"is_ready": false},
        characters: {"ann": (starts: "west", mind: (steps: ["go_to(west)", "wait(5)"]))},
        plot: {"p": (when: ["at(ann, east)", "is_ready"], within: 30)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    let at_first = play.run(300.0).all("direction").len();
    let later = play.run(600.0).all("direction").len() - at_first;
    assert!((1..=3).contains(&later), "{later}");
    assert_eq!(status(play.set("is_ready", true).run(45.0), "p"), PointStatus::Done);
}

const SUSPECTS: &str = r#"
    kinds: {"suspect": (like: "character", properties: {"free": true})}, signals: ["arrest"],
    characters: {"a": (like: "suspect", starts: "west"), "b": (like: "suspect", starts: "west"), "c": (like: "suspect", starts: "west")},
    roles: {"thief": (kind: "suspect", secret: true, when: "thief.free"), "fence": (kind: "suspect", secret: true)},
    rules: {"arrest": (on: "arrest", then: "thief.free = false")},
"#;

#[test]
fn secret_roles_go_to_different_holders_by_chance() {
    let story = story(SUSPECTS);
    let casts: BTreeSet<_> = (0..60).map(|seed| Play::new(&story, seed, Mode::None).drama.overview().cast).collect();
    assert_eq!(casts.len(), 6);
    assert!(casts.iter().all(|cast| cast["thief"] != cast["fence"]));
}

#[test]
fn a_holder_who_can_no_longer_play_a_role_is_replaced_unless_the_story_has_shown_them() {
    for (plot, is_replaced) in [("", true), (r#"plot: {"seen": (when: "present(thief)")}"#, false)] {
        let mut play = Play::of(&format!("{SUSPECTS} {plot}"));
        let first = play.drama.overview().cast["thief"].clone();
        assert_eq!(play.signal("arrest").run(3.0).drama.overview().cast["thief"] != first, is_replaced);
    }
}

#[test]
fn the_director_leaves_an_allowed_point_alone_and_steers_away_from_an_avoided_one() {
    let story = story(
        r#"include: "std:people", characters: {"ann": (starts: "west", mind: (steps: ["wait(30)", "go_to(east)", "idle"]))},
        plot: {
            "optional": (aim: "allow", when: "at(ann, middle) && false", within: 20),
            "disaster": (aim: "avoid", when: "at(ann, east)", within: 60, ending: true),
        },
        directions: {"lock": (helps: "!at(who, east)", intrusiveness: 0.2, lasts: 60, then: "east_door.locked = true", undo: "east_door.locked = false")}"#,
    );
    let lost = Play::new(&story, 1, Mode::None).run(100.0).drama.summary();
    assert_eq!((lost.ending.as_deref(), lost.completed), (Some("disaster"), false));
    let mut play = Play::new(&story, 1, Mode::Predictive);
    assert_eq!(play.run(200.0).each("direction", "point"), ["disaster"]);
    assert_eq!(
        (play.drama.summary().ending, play.room_of("ann")),
        (None, "east".into()),
        "the door is unlocked afterwards"
    );
}

#[test]
fn a_direction_keeps_to_its_cooldown_and_its_limit() {
    let story = story(
        r#"plot: {"never": (when: "now() < 0", within: 1)},
        directions: {"try": (helps: "now() < 0", intrusiveness: 0.1, lasts: 1, cooldown: "50s", uses: 3, then: "narrate(`Again.`)")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Reactive);
    let times: Vec<_> = play.run(400.0).all("direction").iter().map(|it| it["t"].as_f64().unwrap()).collect();
    assert_eq!(times, [2.0, 52.0, 102.0]);
}

#[test]
fn live_play_and_forecasts_agree_on_when_things_happen() {
    // With no player to model, a forecast's risk should be the share of live dramas that miss the deadline.
    for within in [30, 60, 120] {
        let story = story(&format!(
            r#"include: "std:people",
            kinds: {{"walker": (like: "character", mind: ["wander", "linger", "chat"])}},
            characters: {{"ann": (like: "walker", starts: "west"), "bob": (like: "walker", starts: "middle"), "cat": (like: "walker", starts: "east")}},
            plot: {{"meeting": (when: ["at(ann, east)", "near(ann, bob, 4)"], within: {within})}}"#
        ));
        let missed = (0..400)
            .filter(|&seed| Play::new(&story, seed, Mode::None).run(f64::from(within)).drama.summary().violations > 0);
        let risks = (0..40)
            .map(|seed| Play::new(&story, seed, Mode::Shadow).run(3.5).all("forecast")[0]["risk"].as_f64().unwrap());
        let (live, forecast) = (missed.count() as f64 / 400.0, risks.sum::<f64>() / 40.0);
        assert!(
            (live - forecast).abs() < 0.08 && live > 0.2 && live < 0.99,
            "within {within}: {live} live, {forecast} forecast"
        );
    }
}

#[test]
fn why_gives_no_risk_for_a_point_that_has_been_ruled_out() {
    let story = story(
        r#"plot: {"first": (when: "now() > 20", excludes: "second"), "second": (when: "now() > 40", within: 60)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Shadow);
    assert!(play.run(15.0).drama.why("second").unwrap().forecast.is_some());
    assert!(play.run(15.0).drama.why("second").unwrap().forecast.is_none());
}
