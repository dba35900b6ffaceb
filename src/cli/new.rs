//! `callboard new`: a folder with a story to start from.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::failure::Failure;

const STARTER: &[u8] = include_bytes!("../../stories/starter.ron");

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
    for (path, bytes) in &files {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(path, bytes));
        written.map_err(|error| Failure::because(format!("cannot write `{}`: {error}", path.display())))?;
    }
    let story = folder.join("story.ron");
    Ok(writeln!(io::stdout(), "Wrote {}. Play it with `callboard play {}`.", story.display(), folder.display())?)
}

fn files(built_in: Option<&str>) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let Some(name) = built_in else { return Ok(vec![("story.ron".to_owned(), STARTER.to_vec())]) };
    callboard::built_in_files(name).ok_or_else(|| {
        let names = callboard::built_in_stories().join(", ");
        Failure::because(format!("no built-in story is called `{name}`: choose from {names}"))
    })
}
