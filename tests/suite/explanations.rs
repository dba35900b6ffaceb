//! What the director says of itself, and being directed from outside.

use callboard::{Mode, PlanKind};
use serde_json::json;

use crate::support::{Play, story};

const FETCH: &str = r#"
    include: "std:people",
    kinds: {"guest": (like: "character")},
    characters: {"ann": (like: "guest", starts: "west"), "bob": (like: "guest", starts: "middle", set: {"height": 2})},
    plot: {"arrival": (roles: {"caller": (kind: "guest", prefer: "caller.height")}, when: ["at(caller, east)", "caller.height > 1.8"], within: "1m")},
    directions: {
        "wish": (helps: "at(who, place)", intrusiveness: 0.1, then: "narrate(`Nothing comes of it.`)"),
        "ask": (helps: "at(who, place)", intrusiveness: 0.5, then: "direct_now(who, visit(place))"),
    }"#;

#[test]
fn why_names_what_fails_for_whom_what_was_foreseen_and_what_was_weighed() {
    let why = Play::new(&story(FETCH), 1, Mode::Predictive).run(10.0).drama.why("arrival").unwrap();
    assert_eq!(why.preconditions.iter().map(|it| it.holds).collect::<Vec<_>>(), [false, true]);
    let castings: Vec<_> = why.castings.iter().map(|it| (it.roles["caller"].as_str(), it.fails.len())).collect();
    assert_eq!(castings, [("bob", 1), ("ann", 2)]);
    let (forecast, decision) = (why.forecast.unwrap(), why.decision.unwrap());
    assert_eq!((forecast.risk, forecast.blame.as_str()), (1.0, "at(caller, east)"));
    assert_eq!(
        (decision.plans[0].kind, decision.plans[decision.chosen].direction.as_deref()),
        (PlanKind::Timer, Some("ask"))
    );
    assert!(decision.plans.iter().any(|plan| plan.dropped && plan.direction.as_deref() == Some("wish")));
    for words in
        ["bob as caller", "fails  at(caller, east)  (", "With ann as caller, it lacks", "100%", "dropped  wish"]
    {
        assert!(why.text.contains(words), "{words}: {}", why.text);
    }
}

#[test]
fn an_external_director_gives_only_what_it_is_told_to() {
    let mut play = Play::new(&story(FETCH), 1, Mode::External);
    let before = play.run(70.0).drama.save();
    let candidates = play.drama.candidates();
    assert_eq!(candidates.iter().map(|it| it.id.as_str()).collect::<Vec<_>>(), ["wish", "ask"]);
    assert!(candidates[0].slack.unwrap().0 < -10.0 && candidates[0].about == ["bob", "east"]);
    assert!(play.drama.give("ask", "arrival", Some("caller.height > 1.8")).is_err());
    assert_eq!((play.drama.forecast().len(), play.drama.save(), play.all("direction").len()), (0, before, 0));
    assert_eq!(play.each("violation", "blame"), ["at(caller, east)"]);

    play.drama.give("ask", "arrival", None).unwrap();
    assert!(play.drama.give("ask", "arrival", None).is_err(), "it is under way");
    let given = play.run(20.0).all("direction")[0];
    assert_eq!(json!([given["reason"], given["forced"], given["seen"]]), json!(["external", true, false]));
    assert_eq!(play.each("plot_point", "id"), ["arrival"]);
}

const EVIDENCE: &str = r#"
    include: ["std:directions", "std:player"], kinds: {"thing": (properties: {"burnt": false})},
    characters: {"ann": (starts: "west"), "you": (player: true, starts: "west")}, things: {"letter": (starts: "middle")},
    controls: {"hide": (then: "remove(letter)"), "burn": (then: "letter.burnt = true")},
    plot: {
        "found": (when: ["near(ann, letter, 2)", "!letter.burnt"], within: "20m", hint: "Find the letter."),
        "justice": (after: "found", ending: true),
        OTHERS
    }"#;

#[test]
fn when_the_only_evidence_is_gone_the_director_says_so_and_turns_to_another_ending() {
    let others = r#""leaving": (aim: "allow", when: "at(ann, east)", hint: "Go."), "escape": (aim: "allow", after: "leaving", ending: true)"#;
    let story = story(&EVIDENCE.replace("OTHERS", others));
    assert!(Play::new(&story, 1, Mode::Timer).run(300.0).all("direction").is_empty());
    for control in ["hide", "burn"] {
        let mut play = Play::new(&story, 1, Mode::Timer);
        play.run(15.0).drama.control(control).unwrap();
        assert_eq!(play.run(10.0).drama.hints(), ["Go."], "{control}");
        let [lost] = play.run(200.0).all("ending_lost")[..] else { panic!("{:?}", play.all("ending_lost")) };
        assert_eq!(json!([lost["id"], lost["instead"], lost["witnesses"]]), json!(["justice", "escape", null]));
        assert!(play.each("direction", "point").iter().all(|&point| point == "leaving"));
        let summary = play.drama.summary();
        assert_eq!((summary.ending.as_deref(), summary.violations, summary.completed), (Some("escape"), 0, false));
    }
}

#[test]
fn the_player_is_told_when_no_ending_is_left_and_a_host_can_bring_one_back() {
    let mut play = Play::new(&story(&EVIDENCE.replace("OTHERS", "")), 1, Mode::Timer);
    play.drama.control("burn").unwrap();
    assert_eq!(play.run(11.0).all("ending_lost")[0]["witnesses"], json!(["you"]));
    play.drama.set_property("letter", "burnt", false).unwrap();
    assert!(play.run(1_200.0).drama.summary().completed);
}

#[test]
fn an_ending_that_is_being_found_lost_as_a_play_is_saved_is_reported_after_loading() {
    let story = story(&EVIDENCE.replace("OTHERS", ""));
    let [mut saved, mut loaded] = [1, 2].map(|seed| Play::new(&story, seed, Mode::Timer));
    saved.drama.control("burn").unwrap();
    assert!(saved.run(10.0).all("ending_lost").is_empty());
    loaded.drama.load(&saved.drama.save()).unwrap();
    assert_eq!(saved.run(2.0).all("ending_lost").len(), 1);
    assert_eq!(loaded.run(2.0).all("ending_lost"), saved.all("ending_lost"));
}

#[test]
fn of_two_plans_that_spend_the_same_the_director_takes_the_later() {
    let mut play = Play::new(&story(&FETCH.replace("1m", "3m")), 1, Mode::Predictive);
    assert!(play.run(180.0).time_of("direction", "id", "ask").unwrap() > 140.0);
    assert_eq!(play.drama.summary().violations, 0);
}

#[test]
fn a_story_tunes_each_director_apart() {
    let first_direction = |tuning: &str| {
        let story = story(&format!("{FETCH}, tuning: {{{tuning}}}"));
        Play::new(&story, 1, Mode::Timer).run(60.0).all("direction")[0]["t"].as_f64().unwrap()
    };
    assert!(
        first_direction(r#""timer": (margin: "10s", lead: 0)"#)
            > first_direction(r#""reactive": (patience: 5)"#) + 30.0
    );
    let wrong =
        callboard::compile(r#"Story(format: 1, plan: ".", tuning: {"timer": (lead: 999, alarm: 1), "timor": ()})"#);
    let said = wrong.unwrap_err().to_string();
    assert!(
        ["from 0 to 240", "no field `alarm`", "did you mean `timer`"].iter().all(|words| said.contains(words)),
        "{said}"
    );
}
