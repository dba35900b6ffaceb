//! A recording is never destroyed unasked, and its replay says where play jumped.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use callboard::{Drama, Recording};
use serde_json::json;

use crate::support::{callboard_in, json_lines};

const STORY: &str = "tale.ron";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(STORY), include_str!("../kept/0.1.0/programs/story.ron")).unwrap();
    folder
}

fn printed(folder: &Path, arguments: &[&str], input: &str) -> String {
    let output = callboard_in(folder, arguments, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn request(method: &str, params: serde_json::Value) -> String {
    format!("{}\n", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn recording_to_the_same_file_again_keeps_each_earlier_one_beside_it() {
    let folder = folder();
    for seed in ["1", "2", "3"] {
        let said = printed(folder.path(), &["serve", STORY, "--seed", seed, "--record", "a.jsonl"], "");
        assert_eq!(said.contains("The earlier recording is kept as"), seed != "1");
    }
    assert_eq!(files(folder.path()), ["a.1.jsonl", "a.2.jsonl", "a.jsonl", STORY]);
    let seed = |name| json_lines(&fs::read_to_string(folder.path().join(name)).unwrap())[0]["seed"].clone();
    assert_eq!(["a.1.jsonl", "a.2.jsonl", "a.jsonl"].map(seed), [1, 2, 3]);
}

#[test]
fn a_kill_keeps_the_recording_as_far_as_the_last_step() {
    let folder = folder();
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    command.args(["serve", STORY, "--record", "a.jsonl"]).current_dir(folder.path());
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let requests = [request("step", json!([3])), request("command", json!(["look"])), request("step", json!([4.5]))];
    server.stdin.as_mut().unwrap().write_all(requests.concat().as_bytes()).unwrap();
    assert_eq!(BufReader::new(server.stdout.as_mut().unwrap()).lines().take(3).count(), 3);
    server.kill().unwrap();
    server.wait().unwrap();

    assert_eq!(files(folder.path()), ["a.jsonl", STORY]);
    let output = callboard_in(folder.path(), &["replay", "a.jsonl", "--json"], "");
    assert!(output.status.success() && String::from_utf8(output.stderr).unwrap().contains("never closed"));
    let events = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert!(events.iter().any(|event| event["type"] == "command" && event["t"] == 3.0));
    assert_eq!(events.last().unwrap()["t"], 7.5);
}

#[test]
fn a_replay_marks_an_undo_and_ends_as_the_play_did() {
    let folder = folder();
    printed(folder.path(), &["play", STORY, "--record", "a.jsonl"], "wait 5s\nundo\ngo to the lodge\n");
    let told = printed(folder.path(), &["replay", "a.jsonl"], "");
    assert!(told.contains("0:05  [rewind] Back to 0:00."), "{told}");
    assert!(told.lines().last().unwrap().contains("Ended with arrival"), "{told}");
    assert!(!printed(folder.path(), &["replay", "a.jsonl", "--json"], "").contains("rewind"));
    let lines = json_lines(&printed(folder.path(), &["replay", "a.jsonl", "--json", "--jumps"], ""));
    let jump = lines.iter().find(|line| line["type"] == "rewind").unwrap();
    assert_eq!((&jump["t"], &jump["to"]), (&json!(5.0), &json!(0.0)));
}

#[test]
fn a_replay_sums_up_each_play_before_its_restart() {
    let folder = folder();
    let calls =
        [("step", json!([60])), ("reset", json!([9])), ("command", json!(["go to the lodge"])), ("step", json!([60]))];
    let input: String = calls.into_iter().map(|(method, params)| request(method, params)).collect();
    printed(folder.path(), &["serve", STORY, "--record", "a.jsonl"], &input);
    let told = printed(folder.path(), &["replay", "a.jsonl"], "");
    let places = ["Ended with called_in", "[restart] The story begins again, with seed 9.", "Ended with arrival"]
        .map(|it| told.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{told}");
}

/// Runs the command where no file may be over so many blocks long. Going over is an error, or with `is_fatal` a kill.
#[cfg(target_os = "linux")]
fn on_a_full_disk(folder: &Path, blocks: u32, is_fatal: bool, command: &str) -> std::process::Output {
    let script = format!("ulimit -c 0; ulimit -f {blocks}; {} {command}", if is_fatal { "" } else { "trap '' XFSZ;" });
    Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_callboard")]).current_dir(folder).output().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_that_is_killed_leaves_the_old_one_and_no_litter() {
    let folder = folder();
    printed(folder.path(), &["play", STORY], "save mine\n");
    let earlier = fs::read(folder.path().join("mine.save")).unwrap();
    assert!(!on_a_full_disk(folder.path(), 2, true, r#"echo save mine | "$0" play tale.ron"#).status.success());
    assert_eq!(files(folder.path()), ["mine.save", STORY]);
    assert_eq!(fs::read(folder.path().join("mine.save")).unwrap(), earlier);
}

#[test]
#[cfg(target_os = "linux")]
fn new_on_a_full_disk_leaves_nothing_and_can_be_tried_again() {
    let folder = folder();
    let failed = on_a_full_disk(folder.path(), 2, false, r#""$0" new deep/mine --from haunt"#);
    assert!(String::from_utf8(failed.stderr).unwrap().contains("cannot write"));
    assert_eq!(files(folder.path()), [STORY]);
    printed(folder.path(), &["new", "deep/mine", "--from", "haunt"], "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_recording_that_fills_the_disk_fails_its_command_and_is_kept_as_far_as_it_went() {
    let folder = folder();
    let failed =
        on_a_full_disk(folder.path(), 12, false, r#"yes look | head -99 | "$0" play tale.ron --record a.jsonl"#);
    assert!(!failed.status.success() && String::from_utf8(failed.stderr).unwrap().contains("cannot write `a.jsonl`"));
    assert!(printed(folder.path(), &["replay", "a.jsonl"], "").contains("you> look"));
}

/// A key that can be begged only after ten seconds, and must be brought to the east room.
const ERRAND: &str = r#"include: "std:player", variables: {"has_key": false, "is_ready": false},
    characters: {"you": (player: true, starts: "west")},
    verbs: {"beg": (refuse: {"!is_ready": "Not yet."}, steps: ["wait(3)", "has_key = true"])},
    plot: {"ready": (not_before: 10, then: "is_ready = true"), "home": (when: ["has_key", "at(you, east)"], ending: true)}"#;

/// Replays commands, each with its tick, as a version recorded them. Gives the drama as that leaves it.
fn replayed(version: &str, commands: &[(u32, &str)], end: u32) -> Drama {
    let story = crate::support::story(ERRAND);
    let heading = json!({"callboard_recording": 1, "version": version, "story": "", "fingerprint": "0", "seed": 1,
        "director": "none", "attendance": "person"});
    let entry =
        |&(at, text): &(u32, &str)| json!({"at": at, "input": {"command": {"who": "you", "hypotheses": [text]}}});
    let lines = [heading].into_iter().chain(commands.iter().map(entry)).chain([json!({"at": end, "input": "end"})]);
    let recording: Recording = lines.map(|line| format!("{line}\n")).collect::<String>().parse().unwrap();
    let mut drama = recording.drama(&story);
    recording.play(&mut drama, |_| Ok::<_, ()>(())).unwrap();
    drama
}

#[test]
fn a_command_from_another_version_waits_for_the_one_before_it_and_until_it_can_be_done() {
    let cuts_short = [(110, "beg"), (120, "go to east")];
    let is_too_early = [(80, "beg"), (150, "go to east")];
    for commands in [cuts_short, is_too_early] {
        assert!(replayed("0.1.0", &commands, 160).summary().completed, "{commands:?}");
        assert!(!replayed(env!("CARGO_PKG_VERSION"), &commands, 600).has_ended(), "{commands:?}");
    }
}

#[test]
fn recordings_that_0_1_made_of_a_market_with_a_wandering_cast_reach_their_ending() {
    let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
    let story = callboard::load(format!("{tests}/stories/market.ron")).unwrap();
    for seed in [1, 3] {
        let text = fs::read_to_string(format!("{tests}/kept/0.1.0/market-{seed}.jsonl")).unwrap();
        let recording: Recording = text.parse().unwrap();
        let mut drama = recording.drama(&story);
        recording.play(&mut drama, |_| Ok::<_, ()>(())).unwrap();
        assert_eq!(drama.summary().ending.as_deref(), Some("aboard"), "{seed}");
    }
}

#[test]
fn a_change_of_mind_in_another_version_stands_if_waiting_mends_nothing() {
    let drama = replayed("0.1.0", &[(0, "go to east"), (40, "go to west")], 100);
    assert_eq!((drama.now().0, drama.overview().characters[0].room.as_deref()), (10.0, Some("west")));
}
