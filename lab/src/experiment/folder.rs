//! The folder in which an experiment is kept, so that it can be killed at any moment and taken up again.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Design, Outcome, Runs, Shard, Trial};
use crate::error::read_file;
use crate::{Error, Results, output};

/// What the folder is for. It is written once, before anything else.
const MANIFEST: &str = "experiment.json";
/// A line for each run, added as it ends.
const JOURNAL: &str = "runs.jsonl";
/// The version of those two files.
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    callboard_experiment: u64,
    pub shard: Shard,
    pub design: Design,
}

#[derive(Serialize, Deserialize)]
struct Line<O> {
    trial: Trial,
    outcome: O,
}

/// A folder that this process alone is writing to.
pub struct Folder {
    path: PathBuf,
    journal: File,
    /// The manifest, which is locked while it is open.
    _lock: File,
}

impl Folder {
    /// Takes a folder that is new, empty or this shard's own, and gives the runs there that did not fail.
    pub fn open(path: &Path, design: &Design, shard: Shard) -> Result<(Self, Runs), Error> {
        let lock = claim(path, &Manifest { callboard_experiment: FORMAT, shard, design: design.clone() })?;
        let mut runs = read_journal(path, design, shard)?;
        runs.retain(|_, outcome| outcome.is_ok());
        // Written anew, since its last line may be half done.
        replace(path, JOURNAL, &journal(&runs))?;
        let journal = File::options().append(true).open(path.join(JOURNAL)).map_err(|error| Error::at(path, error))?;
        Ok((Self { path: path.to_owned(), journal, _lock: lock }, runs))
    }

    /// The caller lets only one thread in at a time.
    pub fn keep(&self, trial: Trial, outcome: &Outcome) -> Result<(), Error> {
        let written = (&self.journal).write_all(line(trial, outcome).as_bytes());
        written.map_err(|error| Error::at(&self.path.join(JOURNAL), error))
    }

    /// Writes the results, and puts the journal in order, so that every file is the same however it came about.
    pub fn publish(self, runs: &Runs, results: &Results) -> Result<(), Error> {
        drop(self.journal);
        let csv = output::csv(&results.experiment, runs).map_err(|error| Error::at(&self.path, error))?;
        replace(&self.path, JOURNAL, &journal(runs))?;
        replace(&self.path, "runs.csv", &csv)?;
        replace(&self.path, "results.json", format!("{}\n", results.to_json()).as_bytes())?;
        replace(&self.path, "report.html", results.to_html().as_bytes())
    }
}

/// Locks a folder's manifest, which is written if the folder is empty, and must otherwise be the one that is wanted.
fn claim(folder: &Path, wanted: &Manifest) -> Result<File, Error> {
    let (path, fault) = (folder.join(MANIFEST), |error: io::Error| Error::at(folder, error));
    if folder.exists() && !folder.is_dir() {
        return Err(Error::at(folder, "it is not a folder"));
    }
    fs::create_dir_all(folder).map_err(fault)?;
    let has_manifest = path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
    // An empty manifest is what is left of an experiment that was killed as it began.
    let is_foreign = |entry: fs::DirEntry| entry.file_name() != MANIFEST || !path.is_file();
    if !has_manifest && fs::read_dir(folder).map_err(fault)?.flatten().any(is_foreign) {
        return Err(Error::at(folder, "it holds other files: choose a folder that is new or empty"));
    }
    let mut file = File::options().read(true).append(true).create(true).open(&path).map_err(fault)?;
    // Some network file systems have no locks, which is no reason to refuse them.
    if matches!(fs4::FileExt::try_lock(&file), Err(fs4::TryLockError::WouldBlock)) {
        return Err(Error::at(folder, "another experiment is writing to it now"));
    }
    let mut bytes = Vec::new();
    if file.read_to_end(&mut bytes).map_err(fault)? == 0 {
        let text = format!("{:#}\n", serde_json::json!(wanted));
        return file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).map(|()| file).map_err(fault);
    }
    let found = Manifest::parse(&path, &bytes)?;
    match found.design.difference(&wanted.design) {
        Some(difference) => Err(Error::at(folder, format!("it holds another experiment: {difference}"))),
        None if found.shard != wanted.shard => {
            Err(Error::at(folder, format!("it holds shard {}, not {}", found.shard, wanted.shard)))
        }
        None => Ok(file),
    }
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            return Err(Error::at(folder, format!("it has no {MANIFEST}: name a folder that `eval --out` wrote")));
        }
        Self::parse(&path, &read_file(&path)?)
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let json: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        if json["callboard_experiment"].as_u64().is_some_and(|format| format > FORMAT) {
            return Err(Error::at(path, "it is from a newer version of Callboard"));
        }
        match serde_json::from_slice::<Self>(bytes) {
            Ok(manifest) if manifest.design.is_sound() => Ok(manifest),
            Ok(_) => Err(Error::at(path, "it is damaged: its directors, players or runs make no experiment")),
            Err(error) => Err(Error::at(path, format!("it is damaged, or not Callboard's: {error}"))),
        }
    }
}

/// The runs in a folder. A last line that was cut short is one that has not been played.
pub fn read_journal(folder: &Path, design: &Design, shard: Shard) -> Result<Runs, Error> {
    let (path, mut runs) = (folder.join(JOURNAL), Runs::new());
    let bytes = if path.exists() { read_file(&path)? } else { Vec::new() };
    for (text, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1_usize..) {
        let fault = |why| Error::at(&path, format!("line {number} {why}: delete it, and run `eval` again"));
        let Line { trial, outcome } = match serde_json::from_slice(text) {
            Ok(line) => line,
            Err(_) if !text.ends_with(b"\n") || text.trim_ascii().is_empty() => continue,
            Err(_) => return Err(fault("is damaged")),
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

fn line(trial: Trial, outcome: &Outcome) -> String {
    format!("{}\n", serde_json::json!(Line { trial, outcome }))
}

fn journal(runs: &Runs) -> Vec<u8> {
    runs.iter().flat_map(|(&trial, outcome)| line(trial, outcome).into_bytes()).collect()
}

/// Writes beside a file and then moves over it, so that it is never half replaced.
fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let (path, draft) = (folder.join(name), folder.join(format!(".{name}.part")));
    let write = |mut file: File| file.write_all(bytes).and_then(|()| file.sync_all());
    let replaced = File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, &path));
    replaced.map_err(|error| Error::at(&path, error))
}
