//! `callboard new`: a folder with a story to start from.

use std::fs;
use std::io::{self, Write};

use crate::arguments::New;
use crate::output::Failure;

const STARTER: &[u8] = include_bytes!("../../stories/starter.ron");

pub fn new(arguments: &New) -> Result<(), Failure> {
    let files = match &arguments.from {
        None => vec![("story.ron".to_owned(), STARTER.to_vec())],
        Some(name) => callboard::built_in_files(name).ok_or_else(|| {
            Failure::because(format!(
                "no built-in story is called `{name}`: choose from {}",
                callboard::built_in_stories().join(", ")
            ))
        })?,
    };
    let folder = &arguments.folder;
    if let Some((name, _)) = files.iter().find(|(name, _)| folder.join(name).symlink_metadata().is_ok()) {
        return Err(Failure::because(format!(
            "`{}` already exists, so nothing was written",
            folder.join(name).display()
        )));
    }
    for (path, bytes) in files.iter().map(|(name, bytes)| (folder.join(name), bytes)) {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| Failure::because(format!("cannot write `{}`: {error}", path.display())))?;
    }
    Ok(writeln!(
        io::stdout(),
        "Wrote {}. Play it with `callboard play {}`.",
        folder.join("story.ron").display(),
        folder.display()
    )?)
}
