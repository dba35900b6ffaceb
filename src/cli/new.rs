//! `callboard new`: a folder with a story to start from.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use callboard_lab::write_atomically;
use clap::Args;

use crate::failure::Failure;
use crate::files::cannot_write;

const STARTER: &[u8] = include_bytes!("../../stories/starter.ron");
const STARTER_WALK: &[u8] = include_bytes!("../../stories/starter.walk");
const STARTER_IN_FRENCH: &[u8] = include_bytes!("../../stories/fr.po");

#[derive(Debug, Args)]
pub struct Arguments {
    /// Where to put it. Nothing there is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy this built-in story instead, with its world
    #[arg(long, value_name = "STORY")]
    from: Option<String>,
}

pub fn new(Arguments { folder, from }: &Arguments) -> Result<(), Failure> {
    let files: Vec<_> = files(from.as_deref())?.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::because(format!("`{}` already exists, so nothing was written", path.display())));
    }
    let mut made = Vec::new();
    for (path, bytes) in &files {
        if let Err(error) = write(path, bytes, &mut made) {
            // Half a story would be in the way of another try.
            made.iter().rev().for_each(|path| drop(fs::remove_file(path).or_else(|_| fs::remove_dir(path))));
            return Err(cannot_write(path, &error));
        }
    }
    let story = folder.join("story.ron");
    Ok(writeln!(io::stdout(), "Wrote {}. Play it with `callboard play {}`.", story.display(), folder.display())?)
}

/// Writes a file, and notes it after each folder that had to be made for it.
fn write(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
    made.extend(missing.iter().rev().map(PathBuf::from));
    missing.first().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, bytes)?;
    made.push(path.to_owned());
    Ok(())
}

fn files(built_in: Option<&str>) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let Some(name) = built_in else {
        let starter = [("story.ron", STARTER), ("story.walk", STARTER_WALK), ("fr.po", STARTER_IN_FRENCH)];
        return Ok(starter.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).into());
    };
    callboard::built_in_files(name).ok_or_else(|| {
        let names = callboard::built_in_stories().join(", ");
        Failure::because(format!("no built-in story is called `{name}`: choose from {names}"))
    })
}
