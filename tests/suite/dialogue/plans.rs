//! Yarn Spinner's own test plans and bad scripts, which `CALLBOARD_DATA` has under `yarn/`.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use super::*;

/// The functions that the plans expect of their host.
const FUNCTIONS: &str = "fn assert(holds) { if !holds { failed_assertions += 1 } }
    fn add_three_operands(a, b, c) { a + b + c }";

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(&std::env::var("CALLBOARD_DATA").expect("CALLBOARD_DATA names the data")).join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// A plan, followed in a story that has one player and the script.
struct Run {
    play: Play,
    /// The node that is to be played, until it has been begun.
    node: Option<String>,
    /// The lines and commands that have been given and not yet expected, and the options that have been expected.
    given: VecDeque<String>,
    options: Vec<String>,
}

impl Run {
    fn new(script: &str, plan: &str) -> Self {
        let saliency =
            plan.lines().find_map(|line| line.strip_prefix("saliency:")).unwrap_or("best_least_recently_seen");
        let story = format!(
            r#"Story(format: 1, include: ["script.yarn", "host.rhai"], {HOUSE} saliency: {:?},
                variables: {{"failed_assertions": 0}}, characters: {{"player": (player: true, starts: "west")}})"#,
            saliency.trim()
        );
        let files = [("story.ron", story.as_str()), ("script.yarn", script), ("host.rhai", FUNCTIONS)];
        let play = Play::new(&or_panic(compile_files("story.ron", &files)), 1, Mode::None);
        Self { play, node: Some("Start".into()), given: VecDeque::new(), options: Vec::new() }
    }

    /// Plays on to the next menu or the end.
    fn catch_up(&mut self) {
        if let Some(node) = self.node.take() {
            self.play.direct("player", &format!("play_node({node})"), false);
        }
        for event in std::mem::take(&mut self.play.finish_turn().events) {
            match event["type"].as_str().unwrap() {
                "say" | "narration" => self.given.push_back(format!("line: {}", as_written(&event))),
                "host_command" => self.given.push_back(format!("command: {}", as_written(&event))),
                "fault" => panic!("{event}"),
                _ => {}
            }
        }
    }

    fn offered(&mut self) -> Vec<String> {
        self.catch_up();
        let choices = self.play.drama.player(None).unwrap().view().choices;
        let describe = |it: &callboard::ChoiceView| format!("{} {}", as_written(&serde_json::json!(it)), it.available);
        choices.iter().map(describe).collect()
    }

    fn follow(&mut self, step: &str) {
        let (word, rest) = step.split_once(':').map_or((step, ""), |(word, rest)| (word, rest.trim()));
        let quoted = rest.split('`').nth(1).unwrap_or_default();
        match word {
            "line" | "command" => {
                self.catch_up();
                assert_eq!(self.given.pop_front(), Some(format!("{word}: {quoted}")));
            }
            "option" => self.options.push(format!("{quoted} {}", !rest.ends_with("[disabled]"))),
            // A menu with nothing available is passed over without being offered.
            "select" if rest == "0" => assert!(self.options.drain(..).all(|option| option.ends_with(" false"))),
            "select" => {
                assert_eq!((self.offered(), self.given.len()), (std::mem::take(&mut self.options), 0));
                let reply = self.play.drama.player(None).unwrap().choose(rest.parse().unwrap());
                assert_eq!(reply.status, callboard::ReplyStatus::Ok);
            }
            "set" => {
                let (name, value) = rest.split_once('=').unwrap();
                self.play.set(name.trim(), serde_json::from_str::<Value>(value).unwrap());
            }
            "node" => self.node = Some(rest.into()),
            "stop" => assert_eq!((self.offered(), self.given.pop_front()), (Vec::new(), None)),
            "---" => {
                self.follow("stop");
                self.node = Some("Start".into());
            }
            "saliency" => {}
            _ => assert!(step.is_empty() || step.starts_with('#'), "a plan has no step `{step}`"),
        }
    }
}

#[test]
#[ignore = "reads CALLBOARD_DATA"]
fn every_test_plan_passes() {
    let plans = files_in("yarn", "testplan");
    assert_eq!(plans.len(), 19);
    for path in plans {
        println!("{}", path.display());
        let plan = fs::read_to_string(&path).unwrap();
        let mut run = Run::new(&fs::read_to_string(path.with_extension("yarn")).unwrap(), &plan);
        plan.trim_start_matches('\u{feff}').lines().for_each(|step| run.follow(step.trim()));
        assert_eq!(run.play.variable("failed_assertions"), 0);
    }
}

#[test]
#[ignore = "reads CALLBOARD_DATA"]
fn every_bad_script_is_refused_at_a_place_in_it() {
    let scripts = files_in("yarn/errors", "yarn");
    assert_eq!(scripts.len(), 17);
    for path in scripts {
        let diagnostics = callboard::load(&path).expect_err(&path.display().to_string()).diagnostics;
        println!("{}", diagnostics[0]);
        assert!(diagnostics.iter().all(|it| Path::new(&it.file) == path), "{diagnostics:?}");
    }
}

#[test]
#[ignore = "reads CALLBOARD_DATA"]
fn the_sample_project_plays_with_its_speakers_as_characters() {
    let scripts: String =
        files_in("yarn/space", "yarn").iter().map(|it| fs::read_to_string(it).unwrap() + "\n").collect();
    let story = format!(
        r#"Story(format: 1, include: ["std:player", "space.yarn"], {HOUSE} characters: {{
            "player": (player: true, starts: "west"), "sally": (starts: "west"), "ship": (starts: "west")}})"#
    );
    let files = [("story.ron", story.as_str()), ("space.yarn", &scripts.replace('\u{feff}', ""))];
    let mut play = Play::new(&or_panic(compile_files("story.ron", &files)), 1, Mode::None);
    play.run(1.0).command("talk to ship").command("talk to sally");
    assert_eq!(play.each("say", "who")[..3], ["ship", "player", "player"]);
    assert!(play.each("say", "who").contains(&"sally") && !play.all("host_command").is_empty());
}
