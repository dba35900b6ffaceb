//! The scene of the body in the library, played through.

use callboard::{Mode, ReplyStatus};
use serde_json::Value;

use crate::support::{Play, callboard, json_lines};

/// Has overheard Sally, and knows that the body is theirs.
fn knowing_the_worst(seed: u64, director: Mode) -> Play {
    let mut play = overhearing(seed, director);
    play.command("go to the library").command("examine the body");
    assert!(play.first("plot_point", "id", "own_body").is_some());
    play
}

fn overhearing(seed: u64, director: Mode) -> Play {
    let mut play = Play::built_in("haunt-scene", seed, director);
    while play.first("point_opened", "point", "body_seen").is_none() {
        assert!(play.now() < 300.0, "the small talk never came");
        play.command("follow sally");
    }
    play
}

fn finder(play: &Play) -> &Value {
    &play.first("plot_point", "id", "body_found").expect("the body is found")["roles"]["finder"]
}

#[test]
fn the_small_talk_waits_until_the_player_is_within_two_metres() {
    let mut play = Play::built_in("haunt-scene", 1, Mode::None);
    play.run(20.0);
    assert!(play.first("plot_point", "id", "small_talk").is_none());
    let play = overhearing(1, Mode::None);
    let heard = play.all("say").into_iter().filter(|say| say["line"].as_str().unwrap().starts_with("weather_chat"));
    let speakers: Vec<_> = heard.map(|say| say["who"].as_str().unwrap()).collect();
    assert_eq!(speakers, ["sally", "innkeeper", "sally", "innkeeper"]);
    assert_eq!(play.first("point_opened", "point", "small_talk").unwrap()["deadline"], 120.0);
}

#[test]
fn a_bold_guest_follows_the_ghost_to_the_body() {
    let mut play = knowing_the_worst(1, Mode::None);
    // The timid are kept out of the way, or they might run into the library first.
    for timid in ["sally", "tobias"] {
        play.direct(timid, "go_to(kitchen)", true).direct(timid, "pause(200)", true);
    }
    let colonel_is = play.room_of("colonel");
    play.command(&format!("go to {colonel_is}"))
        .command("follow the colonel")
        .command("appear")
        .command("go to the library");
    play.until(60.0, |play| play.first("plot_point", "id", "body_found").is_some());
    assert!(["colonel", "vera"].contains(&finder(&play).as_str().unwrap()));
    assert!(play.run(90.0).drama.summary().completed);
}

#[test]
fn the_finder_is_whomever_the_player_brings() {
    let mut play = knowing_the_worst(1, Mode::None);
    play.command("follow sally").command("possess sally");
    for _ in 0..20 {
        if play.first("plot_point", "id", "body_found").is_none() {
            play.command("go to the library").run(10.0);
        }
    }
    assert_eq!(finder(&play), "sally");
}

#[test]
fn a_player_who_does_not_know_of_the_body_is_foreseen_to_miss_it_and_steered_in_time() {
    const SEEDS: u64 = 12;
    let (mut foreseen, mut late) = (0, 0);
    for seed in 1..=SEEDS {
        let mut play = overhearing(seed, Mode::Predictive);
        play.command("go to the kitchen");
        play.until(200.0, |play| play.first("plot_point", "id", "body_seen").is_some());
        let direction = play.first("direction", "point", "body_seen").unwrap();
        let before = |event: &&Value| event["point"] == "body_seen" && event["t"].as_f64() <= direction["t"].as_f64();
        if let Some(forecast) = play.all("forecast").into_iter().rfind(before) {
            assert_eq!(direction["reason"], "predicted");
            assert_eq!(forecast["blame"], "knows(player, body_in_library)");
            foreseen += u64::from(forecast["risk"].as_f64().unwrap() > 0.5);
        }
        late += usize::from(play.first("violation", "point", "body_seen").is_some());
    }
    assert!(foreseen >= SEEDS * 3 / 4, "{foreseen}");
    // The last effort waits for a scene that the player is watching, which now and then makes it late.
    assert!(late <= 1, "{late}");
}

#[test]
fn a_player_who_is_on_the_way_is_left_alone() {
    let mut play = overhearing(1, Mode::Predictive);
    play.command("examine the register").command("go to the garden").begin("go to the library");
    let risk = play.run(1.0).drama.forecast().into_iter().find(|it| it.point == "body_seen").unwrap().risk;
    play.until(60.0, |play| play.first("plot_point", "id", "body_seen").is_some());
    assert_eq!(risk, 0.0);
    assert!(play.first("direction", "point", "body_seen").is_none());
}

#[test]
fn the_ghost_passes_through_walls_and_cannot_touch_or_speak() {
    let mut play = Play::built_in("haunt-scene", 1, Mode::None);
    play.command("go to the rose room");
    let entered: Vec<_> =
        play.all("enter").into_iter().filter(|enter| enter["who"] == "ghost").map(|enter| &enter["room"]).collect();
    assert_eq!(entered, ["rose_room"], "the only door is by way of the hall");
    for attempt in ["take the bed", "speak"] {
        assert_eq!(play.drama.player(None).unwrap().command(attempt).status, ReplyStatus::Refused, "{attempt}");
    }
}

#[test]
fn the_ghost_frightens_only_those_who_see_it() {
    let mut play = overhearing(1, Mode::None);
    assert_eq!(play.character("sally").drives["fear"], 0.0);
    play.command("follow sally").command("appear");
    assert!(play.character("sally").drives["fear"] > 0.15);
    assert_eq!(play.first("say", "line", "scream").unwrap()["path"][0], "flee");
    assert_eq!(play.character("tobias").drives["fear"], 0.0);
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_does_not() {
    let run = |seed| callboard(&["run", "haunt-scene", "--json", "--for", "100s", "--seed", seed], "");
    assert_eq!(run("7"), run("7"));
    assert_ne!(run("7"), run("8"));
}

#[test]
fn shadow_gives_the_events_of_none_and_forecasts() {
    let run =
        |director| json_lines(&callboard(&["run", "haunt-scene", "--json", "--for", "4m", "--director", director], ""));
    let (forecasts, rest): (Vec<_>, Vec<_>) = run("shadow").into_iter().partition(|event| event["type"] == "forecast");
    assert!(forecasts.len() > 5);
    assert_eq!(rest, run("none"));
}

#[test]
fn a_forecast_sees_what_a_player_has_begun_and_not_what_they_mean_to_do_next() {
    let forecasts = |commands: &str| {
        let mut play = Play::built_in("haunt-scene", 3, Mode::Shadow);
        let while_waiting = play.begin(commands).run(5.0).drama.forecast();
        assert_eq!(play.each("command", "verb"), ["wait"]);
        (while_waiting, play.run(12.0).drama.forecast())
    };
    let (helpful, idle) =
        (forecasts("wait, then go to the lobby, then follow Sally"), forecasts("wait, then wait, then wait"));
    assert!(!helpful.0.is_empty());
    assert_eq!(helpful.0, idle.0);
    assert_ne!(helpful.1, idle.1);
}

#[test]
fn prediction_prevents_most_of_the_violations_that_reacting_allows() {
    let results = &json_lines(&callboard(
        &["eval", "haunt-scene", "--runs", "2", "--directors", "none,reactive,predictive", "--json"],
        "",
    ))[0];
    let [none, reactive, predictive] =
        [0, 1, 2].map(|index| results["pooled"][index]["violations"]["mean"].as_f64().unwrap());
    assert!(none >= 2.0, "left alone, players miss {none} of 7 deadlines");
    assert!(predictive <= 0.15 * reactive, "{predictive} against {reactive}");
    assert_eq!(results["pooled"][2]["completion"]["mean"], 1.0);
}

#[test]
fn what_the_prose_mentions_is_not_called_an_unknown_word_and_an_absent_guest_cannot_hear() {
    let mut play = Play::built_in("haunt-scene", 1, Mode::None);
    let player = play.drama.player(None).unwrap();
    assert!(player.parse("examine the suitcase").message.contains("did not mean to stay"));
    assert!(player.parse("examine the sheets").message.contains("part of the scene"));
    assert!(player.parse("examine the zeppelin").message.contains("does not know the word"));
    assert!(player.parse("tell Sally to wait").message.contains("cannot hear you"));
    assert_eq!(player.parse("scare Sally").actions[0].verb, "appear");
}

#[test]
fn a_short_walk_does_not_swallow_the_play() {
    for seed in 1..=8 {
        let mut play = Play::built_in("haunt-scene", seed, Mode::Predictive);
        play.run(45.0).command("go to the hall").command("go to the lobby");
        let (began, directions) = (play.now(), play.all("direction").len());
        play.command("go to sally");
        let during = &play.all("direction")[directions..];
        assert!(play.now() - began < 75.0, "seed {seed}: {} s", play.now() - began);
        assert!(during.len() <= 2 && during.iter().all(|it| it["forced"] != true), "seed {seed}: {during:?}");
    }
}

#[test]
fn nothing_is_forced_while_there_is_time_for_hints() {
    for seed in 1..=12 {
        let mut play = Play::built_in("haunt-scene", seed, Mode::Predictive);
        assert!(play.run(60.0).all("direction").iter().all(|it| it["forced"] != true), "seed {seed}");
    }
}
