//! The exercise around her: unattended, at the console, and through the command.

use callboard::{Attendance, Drama, Mode, Story};

use super::{FOLDER, granny, next_line, number, request, said};
use crate::support::{Play, callboard, json_lines};

fn unattended(story: &Story, seed: u64, director: Mode) -> Play {
    let mut play = Play { drama: Drama::new(story, seed, director).attended(Attendance::Nobody), events: Vec::new() };
    play.run(1_800.0);
    play
}

#[test]
fn unattended_the_exercise_takes_ten_minutes_or_more_from_the_knock_to_the_questioning() {
    for seed in 1..=4 {
        let play = unattended(granny(), seed, Mode::Predictive);
        assert!(play.drama.summary().completed && play.now() >= 600.0, "{} {:?}", play.now(), play.drama.summary());
        let mut arc: Vec<_> = said(&play).into_iter().map(|said| said.path[0].clone()).collect();
        arc.dedup();
        let expected = [
            "marines_knock",
            "rant",
            "marines_talk",
            "rant",
            "marines_threaten",
            "rant",
            "inconsolable",
            "single_line",
        ];
        assert_eq!(arc, expected);
        assert!(play.first("action", "id", "kneel").is_some());
        assert!(play.all("fault").is_empty() && play.all("direction_failed").is_empty());
    }
}

#[test]
fn the_armed_variant_inherits_her_and_adds_one_mood() {
    let armed = callboard::load(format!("{FOLDER}/armed.ron")).unwrap();
    let mut play = Play::new(&armed, 1, Mode::None);
    assert_eq!(request(&mut play, "GrannyMood", 4).path[0], "armed");
    assert_eq!(number(&play.variable("GrannyMood")), 104.0);
    assert_eq!(request(play.run(1.0), "MarineAction", 3).path[0], "marines_threaten");
    assert_eq!(next_line(&mut play).path[0], "armed");
    assert_eq!(play.drama.why("granny").unwrap().choices[0].options.len(), 10);
    let play = unattended(&armed, 1, Mode::Timer);
    assert!(play.drama.summary().completed && play.first("say", "line", "stand_off").is_some());
}

#[test]
fn the_console_makes_the_person_the_operator() {
    let input = "help\nhelp lines\nk\nwait 10m\nwhy granny\ni\nmedicine\n1\ns\nd\nwait\nr\n";
    let text = callboard(&["play", "granny", "--seed", "1"], input);
    let mut rest = text.as_str();
    let expected = [
        "Moods",
        "who_pays (41)",
        "Who is there?",
        "The sergeant enters her room.",
        "Granny is doing: rant",
        "removed at step 2",
        "[Inconsolable]",
        "my foolish boy",
        "Those are my pills.",
        "Granny: \"Yes.\"",
        "hands on her head",
        "Granny falls",
        "*** The End ***",
    ];
    for words in expected {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no `{words}` in its place in:\n{text}")).1;
    }
    assert!(!text.contains("Now you want to talk?"), "nobody but the person presses her buttons");
}

#[test]
fn run_eval_and_serve_take_her_by_name() {
    let summary = json_lines(&callboard(&["run", "granny", "--json", "--director", "timer"], "")).pop().unwrap();
    assert_eq!(summary["ending"], "left_in_peace");
    let eval = ["eval", "granny", "--runs", "2", "--directors", "timer", "--players", "explorer", "--json"];
    assert_eq!(json_lines(&callboard(&eval, ""))[0]["cells"][0]["completion"]["mean"], 1.0);
    let requests = r#"{"jsonrpc": "2.0", "id": 1, "method": "set", "params": {"name": "GrannyMood", "value": 1}}
        {"jsonrpc": "2.0", "id": 2, "method": "step", "params": {"seconds": 0.1}}"#;
    let replies = json_lines(&callboard(&["serve", "granny"], requests));
    let events = replies[1]["result"]["events"].as_array().unwrap();
    assert!(events.iter().any(|event| event["path"] == serde_json::json!(["rant", "marines_enter"])), "{events:?}");
}

#[test]
fn a_command_before_the_first_tick_counts_and_a_value_that_means_nothing_is_refused() {
    let told = callboard(&["play", "granny", "--seed", "1"], "why granny\ngranny\nl\nwait 80\n");
    assert!(told.contains("stand_and_listen") && told.contains("removed at step 2"), "{told}");
    assert!(!told.contains("Granny: \"") && !told.contains("The End"), "{told}");
    let mut play = Play::built_in("granny", 1, Mode::None);
    for (name, value) in
        [("GrannyMood", 7.0), ("GrannyMood", -1.0), ("GrannyMood", 1.5), ("MarineAction", 9.0), ("SingleLine", 42.0)]
    {
        assert!(play.drama.set(name, value).is_err(), "{name} = {value}");
    }
}

#[test]
fn the_terminal_finds_a_line_by_its_other_words_and_says_when_a_control_changed_nothing() {
    let told = callboard(&["play", "granny", "--director", "none"], "tablets\ns\ns\n");
    assert!(told.contains("medicine (32)") && !told.contains("[That is medicine]"), "{told}");
    assert!(told.contains("[Surrender]") && told.contains("[Surrender: this changed nothing.]"), "{told}");
}

#[test]
fn a_person_must_type_a_control_with_confirm_twice_running_and_a_pipe_only_once() {
    let mut session = callboard_play::OperatorSession::new(Drama::new(granny(), 1, Mode::None)).unwrap();
    session.asks_to_confirm = true;
    session.take_news();
    let answers = ["d", "yes", "d", "granny is hit"].map(|typed| {
        session.enter(typed).unwrap();
        session.take_news().remove(0).text
    });
    let question = "[Granny is hit: this cannot be undone. Type it again to go ahead.]";
    assert_eq!(answers, [question, "[Yes]", question, "[Granny is hit]"]);

    let piped = callboard(&["play", "granny", "--director", "none"], "d\n");
    assert!(piped.contains("[Granny is hit]") && !piped.contains(question), "{piped}");
}
