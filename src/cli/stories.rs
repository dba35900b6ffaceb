//! Finding the story that a command names.

use std::path::{Path, PathBuf};

use callboard::{Story, StoryError};

use crate::failure::Failure;
use crate::record;

pub fn load(name: &Path) -> Result<Story, Failure> {
    load_in(name, None)
}

/// The same, in a language if one is given.
pub fn load_in(name: &Path, language: Option<&str>) -> Result<Story, Failure> {
    ensure_exists(name)?;
    if name.is_file() && record::is_recording(name) {
        return Err(Failure::because(format!("`{}` is a recording, where a story is wanted", name.display())));
    }
    Ok(compile(name, language)?)
}

pub fn compile(name: &Path, language: Option<&str>) -> Result<Story, StoryError> {
    language.map_or_else(|| callboard::load(name), |language| callboard::load_translated(name, language))
}

pub fn ensure_exists(name: &Path) -> Result<(), Failure> {
    let built_in = callboard::built_in_stories();
    if !name.exists() && !built_in.iter().any(|story| name == Path::new(story)) {
        let name = name.display();
        return Err(Failure::because(format!(
            "`{name}` is not a file, a folder or a built-in story ({})",
            built_in.join(", ")
        )));
    }
    Ok(())
}

/// Which story is played when none is named is content, like the stories themselves.
pub fn default() -> PathBuf {
    include_str!("../../stories/default.txt").trim().into()
}

/// A name that finds the story from any folder, for a recording.
pub fn full_name(name: &Path) -> String {
    name.canonicalize().as_deref().unwrap_or(name).to_string_lossy().into_owned()
}
