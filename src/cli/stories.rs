//! Finding the story that a command names.

use std::path::{Path, PathBuf};

use callboard::Story;

use crate::failure::Failure;

pub fn load(name: &Path) -> Result<Story, Failure> {
    let built_in = callboard::built_in_stories();
    if !name.exists() && !built_in.iter().any(|story| name == Path::new(story)) {
        let name = name.display();
        return Err(Failure::because(format!(
            "`{name}` is not a file, a folder or a built-in story ({})",
            built_in.join(", ")
        )));
    }
    Ok(callboard::load(name)?)
}

/// Which story is played when none is named is content, like the stories themselves.
pub fn default() -> PathBuf {
    include_str!("../../stories/default.txt").trim().into()
}

/// A name that finds the story from any folder, for a recording.
pub fn full_name(name: &Path) -> String {
    name.canonicalize().as_deref().unwrap_or(name).to_string_lossy().into_owned()
}
