//! The lab: test players, experiments, their files, tuning, and programs that take part.

mod files;
mod harm;
mod measures;
mod personas;
mod players;
#[cfg(unix)]
mod programs;
mod solvers;
mod tuning;
mod walkthroughs;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{HOUSE, callboard_in, json_lines};

/// A player in the west room, who has a minute to reach the east.
const ERRAND: &str = r#"
    include: ["std:player", "std:directions"],
    characters: {"you": (player: true, starts: "west")},
    plot: {"arrival": (when: "at(player, east)", within: "1m", ending: true)},
"#;

/// A folder with a story set in [`HOUSE`], called `s.ron`.
struct Desk(TempDir);

impl Desk {
    fn with(sections: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write_story(sections);
        desk
    }

    fn write_story(&self, sections: &str) {
        fs::write(self.path("s.ron"), format!("Story(format: 1, {HOUSE} {sections})")).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let names = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        names
            .map(|name| name.into_string().unwrap())
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }

    /// Runs the command, with its arguments split at spaces. A `~` stands for a space inside one.
    fn run(&self, line: &str) -> Output {
        let arguments: Vec<_> = line.split_whitespace().map(|word| word.replace('~', " ")).collect();
        callboard_in(self.0.path(), &arguments.iter().map(String::as_str).collect::<Vec<_>>(), "")
    }

    /// What it prints. It must succeed.
    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn events(&self, line: &str) -> Vec<Value> {
        json_lines(&self.text(&format!("{line} --json")))
    }

    fn json(&self, line: &str) -> Value {
        self.events(line).remove(0)
    }

    /// It must exit with this status, and say this.
    fn refuses(&self, line: &str, status: i32, words: &str) {
        let output = self.run(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(words), "{line}: {}: {said}", output.status);
    }
}

fn of_type<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["type"] == name)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<_> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    assert!((number(found) - expected).abs() < 1e-4, "{found}, not {expected}");
}
