//! A choice is a deed: ways go through it, hints name it, players and stand-ins make it, and `check` proves it.

use std::fs;

use super::*;
use crate::support::callboard_in;

/// The clerk opens up only for someone who has heard the password from the cook, three menus deep.
const YARN: &str = r#"
title: Cook
---
Cook: Yes?
-> Nice soup.
    Cook: It is.
-> I need a favour. <<once>>
    Cook: What sort?
    -> Money.
        <<set $refused to true>>
        Cook: Out. Now.
    -> The password.
        Me: It is "herring". #conveys:password
===
title: Clerk
---
Clerk: State your business.
<<jump Business>>
===
title: Business
---
-> Tell me about the ferry.
    Clerk: It floats.
    <<jump Business>>
-> Let me through.
    -> Please?
        Clerk: No.
    -> Herring. <<if knows(you, password)>>
        Clerk: Why did you not say so?
        <<set $is_let_through to true>>
-> Goodbye.
===
"#;

const PLOT: &str = r#"
    facts: {"password": "The password is herring."},
    plot: {"through": (when: "is_let_through", within: "4m", ending: true)},
"#;

fn folder(sections: &str, yarn: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let story = format!(
        r#"Story(format: 1, include: ["std:player", "std:directions", "talk.yarn"], {HOUSE} {CAST} {sections})"#
    );
    fs::write(folder.path().join("story.ron"), story).unwrap();
    fs::write(folder.path().join("talk.yarn"), yarn).unwrap();
    folder
}

fn printed(folder: &tempfile::TempDir, arguments: &[&str]) -> String {
    let output = callboard_in(folder.path(), arguments, "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    String::from_utf8(output.stdout).unwrap()
}

/// Each ending's id, with whether `check` finds that it can be reached.
fn endings(sections: &str, yarn: &str) -> Vec<(String, String)> {
    let report: Value = serde_json::from_str(&printed(&folder(sections, yarn), &["check", ".", "--json"])).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    report["endings"].as_array().unwrap().iter().map(|it| (text(&it["id"]), text(&it["reachable"]))).collect()
}

/// Types the plainest hint, turn after turn, and gives what was typed.
fn follow_hints(play: &mut Play) -> Vec<String> {
    let mut typed = Vec::new();
    while !play.drama.has_ended() {
        assert!(typed.len() < 12, "{typed:?}");
        let hint = play
            .drama
            .ladder_of_hints(None)
            .unwrap()
            .unwrap()
            .pop()
            .unwrap_or_else(|| panic!("no hint after {typed:?}"));
        let command =
            ["could ", "should ", "need to ", "time to "].iter().find_map(|it| hint.split_once(it)).unwrap().1;
        typed.push(command.strip_suffix('.').unwrap().to_owned());
        play.command(typed.last().unwrap()).run(0.2);
    }
    typed
}

#[test]
fn hints_lead_through_the_menus_one_choice_at_a_time() {
    let mut play = play(PLOT, YARN);
    let typed = follow_hints(&mut play);
    let said: Vec<_> = typed.iter().filter_map(|command| command.strip_prefix("say ")).collect();
    assert_eq!(said, ["\"I need a favour\"", "\"The password\"", "\"Let me through\"", "\"Herring\""]);
}

#[test]
fn hints_lead_out_of_the_wrong_talk_and_back_into_one_that_was_left() {
    let mut play = play(PLOT, YARN);
    play.command("go to east").command("talk to cook").command("2").command("go to clerk");
    play.command("talk to clerk").command("2");
    follow_hints(&mut play);
    assert!(play.all("ending_lost").is_empty());
}

#[test]
fn a_hinted_choice_can_be_typed_however_like_another_it_is() {
    for [wrong, right] in [["Yes?", "Yes!"], ["Offer -5", "Offer 5"], ["No", "..."], ["👎", "👍"]] {
        let yarn = node("Cook", &format!("-> {wrong}\n-> {right}\n    <<set $is_let_through to true>>"));
        let mut play = play(PLOT, &yarn);
        play.command("go to east").command("talk to cook");
        assert_eq!(follow_hints(&mut play).len(), 1, "{right}");
    }
}

#[test]
fn a_choice_that_leads_to_one_ending_turns_the_director_to_it() {
    let yarn = "title: Cook\n---\nCook: Well?
-> War.\n    -> Attack.\n        <<set $war to true>>\n    -> No.
-> Peace.\n    Cook: Terms?\n    -> Land.\n        -> Sign.\n            <<set $peace to true>>\n    -> No.\n===";
    let plot = r#"plot: {"fight": (when: "war", within: "3m", ending: true), "truce": (when: "peace", within: "3m", ending: true)},"#;
    let folder = folder(plot, yarn);
    let mut play = Play::new(&callboard::load(folder.path()).unwrap(), 1, Mode::Predictive);
    play.command("go to east").command("talk to cook").command("peace").run(170.0);
    let points = play.each("direction", "point");
    assert!(!points.is_empty() && points.iter().all(|&point| point == "truce"), "{points:?}");
}

#[test]
fn a_player_is_left_to_choose_from_a_menu_until_time_is_short() {
    let folder = folder(&PLOT.replace("4m", "6m"), YARN);
    let mut play = Play::new(&callboard::load(folder.path()).unwrap(), 1, Mode::Predictive);
    play.command("go to east").command("talk to cook").run(150.0);
    assert_eq!(play.each("direction", "id"), [""; 0]);
    assert!(!play.run(190.0).all("direction").is_empty());
}

#[test]
fn a_player_is_still_guided_after_a_plan_is_made_during_a_talk() {
    let folder = folder(PLOT, &YARN.replace("Cook: It is.", "Cook: It is.\n    <<wait 150>>"));
    let mut play = Play::new(&callboard::load(folder.path()).unwrap(), 1, Mode::Predictive);
    play.command("go to east").command("talk to cook").command("1").run(60.0);
    let chosen = |decision: &&Value| decision["plans"][decision["chosen"].as_u64().unwrap() as usize]["text"].clone();
    let plans: Vec<_> = play.all("decision").iter().map(chosen).collect();
    assert!(!plans.is_empty() && plans.iter().all(|it| it.as_str().unwrap().starts_with("guide")), "{plans:?}");
}

#[test]
fn a_way_does_not_begin_with_a_talk_that_has_to_be_had_again() {
    let mut play = play(PLOT, YARN);
    play.command("go to east").command("talk to cook");
    let way = play.drama.why("through").unwrap().way.unwrap();
    assert_eq!(way.iter().filter(|step| step.text == "talk to the clerk").count(), 1, "{way:?}");
}

#[test]
fn check_proves_an_ending_behind_choices_and_topics() {
    assert_eq!(endings(PLOT, YARN), [("through".into(), "yes".into())]);
    let topics = node("A\nwith: cook\nask: clerk", "Cook: Herring. #conveys:password")
        + node("B\nwith: clerk\ntell: password", "<<set $is_let_through to true>>").as_str();
    assert_eq!(endings(PLOT, &topics), [("through".into(), "yes".into())]);
}

#[test]
fn check_proves_each_ending_that_a_cues_dialogue_decides() {
    let plot = r#"plot: {
        "offer": (then: "direct(clerk, play_with(player, Offer))"),
        "stays": (after: "offer", when: "!is_hired", ending: true),
        "sails": (after: "offer", when: "is_hired", ending: true),
    }"#;
    let question = "-> No\n    <<stop>>\n-> Never\n    <<stop>>\n-> Not I\n    <<stop>>\n-> Yes\nClerk: Go on.\n";
    let yarn = node("Offer", &format!("{}<<set $is_hired to true>>", question.repeat(6)));
    assert_eq!(endings(plot, &yarn), [("stays".into(), "yes".into()), ("sails".into(), "yes".into())]);
}

#[test]
fn check_plays_a_script_alone_to_its_end() {
    let folder = folder("", &node("Start", "-> Again\n    <<jump Start>>\n-> Enough"));
    assert!(printed(&folder, &["check", "talk.yarn"]).contains("Can `end` be reached? Yes"));
}

#[test]
fn an_ending_is_lost_only_once_no_choice_can_lead_to_it() {
    let yarn = node(
        "Clerk",
        "-> Please. <<once if not $is_cross>>\n    Clerk: Hm.\n    Clerk: Well.\n    <<set $is_let_through to true>>\n-> Fool.\n    <<set $is_cross to true>>",
    );
    let lost_after = |commands: &[&str]| {
        let mut play = Play::new(&story(PLOT, &yarn), 1, Mode::Timer);
        commands.iter().for_each(|command| _ = play.run(0.5).finish_turn().begin(command));
        play.run(60.0).each("ending_lost", "id").len()
    };
    assert_eq!(lost_after(&["talk to clerk", "1"]), 0);
    assert_eq!(lost_after(&["talk to clerk", "go to east"]), 0);
    assert_eq!(lost_after(&["talk to clerk", "2"]), 1);
}

#[test]
fn stand_ins_choose_so_a_forecast_sees_past_a_menu() {
    let risk = |options: &str| {
        let plot = r#"plot: {"through": (when: "is_let_through", within: "30s", ending: true)}"#;
        let mut play = Play::new(&story(plot, &node("Clerk", options)), 1, Mode::None);
        play.run(1.0).command("talk to clerk");
        play.drama.forecast()[0].risk
    };
    let yes = "-> Yes\n    <<set $is_let_through to true>>\n";
    assert_eq!(risk(yes), 0.0);
    let between = risk(&format!("{yes}-> No\n-> Never"));
    assert!(0.05 < between && between < 0.95, "{between}");
}

#[test]
fn the_longer_a_menu_is_left_unanswered_the_less_an_answer_is_expected() {
    let plot = r#"plot: {"through": (when: "is_let_through", within: "2m", ending: true)}"#;
    let mut play =
        Play::new(&story(plot, &node("Clerk", "-> Yes\n    <<set $is_let_through to true>>")), 1, Mode::None);
    assert_eq!(play.run(1.0).command("talk to clerk").drama.forecast()[0].risk, 0.0);
    assert!(play.run(90.0).drama.forecast()[0].risk > 0.8);
}

#[test]
fn a_directed_newcomer_talks_their_way_to_the_ending() {
    let folder = folder(PLOT, &YARN.replace(" <<once>>", ""));
    for seed in ["1", "2", "3"] {
        let told = printed(&folder, &["run", ".", "--player", "newcomer", "--seed", seed, "--json"]);
        let events = crate::support::json_lines(&told);
        assert!(events.iter().filter(|event| event["type"] == "chosen").count() >= 4);
        assert_eq!(events.last().unwrap()["ending"], "through", "seed {seed}");
    }
}

#[test]
fn a_walkthrough_picks_choices_by_number_or_by_words() {
    let folder = folder(PLOT, YARN);
    let walk = "go to east\ntalk to cook\n2\nthe password\n? knows(player, password)\ngo to clerk\ntalk to clerk\nsay through\nherring\n? is_let_through";
    fs::write(folder.path().join("story.walk"), walk).unwrap();
    printed(&folder, &["test", "."]);
}

#[test]
fn a_way_is_found_through_a_long_dialogue_whose_menus_all_lead_back() {
    const TOPICS: usize = 40;
    let topic = |it: usize| {
        let needs = if it.is_multiple_of(4) { String::new() } else { format!("<<if $told_{}_3>>", it - 1) };
        format!("-> Topic {it}. {needs}\n    <<jump Topic{it}>>\n")
    };
    let questions = |it: usize| {
        let question = |at| format!("-> Question {at}.\n    <<set $told_{it}_{at} to true>>\n    <<jump Topic{it}>>\n");
        let questions: String = (0..5).map(question).collect();
        format!("title: Topic{it}\n---\n{questions}-> Something else.\n    <<jump Clerk>>\n===\n")
    };
    let (hub, spokes): (String, String) = (0..TOPICS).map(|it| (topic(it), questions(it))).unzip();
    let yarn = format!("title: Clerk\n---\nClerk: Yes?\n{hub}-> Goodbye.\n===\n{spokes}");
    let plot = format!(r#"plot: {{"told": (when: "told_{}_1", ending: true)}},"#, TOPICS - 1);
    assert_eq!(endings(&plot, &yarn), [("told".into(), "yes".into())]);
}

#[test]
fn check_says_when_only_the_director_brought_an_ending_about() {
    let answer = |condition: &str| {
        let yarn = format!(
            "title: Cook\n---\n-> The password. {condition}\n    Me: Herring. #conveys:password\n-> Bye.\n===\n"
        );
        printed(&folder(&PLOT.replace("is_let_through", "knows(player, password)"), &yarn), &["check", "."])
    };
    assert!(answer("").contains("Yes") && !answer("").contains("director's help"));
    assert!(answer("<<if knows(you, password)>>").contains("with the director's help"));
}
