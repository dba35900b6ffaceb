//! Saved games on disk. Each failure is a sentence for the player, and names the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use callboard_runtime::Sitting;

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
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(io::Error::other("there is no such folder"));
        }
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(sitting.save().as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|why| format!("Cannot save to `{}`: {why}.", path.display()))
}

/// Gives what had to be adapted to an edited story.
pub fn restore(sitting: &mut Sitting, path: &Path) -> Result<Vec<String>, String> {
    let text = read(path).map_err(|why| why.to_string());
    let restored = text.and_then(|text| sitting.restore(&text).map_err(|why| why.to_string()));
    restored.map_err(|why| format!("Cannot restore `{}`: {why}.", path.display()))
}

fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err(io::Error::other(if path.exists() { "it is not a file" } else { "there is no such file" }));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap_or_default())
}
