//! `experiment.json`: what a folder is for. It is written once, before anything else.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Design, Shard};
use crate::Error;
use crate::files::read_file;

const NAME: &str = "experiment.json";
/// The version of the manifest and of the journal beside it.
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    callboard_experiment: u64,
    pub shard: Shard,
    pub design: Design,
}

impl Manifest {
    pub fn new(design: &Design, shard: Shard) -> Self {
        Self { callboard_experiment: FORMAT, shard, design: design.clone() }
    }

    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(NAME);
        if !path.exists() {
            return Err(Error::at(folder, format!("it has no {NAME}: name a folder that `eval --out` wrote")));
        }
        Self::parse(&path, &read_file(&path)?)
    }

    /// Writes it into a folder that is new or empty, or checks that it is the one there. The folder is locked for as
    /// long as the file that this gives is open.
    pub fn claim(&self, folder: &Path) -> Result<File, Error> {
        let fault = |error: io::Error| Error::at(folder, error);
        prepare(folder)?;
        let (mut file, mut bytes) = (lock(folder)?, Vec::new());
        if file.read_to_end(&mut bytes).map_err(fault)? == 0 {
            let text = format!("{:#}\n", serde_json::json!(self));
            file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).map_err(fault)?;
        } else if let Some(why) = Self::parse(&folder.join(NAME), &bytes)?.objection_to(self) {
            return Err(Error::at(folder, why));
        }
        Ok(file)
    }

    fn objection_to(&self, wanted: &Self) -> Option<String> {
        match self.design.difference(&wanted.design) {
            Some(difference) => Some(format!("it holds another experiment: {difference}")),
            None if self.shard != wanted.shard => Some(format!("it holds shard {}, not {}", self.shard, wanted.shard)),
            None => None,
        }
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

/// Makes the folder if need be, and refuses one that holds files but no manifest.
fn prepare(folder: &Path) -> Result<(), Error> {
    let (path, fault) = (folder.join(NAME), |error: io::Error| Error::at(folder, error));
    if folder.exists() && !folder.is_dir() {
        return Err(Error::at(folder, "it is not a folder"));
    }
    fs::create_dir_all(folder).map_err(fault)?;
    let has_manifest = path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
    // An empty manifest is what is left of an experiment that was killed as it began.
    let is_foreign = |entry: fs::DirEntry| entry.file_name() != NAME || !path.is_file();
    if !has_manifest && fs::read_dir(folder).map_err(fault)?.flatten().any(is_foreign) {
        return Err(Error::at(folder, "it holds other files: choose a folder that is new or empty"));
    }
    Ok(())
}

fn lock(folder: &Path) -> Result<File, Error> {
    let file = File::options().read(true).append(true).create(true).open(folder.join(NAME));
    let file = file.map_err(|error| Error::at(folder, error))?;
    match fs4::FileExt::try_lock(&file) {
        Err(fs4::TryLockError::WouldBlock) => Err(Error::at(folder, "another experiment is writing to it now")),
        // Some network file systems have no locks, which is no reason to refuse them.
        _ => Ok(file),
    }
}
