//! Putting shards together again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::journal::Journal;
use super::manifest::Manifest;
use super::{Design, Runs, Shard};
use crate::{Error, Results};

/// The results of the experiment whose shards are in these folders, in any order. With `out`, also writes the folder
/// that one unbroken run would have.
///
/// # Errors
/// Unless the folders hold every shard of one experiment, each once and finished.
pub fn merge(folders: &[PathBuf], out: Option<&Path>) -> Result<Results, Error> {
    let shards = gather(folders)?;
    // The first shard's name for the story is the one that is kept.
    let (_, first) = shards.get(&1).ok_or_else(|| Error::Invalid("there is no folder to report on".into()))?;
    let mut runs = Runs::new();
    for (folder, Manifest { shard, .. }) in shards.values() {
        runs.append(&mut finished(folder, &first.design, *shard)?);
    }
    let results = Results::of(&first.design, Shard::WHOLE, &runs);
    if let Some(out) = out {
        Folder::open(out, &first.design, Shard::WHOLE)?.0.publish(&runs, &results)?;
    }
    Ok(results)
}

/// Each shard's folder and manifest, by its number.
fn gather(folders: &[PathBuf]) -> Result<BTreeMap<usize, (&Path, Manifest)>, Error> {
    let mut shards = BTreeMap::<usize, (&Path, Manifest)>::new();
    for folder in folders {
        let manifest = Manifest::read(folder)?;
        let shard = manifest.shard;
        if let Some((other, known)) = shards.values().next() {
            let other = other.display();
            if let Some(difference) = manifest.design.difference(&known.design) {
                return Err(Error::at(folder, format!("it is not of the same experiment as {other}: {difference}")));
            }
            if shard.count != known.shard.count {
                return Err(Error::at(folder, format!("it holds shard {shard}, but {other} holds {}", known.shard)));
            }
        }
        if let Some((other, _)) = shards.insert(shard.index, (folder, manifest)) {
            return Err(Error::at(folder, format!("shard {shard} is repeated: {} holds it too", other.display())));
        }
    }
    let count = shards.values().next().map_or(0, |(_, manifest)| manifest.shard.count);
    match ((1..=count).find(|index| !shards.contains_key(index)), count - shards.len()) {
        (None, _) => Ok(shards),
        (Some(index), 1) => Err(Error::Invalid(format!("shard {index}/{count} is missing"))),
        (Some(index), lacking) => {
            Err(Error::Invalid(format!("{lacking} shards are missing, and the first is {index}/{count}")))
        }
    }
}

fn finished(folder: &Path, design: &Design, shard: Shard) -> Result<Runs, Error> {
    let (runs, wanted) = (Journal::read(folder, design, shard)?, design.trials(shard).count());
    if runs.len() < wanted {
        let why =
            format!("shard {shard} is unfinished, with {} of its {wanted} runs: run its `eval` again", runs.len());
        return Err(Error::at(folder, why));
    }
    Ok(runs)
}
