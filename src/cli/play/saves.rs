//! Saved games on disk.

use std::io;
use std::path::Path;

use callboard_lab::write_atomically;
use callboard_play::{SaveStore, is_saved_game};

use crate::files;

/// No save is larger than this, in bytes.
const SIZE_LIMIT: u64 = 1 << 30;

/// Files, named from the working folder.
pub struct SaveFiles;

impl SaveStore for SaveFiles {
    fn place_of(&self, name: &str) -> String {
        let path = Path::new(name);
        if path.extension().is_some() { name.to_owned() } else { path.with_extension("save").display().to_string() }
    }

    /// A file that is not text is given as empty, and so as not a save.
    fn read(&self, place: &str) -> io::Result<String> {
        Ok(String::from_utf8(files::read(place.as_ref(), SIZE_LIMIT)?).unwrap_or_default())
    }

    fn write(&mut self, place: &str, saved_game: &str) -> io::Result<()> {
        let path = Path::new(place);
        if path.exists() && !is_saved_game(&self.read(place)?) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        write_atomically(path, saved_game.as_bytes())
    }
}
