//! The Angry Grandmother: her choices, her delivery, her zones, and the exercise around her.

mod choosing;
mod delivery;
mod exercise;
mod moods;
mod rant;
mod tracking_noise;
mod zones;

use std::collections::BTreeMap;

use callboard::{Mode, Story};
use serde_json::Value;

use crate::support::Play;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stories/granny");

const ALLEY: [f64; 2] = [5.5, 7.0];
const ENTRANCE: [f64; 2] = [9.5, 7.5];
const COLD: [f64; 2] = [13.0, 6.0];
const WARM: [f64; 2] = [12.0, 10.0];
const HOT: [f64; 2] = [14.5, 12.0];

fn granny() -> &'static Story {
    static STORY: std::sync::OnceLock<Story> = std::sync::OnceLock::new();
    STORY.get_or_init(|| callboard::load(FOLDER).unwrap_or_else(|error| panic!("{error}")))
}

/// As a host sees her, a second after the start.
fn hosted(seed: u64) -> Play {
    let mut play = Play::new(granny(), seed, Mode::Predictive);
    play.run(1.0);
    play
}

/// Ranting, and past the line that she opens with.
fn ranting(seed: u64) -> Play {
    let mut play = hosted(seed);
    play.set("GrannyMood", 1).run(20.0);
    play
}

fn stand(play: &mut Play, place: [f64; 2], seconds: f64) {
    play.drama.track("corporal", place, None, None).unwrap();
    play.run(seconds);
}

#[derive(Clone, Debug, PartialEq)]
struct Said {
    t: f64,
    seconds: f64,
    line: String,
    text: String,
    path: Vec<String>,
}

fn said(play: &Play) -> Vec<Said> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let read = |event: &Value| Said {
        t: number(&event["t"]),
        seconds: number(&event["seconds"]),
        line: text(&event["line"]),
        text: text(&event["text"]),
        path: event["path"].as_array().unwrap().iter().map(text).collect(),
    };
    play.all("say").into_iter().filter(|event| event["who"] == "granny").map(read).collect()
}

fn last(play: &Play) -> Said {
    said(play).pop().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn cuts(play: &Play) -> usize {
    play.all("say_end").iter().filter(|event| event["interrupted"] == true).count()
}

/// Runs until she has just begun another line.
fn next_line(play: &mut Play) -> Said {
    let before = play.all("say").len();
    last(play.until(30.0, |play| play.all("say").len() > before))
}

/// Sets a variable, and gives the line that starts in the next tick.
fn request(play: &mut Play, name: &str, value: u32) -> Said {
    let line = last(play.set(name, value).run(0.1));
    assert_eq!(line.t, play.now(), "no answer to {name} = {value}");
    line
}

/// The least time from the end of a line to its next start.
fn shortest_repeat(lines: &[Said]) -> f64 {
    let mut ended = BTreeMap::new();
    let gaps = lines.iter().filter_map(|said| Some(said.t - ended.insert(&said.line, said.t + said.seconds)?));
    gaps.fold(f64::MAX, f64::min) + 1e-6
}
