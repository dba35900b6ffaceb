//! Saved games on disk. Each failure is a sentence for the player, and names the file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use callboard_runtime::Sitting;

use crate::files;

/// No save is larger than this, in bytes.
const SIZE_LIMIT: u64 = 256 << 20;

/// The file that a typed name stands for. With no name, it is called after the story.
pub fn path(name: &str, title: &str) -> PathBuf {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let path = PathBuf::from(match name {
        "" if words.is_empty() => "story".to_owned(),
        "" => words.join("-").to_lowercase(),
        name => name.to_owned(),
    });
    if path.extension().is_some() { path } else { path.with_extension("save") }
}

/// Replaces an earlier save in one step, and never any other file.
pub fn save(sitting: &Sitting, path: &Path) -> Result<(), String> {
    let write = || {
        if path.exists() && !Sitting::is_save(&read(path)?) {
            return Err(io::Error::other("it exists, and is not a saved game"));
        }
        let mut draft = files::draft_for(path)?;
        draft.write_all(sitting.save().as_bytes())?;
        files::put_in_place(draft, path)
    };
    write().map_err(|why| format!("Cannot save to `{}`: {why}.", path.display()))
}

/// Gives what had to be adapted to an edited story.
pub fn restore(sitting: &mut Sitting, path: &Path) -> Result<Vec<String>, String> {
    let text = read(path).map_err(|why| why.to_string());
    let restored = text.and_then(|text| sitting.restore(&text).map_err(|why| why.to_string()));
    restored.map_err(|why| format!("Cannot restore `{}`: {why}.", path.display()))
}

/// A file that is not text is given as empty, and so as not a save.
fn read(path: &Path) -> io::Result<String> {
    Ok(String::from_utf8(files::read(path, SIZE_LIMIT)?).unwrap_or_default())
}
