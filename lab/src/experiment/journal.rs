//! `runs.jsonl`: a line for each run, added as it ends.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Design, Outcome, Record, Runs, Shard, Trial};
use crate::Error;
use crate::files::{read_file, replace};

const NAME: &str = "runs.jsonl";

/// A journal that is open to be added to.
pub struct Journal {
    path: PathBuf,
    file: File,
}

/// It has either a record or an error.
#[derive(Serialize, Deserialize)]
struct Line {
    trial: Trial,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Record>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Journal {
    /// The runs in a folder. A last line that was cut short is one that has not been played.
    pub fn read(folder: &Path, design: &Design, shard: Shard) -> Result<Runs, Error> {
        let (path, mut runs) = (folder.join(NAME), Runs::new());
        let bytes = if path.exists() { read_file(&path)? } else { Vec::new() };
        for (text, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1_usize..) {
            let fault = |why| Error::at(&path, format!("line {number} {why}: delete that line, and run `eval` again"));
            let (trial, outcome) = match serde_json::from_slice(text) {
                Ok(Line { trial, record: Some(record), error: None }) => (trial, Ok(record)),
                Ok(Line { trial, record: None, error: Some(error) }) => (trial, Err(error)),
                _ if !text.ends_with(b"\n") || text.trim_ascii().is_empty() => continue,
                _ => return Err(fault("is damaged")),
            };
            if !design.has(trial, shard) {
                return Err(fault("is a run of another experiment or shard"));
            }
            if runs.insert(trial, outcome).is_some() {
                return Err(fault("repeats a run"));
            }
        }
        Ok(runs)
    }

    /// Replaces a folder's journal with these runs, in order.
    pub fn write(folder: &Path, runs: &Runs) -> Result<(), Error> {
        let text: String = runs.iter().map(|(&trial, outcome)| line(trial, outcome)).collect();
        replace(folder, NAME, text.as_bytes())
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(NAME);
        Ok(Self { file: File::options().append(true).open(&path).map_err(|error| Error::at(&path, error))?, path })
    }

    /// The caller lets only one thread in at a time.
    pub fn add(&self, trial: Trial, outcome: &Outcome) -> Result<(), Error> {
        (&self.file).write_all(line(trial, outcome).as_bytes()).map_err(|error| Error::at(&self.path, error))
    }
}

fn line(trial: Trial, outcome: &Outcome) -> String {
    let line = Line { trial, record: outcome.as_ref().ok().cloned(), error: outcome.as_ref().err().cloned() };
    format!("{}\n", serde_json::json!(line))
}
