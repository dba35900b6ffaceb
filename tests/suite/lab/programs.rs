//! Directors and players in other processes, here written for `sh`.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Desk, ERRAND, of_type};
use crate::support::json_lines;

/// `call METHOD [PARAMS]` leaves its reply in `$reply`, and `finish` lets the rest of the run pass.
const PRELUDE: &str = r#"
    call() { echo "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"$1\", \"params\": {$2}}"; read -r reply; }
    finish() { call step '"seconds": 9999'; }
"#;
const WALKER: &str = r#"call step '"seconds": 2.5'; call command '"text": "go to east"'; finish"#;
const SHOVER: &str = r#"call step '"seconds": 7'; call give '"id": "compulsion", "point": "arrival"'; finish"#;

impl Desk {
    fn script(&self, name: &str, body: &str) {
        fs::write(self.path(name), format!("{PRELUDE}\n{body}\n")).unwrap();
    }

    /// The results of an experiment in which some runs fail.
    fn failing(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert_eq!(output.status.code(), Some(1), "{line}");
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

#[test]
fn a_program_can_play_and_another_direct_each_at_its_own_pace() {
    let desk = Desk::with(ERRAND);
    desk.script("walker", &WALKER.replace("east", "middle"));
    desk.script("shover", SHOVER);
    let events =
        desk.events("run s.ron --player exec:sh~walker --director exec:sh~shover --timeout 5m --record r.jsonl");
    assert_eq!(of_type(&events, "command").map(|it| &it["t"]).collect::<Vec<_>>(), [2.5]);
    let directions: Vec<_> = of_type(&events, "direction").map(|it| (&it["t"], &it["reason"])).collect();
    assert_eq!(directions, [(&json!(7.0), &json!("external"))]);
    assert_eq!(events.last().unwrap()["completed"], true);
    assert_eq!(desk.events("replay r.jsonl"), events);
    let results =
        desk.json("eval s.ron --directors none,exec:sh~shover --players avoider --runs 2 --for 1m --timeout 5m");
    assert_eq!(
        (&results["subject"], &results["differences"][0]["completion"]["mean"]),
        (&json!("exec:sh shover"), &json!(1.0))
    );
}

#[test]
fn a_player_is_shown_nothing_hidden_and_a_director_does_nothing_uncounted() {
    let desk = Desk::with(ERRAND);
    let probe = |method: &str, log: &str| {
        format!(
            r#"call {method}; echo "$reply" > {log}; call step '"seconds": -1'; echo "$reply" >> {log}; finish; echo "$reply" >> {log}"#
        )
    };
    desk.script("player", &probe("state", "seen"));
    desk.script("director", &probe(r#"direct '"who": "you", "order": "visit(east)"'"#, "told"));
    desk.text("run s.ron --player exec:sh~player --director exec:sh~director --for 70s --timeout 5m");
    for (log, violations) in [("seen", 0), ("told", 1)] {
        let replies = json_lines(&desk.read(log));
        assert_eq!([&replies[0]["error"]["code"], &replies[1]["error"]["code"]], [-32_601, -32_602]);
        let end = &replies[2]["result"];
        assert_eq!((&end["t"], &end["ended"]), (&json!(70.0), &json!(true)));
        assert_eq!(of_type(end["events"].as_array().unwrap(), "violation").count(), violations, "{log}");
    }
}

#[test]
fn a_program_that_dies_or_talks_nonsense_fails_its_run_and_no_other() {
    let desk = Desk::with(ERRAND);
    for (misdeed, words) in [
        (
            r#"call step '"seconds": 3'; exit 7"#,
            "at 0:03, the player's program stopped before the run was over (exit status: 7)",
        ),
        ("echo hello", "wrote `hello`, which is not a JSON-RPC request"),
        ("printf '\\377\\n'", "which is not a JSON-RPC request"),
        ("head -c 2000000 /dev/zero", "wrote a line of more than 1 MiB"),
        (r#"while :; do call step '"seconds": 0'; done"#, "wrote 1000 lines without letting time pass"),
    ] {
        desk.script("flaky", &format!("if [ $CALLBOARD_SEED = 2 ]; then {misdeed}; exit; fi; {WALKER}"));
        let results =
            desk.failing("eval s.ron --directors none --players exec:sh~flaky,idler --runs 3 --for 20s --timeout 5m");
        let [failure] = &results["failures"].as_array().unwrap()[..] else { panic!("{}", results["failures"]) };
        assert!(failure["seed"] == 2 && failure["message"].as_str().unwrap().contains(words), "{failure}");
        let cell = &results["cells"][0];
        assert_eq!([&cell["runs"], &cell["failed"], &results["cells"][1]["runs"]], [2, 1, 3]);
        assert_eq!(cell["completion"]["mean"], 1.0);
    }
}

#[test]
fn a_program_that_hangs_is_killed_with_all_that_it_started() {
    let desk = Desk::with(ERRAND);
    // Whatever survived would hold standard error open, and the test would wait on it for ever.
    desk.script("silent", "sleep 99999 & sleep 99999");
    desk.script("deaf", r#"yes '{"jsonrpc": "2.0", "id": 1, "method": "describe"}'"#);
    let results = desk.failing("eval s.ron --directors exec:sh~silent,exec:sh~deaf,none --players idler --runs 1 --for 9s --timeout 0.3 --out o");
    let whys: Vec<_> = results["failures"].as_array().unwrap().iter().map(|failure| &failure["message"]).collect();
    assert_eq!(whys, ["at 0:00, the director's program kept the run waiting for 300ms"; 2]);
    assert_eq!((&results["cells"][0]["violations"], &results["cells"][2]["runs"]), (&Value::Null, &json!(1)));
    assert!(desk.read("o/report.html").contains("Failed runs"));
    assert_eq!(desk.read("o/runs.csv").matches("kept the run waiting").count(), 2);
}

#[test]
fn a_killed_experiment_leaves_no_program_behind_and_plays_only_what_it_had_not() {
    let desk = Desk::with(ERRAND);
    let stall = "if [ $CALLBOARD_SEED = 3 ] && mkdir stalled; then echo stalled >&2; sleep 99999; fi";
    desk.script("walker", &format!("echo $CALLBOARD_SEED >> played; {stall}; {WALKER}"));
    let eval = "eval s.ron --directors none --players exec:sh~walker --runs 4 --jobs 1 --timeout 1h";
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    command.args(eval.split(' ').map(|word| word.replace('~', " "))).args(["--out", "cut"]).current_dir(desk.0.path());
    let mut experiment = command.stderr(Stdio::piped()).spawn().unwrap();
    let (mut said, mut line) = (BufReader::new(experiment.stderr.take().unwrap()), String::new());
    said.read_line(&mut line).unwrap();
    let rival = desk.run(&format!("{eval} --out cut"));
    experiment.kill().unwrap();
    experiment.wait().unwrap();
    // This ends only when the stalled program has let go of standard error.
    said.read_to_string(&mut line).unwrap();
    assert_eq!(line, "stalled\n");
    assert!(String::from_utf8_lossy(&rival.stderr).contains("another experiment is writing to it"));
    desk.text(&format!("{eval} --out cut"));
    assert_eq!(desk.read("played"), "1\n2\n3\n3\n4\n");
    desk.text(&format!("{eval} --out whole"));
    assert!(desk.files("cut") == desk.files("whole"));
}

#[test]
fn a_failed_run_is_left_out_of_its_pair_and_played_again_on_resuming() {
    let desk = Desk::with(ERRAND);
    desk.script("shover", &format!("[ $CALLBOARD_SEED = 1 ] && exit; {SHOVER}"));
    let eval = "eval s.ron --directors none,exec:sh~shover --players avoider --runs 3 --for 30s --timeout 5m --out o";
    assert_eq!(desk.failing(eval)["differences"][0]["pairs"], 2);
    desk.refuses("report o", 1, "1 of the runs failed; in the first (exec:sh shover, avoider, seed 1)");
    desk.script("shover", SHOVER);
    assert_eq!(desk.json(eval)["differences"][0]["pairs"], 3);
}

#[test]
fn tuning_reports_a_failed_run_and_goes_on_without_it() {
    let desk = Desk::with(ERRAND);
    desk.script("walker", &format!("[ $CALLBOARD_SEED = 1 ] && exit; {WALKER}"));
    let tune = "tune s.ron --directors timer --settings 2 --passes 1 --seed 1 --timeout 5m --players exec:sh~walker";
    let found = desk.failing(tune);
    assert_eq!(
        (&found["failures"][0]["seed"], &found["directors"][0]["after"]["completion"]),
        (&json!(1), &json!(1.0))
    );
    desk.refuses(&format!("{tune} --runs 1"), 1, "every run failed");
}
