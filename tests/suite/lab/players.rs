//! Test players, and recordings that stand in for them.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;

use callboard::{Attendance, Drama, Mode, Seconds};
use callboard_lab::{Habit, TestPlayer, play_through};
use serde_json::Value;

use super::{Desk, ERRAND, of_type};
use crate::support::{callboard_in, json_lines, story};

/// A note that names a chest, which only the story's own verb opens, and someone who stays put.
const PUZZLE: &str = r#"
    include: ["std:player", "std:directions"],
    characters: {"you": (player: true, starts: "west"), "porter": (starts: "west")},
    things: {"note": (starts: "west", reveals: "clue"), "chest": (starts: "east")},
    facts: {"clue": "Look in the east.", "treasure": "It is full."},
    verbs: {"prise": (takes: {"object": "thing"}, then: "if object == chest { learn(me, treasure) }")},
    plot: {"found": (when: "knows(player, treasure)", within: "2m", ending: true)},
"#;

/// Each command, as its verb and its target.
fn commands(events: &[Value]) -> Vec<String> {
    let words = |event: &Value| {
        let target = event["roles"].as_object().unwrap().values().next().and_then(Value::as_str);
        format!("{} {}", event["verb"].as_str().unwrap(), target.unwrap_or_default())
    };
    of_type(events, "command").map(words).collect()
}

#[test]
fn the_seven_players_all_play_differently() {
    let desk = Desk::with(PUZZLE);
    let play = |habit| commands(&desk.events(&format!("run s.ron --director none --for 5m --player {habit}")));
    assert_eq!(Habit::ALL.iter().map(play).collect::<BTreeSet<_>>().len(), 7);
}

#[test]
fn the_seeker_solves_what_others_seldom_do_and_the_avoider_never() {
    let results =
        Desk::with(PUZZLE).json("eval s.ron --directors none --players seeker,explorer,avoider --runs 8 --for 3m");
    let [seeker, explorer, avoider] =
        [0, 1, 2].map(|cell| results["cells"][cell]["completion"]["mean"].as_f64().unwrap());
    assert!(seeker > 0.8 && explorer < 0.5 && avoider == 0.0, "{seeker}, {explorer}, {avoider}");
}

#[test]
fn the_seeker_goes_where_a_fact_points() {
    let desk = Desk::with(PUZZLE);
    let after_reading = (1..=6).filter_map(|seed| {
        let commands =
            commands(&desk.events(&format!("run s.ron --director none --player seeker --for 2m --seed {seed}")));
        commands.into_iter().skip_while(|command| command != "examine note").nth(1)
    });
    assert_eq!(after_reading.collect::<BTreeSet<_>>(), BTreeSet::from(["go east".to_owned()]));
}

#[test]
fn the_avoider_leaves_company_and_then_stays_put() {
    let commands = commands(&Desk::with(PUZZLE).events("run s.ron --director none --player avoider --for 4m"));
    assert_eq!(commands[0], "go middle");
    assert!(commands.iter().rev().take(5).all(|command| command == "wait "), "{commands:?}");
}

#[test]
fn the_switcher_is_busy_for_a_spell_and_idle_for_another() {
    let events = Desk::with(&ERRAND.replace("at(player, east)", "false"))
        .events("run s.ron --director none --player switcher --for 30m");
    let mut by_minute = [0; 31];
    of_type(&events, "command").for_each(|event| by_minute[event["t"].as_f64().unwrap() as usize / 60] += 1);
    assert!(
        by_minute[..30].iter().any(|&count| count <= 1) && by_minute.iter().any(|&count| count >= 5),
        "{by_minute:?}"
    );
}

#[test]
fn hints_are_taken_as_often_as_the_setting_says() {
    let desk = Desk::with(&ERRAND.replace("1m", "2m"));
    let cell = |hints| {
        desk.json(&format!("eval s.ron --directors timer --players avoider --runs 4 --hints {hints}"))["cells"][0]
            .take()
    };
    let (always, never) = (cell(1), cell(0));
    assert_eq!((&always["directions"]["mean"], &always["forced"]["mean"]), (&1.0.into(), &0.0.into()));
    assert_eq!(never["forced"]["mean"], 1.0);
    desk.refuses("eval s.ron --hints 1.5", 2, "from 0 to 1");
}

#[test]
fn sparing_a_player_the_views_that_it_would_not_act_on_changes_nothing() {
    let story = story(PUZZLE);
    for &habit in Habit::ALL {
        let fresh = || Drama::new(&story, 3, Mode::Timer).attended(Attendance::Nobody);
        let mut spared = Vec::new();
        play_through(&mut fresh(), habit, 3, Seconds(150.0), |event| {
            spared.push(event.clone());
            ControlFlow::Continue(())
        });
        let (mut drama, mut player) = (fresh(), TestPlayer::new(habit, 3));
        let mut shown = drama.step(Seconds(0.0)).unwrap();
        while !drama.has_ended() && drama.now() < Seconds(150.0) {
            let mut me = drama.player(None).unwrap();
            player.decide(&me.view()).inspect(|act| drop(me.act(act)));
            shown.extend(drama.step(Seconds(1.0)).unwrap());
        }
        assert_eq!(spared, shown, "{habit}");
    }
}

#[test]
fn a_recording_plays_its_own_run_again_and_stands_in_under_other_directors() {
    let desk = Desk::with(PUZZLE);
    let original = desk.events("run s.ron --director timer --player seeker --seed 2 --record r.jsonl");
    assert_eq!(desk.events("run s.ron --director timer --player recording:r.jsonl --seed 2"), original);
    desk.refuses("run s.ron --player recording:r.jsonl --record ./r.jsonl", 1, "it is the recording being played");
    let results = desk.json("eval s.ron --directors none,timer --players recording:r.jsonl --runs 2 --for 4m");
    assert_eq!(
        (&results["cells"][0]["player"], &results["cells"][0]["runs"]),
        (&"recording:r.jsonl".into(), &2.into())
    );
    assert_eq!(results["cells"][1]["completion"]["mean"], 1.0);
}

#[test]
fn a_recording_leaves_out_what_was_undone() {
    let desk = Desk::with(PUZZLE);
    let play = ["play", "s.ron", "--seed", "1", "--director", "none", "--record", "r.jsonl"];
    assert!(callboard_in(desk.0.path(), &play, "examine note\ngo to east\nundo\ngo to middle\n").status.success());
    let events = json_lines(&desk.text("run s.ron --director none --player recording:r.jsonl --for 1m --json"));
    assert_eq!(commands(&events), ["examine note", "go middle"]);
}

#[test]
fn a_recording_that_cannot_be_used_is_refused_by_name() {
    let desk = Desk::with(ERRAND);
    desk.text("run s.ron --director none --for 30s --record r.jsonl");
    fs::write(desk.path("cut.jsonl"), desk.read("r.jsonl").lines().next().unwrap()).unwrap();
    desk.refuses("eval s.ron --players recording:cut.jsonl", 1, "cut.jsonl: this recording is cut short");
    desk.refuses("eval s.ron --players recording:gone.jsonl", 1, "gone.jsonl: ");
    desk.write_story(&ERRAND.replace(r#""you""#, r#""hero""#));
    desk.refuses("run s.ron --player recording:r.jsonl", 1, "r.jsonl: no player is called `you`");
}
