//! `new`, and recordings.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{callboard_in, json_lines};

pub fn printed(folder: &Path, arguments: &[&str], input: &str) -> String {
    let output = callboard_in(folder, arguments, input);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn new_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), "mine").unwrap();
    assert_eq!(callboard_in(folder.path(), &["new", ".", "--from", "haunt-scene"], "").status.code(), Some(1));
    assert_eq!(
        (fs::read_dir(folder.path()).unwrap().count(), fs::read(folder.path().join("story.ron")).unwrap()),
        (1, b"mine".into())
    );
}

#[test]
fn a_copy_of_a_built_in_story_plays_as_the_original_does_and_has_its_own_world() {
    let folder = tempfile::tempdir().unwrap();
    for name in callboard::built_in_stories() {
        printed(folder.path(), &["new", "copy", "--from", &name], "");
        let run =
            |story: &str| printed(folder.path(), &["run", story, "--json", "--for", "10s", "--director", "timer"], "");
        assert_eq!(run("copy"), run(&name), "{name}");
        assert_eq!(folder.path().join("copy/inn.ron").exists(), name == "haunt-scene");
        fs::remove_dir_all(folder.path().join("copy")).unwrap();
    }
}

#[test]
fn a_recording_of_run_replays_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let run = printed(folder.path(), &["run", "haunt-scene", "--json", "--for", "70s", "--record", "a.jsonl"], "");
    assert_eq!(printed(folder.path(), &["replay", "a.jsonl", "--json"], ""), run);
}

#[test]
fn a_recording_of_serve_holds_every_kind_of_input() {
    let folder = tempfile::tempdir().unwrap();
    let calls = [
        ("set", json!(["GrannyMood", 1])),
        ("reset", json!([5])),
        ("control", json!([callboard::load("granny").unwrap().controls()[1].id])),
        ("signal", json!(["shots_fired"])),
        ("track", json!(["granny", 3.0, 3.0])),
        ("set", json!(["MarineAction", 2])),
    ];
    let call = |method: &str, params: &Value| {
        json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
    };
    let input: Vec<_> =
        calls.iter().flat_map(|(method, params)| [call(method, params), call("step", &json!([6.5]))]).collect();
    let replies = json_lines(&printed(folder.path(), &["serve", "granny", "--record", "a.jsonl"], &input.join("\n")));
    let served: Vec<_> =
        replies.iter().filter_map(|reply| reply["result"]["events"].as_array()).flatten().cloned().collect();
    let replayed = json_lines(&printed(folder.path(), &["replay", "a.jsonl", "--json"], ""));
    assert!(replies.iter().all(|reply| reply.get("error").is_none()) && served.len() > 20);
    assert_eq!(served, replayed[..replayed.len() - 1]);
}

#[test]
fn a_recording_of_play_says_when_its_story_has_changed_and_a_bad_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    printed(folder.path(), &["new", "tale"], "");
    printed(
        folder.path(),
        &["play", "tale", "--record", "a.jsonl"],
        "go to the jetty\nundo\ngo to the office then read the timetable\n",
    );
    assert!(printed(folder.path(), &["replay", "a.jsonl"], "").contains("altered in pencil"));
    let complaint = |file: &str| {
        let output = callboard_in(folder.path(), &["replay", file], "");
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    fs::write(path("tale/story.ron"), fs::read_to_string(path("tale/story.ron")).unwrap().replace("pencil", "ink"))
        .unwrap();
    assert!(matches!(complaint("a.jsonl"), (Some(0), said) if said.contains("the story has changed")));
    let recording = fs::read_to_string(path("a.jsonl")).unwrap();
    fs::write(path("old.jsonl"), recording.replacen(env!("CARGO_PKG_VERSION"), "0.0.1", 1)).unwrap();
    assert!(matches!(complaint("old.jsonl"), (Some(0), said) if said.contains("made with Callboard 0.0.1")));
    for (bad, why) in [
        (recording.lines().take(2).collect::<Vec<_>>().join("\n"), "cut short"),
        (recording.replacen("\"at\"", "\"ta\"", 1), "line 2"),
        (recording.replacen("recording\":2", "recording\":3", 1), "newer version"),
        ("Story()".to_owned(), "not a Callboard recording"),
    ] {
        fs::write(path("bad.jsonl"), bad).unwrap();
        assert!(
            matches!(complaint("bad.jsonl"), (Some(1), said) if said.contains("bad.jsonl") && said.contains(why)),
            "{why}"
        );
    }
    assert_eq!(callboard_in(folder.path(), &["run", "tale", "--record", "tale/story.ron"], "").status.code(), Some(1));
}

#[test]
fn a_play_that_cannot_start_leaves_an_earlier_recording_alone() {
    let folder = tempfile::tempdir().unwrap();
    let recording = || fs::read(folder.path().join("a.jsonl")).unwrap();
    printed(folder.path(), &["play", "haunt-scene", "--record", "a.jsonl"], "look\n");
    let before = recording();
    let output = callboard_in(folder.path(), &["play", "haunt-scene", "--real-time", "--record", "a.jsonl"], "");
    assert_eq!((output.status.code(), recording()), (Some(1), before));
}

/// Starts a command that records to `a.jsonl`, gives it a line, and waits for it to print `answer`.
#[cfg(unix)]
fn recording_in(folder: &Path, command: &str, line: &str, answer: &str) -> std::process::Child {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut program = Command::new(env!("CARGO_BIN_EXE_callboard"));
    program.args([command, "haunt-scene", "--director", "none", "--record", "a.jsonl"]).current_dir(folder);
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains(answer)));
    child
}

#[cfg(unix)]
#[test]
fn a_recording_is_kept_when_its_command_is_interrupted() {
    use rustix::process::{Pid, Signal, kill_process};

    let step = r#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": [5]}"#;
    for (command, line, answer) in [("play", "wait 5s", "> wait"), ("serve", step, "result")] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = recording_in(folder.path(), command, line, answer);
        let _still_open = child.stdin.take();
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert!(child.wait().unwrap().success(), "{command}");
        let summary = json_lines(&printed(folder.path(), &["replay", "a.jsonl", "--json"], "")).pop().unwrap();
        assert!(summary["t"].as_f64() >= Some(5.0) && fs::read_dir(folder.path()).unwrap().count() == 1, "{command}");
    }
}
