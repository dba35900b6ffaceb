//! The after-action review: its marks, what a recording holds for it, and its page and CSV.

mod marks;
mod recordings;
mod safety;

use std::collections::BTreeMap;
use std::fs;

use callboard::Drama;
use callboard_review::Review;
use serde_json::{Value, json};

use crate::support::callboard_in;

/// The rows of a review's CSV, each by column.
#[derive(Debug, PartialEq)]
pub struct Table(pub Vec<BTreeMap<String, String>>);

impl Table {
    pub fn read(csv: &[u8]) -> Self {
        Self(csv::Reader::from_reader(csv).deserialize().map(Result::unwrap).collect())
    }

    fn of(drama: &Drama) -> Self {
        Self::read(&Review::of(drama.chronicle().unwrap()).csv())
    }

    /// Some columns, joined by `|`, of the rows that have all the given values.
    pub fn pick(&self, having: &[(&str, &str)], columns: &[&str]) -> Vec<String> {
        let rows = self.0.iter().filter(|row| having.iter().all(|&(column, value)| row[column] == value));
        rows.map(|row| columns.iter().map(|&column| row[column].as_str()).collect::<Vec<_>>().join("|")).collect()
    }

    pub fn totals(&self) -> Vec<String> {
        self.pick(&[("record", "total")], &["who", "score", "out_of", "kind"])
    }
}

/// A folder in which `a.jsonl` is recorded and reviewed.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// What the command prints. It must succeed.
    pub fn run(&self, arguments: &[&str], input: &str) -> String {
        let output = callboard_in(self.0.path(), arguments, input);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    /// Records some calls of the protocol, none of which may fail.
    fn serve(&self, story: &str, calls: &[(&str, Value)]) {
        let line = |(method, params): &(&str, Value)| {
            format!("{}\n", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
        };
        let input: String = calls.iter().map(line).collect();
        let replies = self.run(&["serve", story, "--director", "none", "--record", "a.jsonl"], &input);
        assert!(!replies.contains(r#""error":"#), "{replies}");
    }

    pub fn review(&self) -> (String, Table) {
        self.run(&["review", "a.jsonl", "--out", "a.html", "--csv", "a.csv"], "");
        (self.read("a.html"), Table::read(self.read("a.csv").as_bytes()))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}
