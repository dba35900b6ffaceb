//! The folder in which an experiment is kept, so that it can be killed at any moment and taken up again.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::manifest::Manifest;
use super::{Design, Runs, Shard};
use crate::files::replace;
use crate::{Error, Results, output};

/// A folder that this process alone is writing to.
pub struct Folder {
    path: PathBuf,
    pub journal: Journal,
    _lock: File,
}

impl Folder {
    /// Takes a folder that is new, empty or this shard's own, and gives the runs there that did not fail.
    pub fn open(path: &Path, design: &Design, shard: Shard) -> Result<(Self, Runs), Error> {
        let lock = Manifest::new(design, shard).claim(path)?;
        let mut runs = Journal::read(path, design, shard)?;
        runs.retain(|_, outcome| outcome.is_ok());
        // Written anew, since its last line may be half done.
        Journal::write(path, &runs)?;
        Ok((Self { path: path.to_owned(), journal: Journal::open(path)?, _lock: lock }, runs))
    }

    /// Writes the results, and puts the journal in order, so that every file is the same however it came about.
    pub fn publish(self, runs: &Runs, results: &Results) -> Result<(), Error> {
        drop(self.journal);
        let csv = output::csv(&results.experiment, runs).map_err(|error| Error::at(&self.path, error))?;
        Journal::write(&self.path, runs)?;
        replace(&self.path, "runs.csv", &csv)?;
        replace(&self.path, "results.json", format!("{}\n", results.to_json()).as_bytes())?;
        replace(&self.path, "report.html", results.to_html().as_bytes())
    }
}
