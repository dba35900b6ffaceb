//! The command's flags, output and exit status. Each test runs it in an empty folder.

use serde_json::json;

use crate::support::{HOUSE, callboard, callboard_in, json_lines};

#[test]
fn piped_play_reads_a_command_a_line_and_tells_only_what_the_player_perceives() {
    let told = callboard(
        &["play", "haunt-scene", "--seed", "1", "--director", "timer"],
        "help\r\nhint\nxyzzyq\nfollow Sally\nquit\nlook\n",
    );
    for expected in ["You wake", "appear", "follow Sally", "xyzzyq", "Sally: \"Is it still snowing"] {
        assert!(told.contains(expected), "no `{expected}` in:\n{told}");
    }
    assert!(!told.contains("[director]") && !told.contains("> look"));
}

#[test]
fn play_with_no_story_plays_the_default_one() {
    assert!(callboard(&["play"], "").starts_with("Haunt"));
}

#[test]
fn run_ends_with_a_summary_that_adds_up() {
    let events =
        json_lines(&callboard(&["run", "haunt-scene", "--json", "--director", "reactive", "--player", "idler"], ""));
    assert!(events.iter().all(|event| event["t"].is_number() && event["type"].is_string()));
    let count = |of_type: &str| json!(events.iter().filter(|event| event["type"] == of_type).count());
    let summary = events.last().unwrap();
    assert_eq!(
        (&summary["type"], &summary["ending"], &summary["completed"]),
        (&json!("summary"), &json!("body_found"), &json!(true))
    );
    assert_eq!((&summary["violations"], &summary["directions"]), (&count("violation"), &count("direction")));
}

#[test]
fn a_stalled_story_does_not_look_clean() {
    let events = json_lines(&callboard(&["run", "haunt-scene", "--json", "--for", "2.5s"], ""));
    let summary = events.last().unwrap();
    assert_eq!((&summary["t"], &summary["completed"], &summary["unreached"]), (&json!(2.5), &json!(false), &json!(6)));
}

#[test]
fn logs_go_to_standard_error_and_only_when_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &[&str]| {
        callboard_in(folder.path(), &[&["run", "haunt-scene", "--player", "idler", "--for", "70s"], flags].concat(), "")
    };
    let (quiet, verbose) = (run(&[]), run(&["-v"]));
    assert!(quiet.stderr.is_empty() && String::from_utf8_lossy(&verbose.stderr).contains("small_talk"));
    assert_eq!(quiet.stdout, verbose.stdout);
}

#[test]
fn eval_gives_the_same_bytes_on_any_number_of_threads() {
    let eval = |jobs, format: &[&str]| {
        callboard(
            &[
                &["eval", "haunt-scene", "--runs", "3", "--for", "6m", "--directors", "none,timer", "--jobs", jobs],
                format,
            ]
            .concat(),
            "",
        )
    };
    let results = eval("1", &["--json"]);
    assert_eq!(results, eval("3", &["--json"]));
    let cell = &json_lines(&results)[0]["cells"][0];
    assert_eq!((&cell["director"], &cell["player"], &cell["runs"]), (&json!("none"), &json!("explorer"), &json!(3)));
    let is_the_heading = |line: &str| line.starts_with("director") && line.contains("intrusiveness");
    assert!(eval("2", &[]).lines().any(is_the_heading));
}

#[test]
fn every_built_in_story_and_world_checks_clean() {
    for name in callboard::built_in_stories().iter().map(String::as_str).chain(["inn"]) {
        let report = &json_lines(&callboard(&["check", name, "--json", "--effort", "0"], ""))[0];
        assert_eq!((&report["ok"], &report["diagnostics"]), (&json!(true), &json!([])), "{name}");
        assert_eq!(report.get("endings").is_none(), name == "inn");
    }
}

#[test]
fn wrong_usage_is_status_2_and_a_missing_story_is_status_1() {
    let folder = tempfile::tempdir().unwrap();
    let status = |arguments: &[&str]| callboard_in(folder.path(), arguments, "").status.code();
    for usage in [
        &["dance"][..],
        &["run"],
        &["run", "haunt-scene", "--director", "x"],
        &["run", "haunt-scene", "--for", "x"],
        &["eval", "haunt-scene", "--runs", "0"],
    ] {
        assert_eq!(status(usage), Some(2), "{usage:?}");
    }
    for command in ["play", "run", "serve", "check", "eval"] {
        assert_eq!((status(&[command, "nothing"]), status(&[command, "."])), (Some(1), Some(1)), "{command}");
    }
}

#[test]
fn a_story_cannot_send_commands_to_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let story = format!(
        r#"Story(format: 1, title: "\u{{1b}}[2J", {HOUSE} characters: {{"me_": (player: true, starts: "west")}}, plot: {{"p": (then: "narrate(`\u{{1b}}]0;x\u{{7}}`)")}})"#
    );
    std::fs::write(folder.path().join("story.ron"), story).unwrap();
    for command in [&["play", "."][..], &["run", ".", "--for", "1"]] {
        let told = String::from_utf8(callboard_in(folder.path(), command, "").stdout).unwrap();
        assert!(told.contains("]0;x") && !told.contains(['\u{1b}', '\u{7}']), "{told}");
    }
}

#[test]
fn the_repository_shows_cargo_install_only_one_program() {
    // Cargo looks for packages in every folder that is not hidden.
    let folders = std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap().map(|entry| entry.unwrap());
    for folder in folders.filter(|it| !it.file_name().to_string_lossy().starts_with('.')).map(|it| it.path()) {
        let Ok(manifest) = std::fs::read_to_string(folder.join("Cargo.toml")) else { continue };
        let has_program =
            manifest.contains("[[bin]]") || ["src/bin", "src/main.rs"].iter().any(|it| folder.join(it).exists());
        assert!(!has_program, "{}", folder.display());
    }
}
