//! Playing the story that `play` starts by default, through the command.

use std::process::Command;

use crate::race;
use crate::support::{STORY, timed};

fn command(arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_callboard")).args(arguments).output().expect("the command runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn two_threads() -> f64 {
    let eval =
        |jobs| command(&["eval", STORY, "--directors", "reactive,timer", "--runs", "4", "--json", "--jobs", jobs]);
    let ((two, our_time), (one, their_time)) = race(2, || eval("2"), || eval("1"));
    assert_eq!(two, one);
    eprintln!("an experiment: {our_time:.1} s on two threads, {their_time:.1} s on one");
    their_time / our_time
}

/// The whole command, from start-up to the ending, for three test players. Each has the best of three times.
pub fn against_real_time() -> f64 {
    let (mut story_time, mut real_time) = (0.0, 0.0);
    for player in ["explorer", "follower", "seeker"] {
        let play = || timed(|| command(&["run", STORY, "--director", "predictive", "--player", player, "--json"]));
        let (events, seconds) = play();
        let seconds = (1..3).fold(seconds, |least, _| least.min(play().1));
        let last = events.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let summary: serde_json::Value = serde_json::from_slice(last).expect("it ends with a summary");
        assert!(summary["ending"].is_string(), "{summary}");
        (story_time, real_time) = (story_time + summary["t"].as_f64().unwrap_or_default(), real_time + seconds);
    }
    eprintln!("{story_time:.0} s of story in {real_time:.1} s");
    story_time / real_time
}
