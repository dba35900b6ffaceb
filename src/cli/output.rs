//! What the commands share: loading a story, failing, and writing text safely.

use std::io::{self, BufRead, Read};
use std::path::Path;

use callboard::{Attendance, Drama, Story};

use crate::arguments::Setup;
use crate::record::RecordingFile;

/// Why a command stopped short.
#[derive(Debug)]
pub enum Failure {
    /// Whatever was reading the output has closed it, which is no fault.
    ReaderLeft,
    /// The command has already said why.
    Reported,
    Because(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ReaderLeft } else { Self::because(error) }
    }
}

impl From<callboard::Error> for Failure {
    fn from(error: callboard::Error) -> Self {
        Self::because(error)
    }
}

impl Failure {
    pub fn because(error: impl std::fmt::Display) -> Self {
        Self::Because(format!("error: {error}"))
    }
}

pub fn load(name: &Path) -> Result<Story, Failure> {
    let built_in = callboard::built_in_stories();
    if !name.exists() && !built_in.iter().any(|story| name == Path::new(story)) {
        let name = name.display();
        return Err(Failure::because(format!(
            "`{name}` is not a file, a folder or a built-in story ({})",
            built_in.join(", ")
        )));
    }
    callboard::load(name).map_err(|error| Failure::Because(error.to_string()))
}

pub fn start(name: &Path, setup: &Setup, seed: u64, attendance: Attendance) -> Result<Drama, Failure> {
    recorded(Drama::new(&load(name)?, seed, setup.director).attended(attendance), name, setup.record.as_deref())
}

/// A fresh drama of the story called `name`, recording to a file if there is one.
pub fn recorded(drama: Drama, name: &Path, file: Option<&Path>) -> Result<Drama, Failure> {
    let Some(file) = file else { return Ok(drama) };
    // A full path, so that the recording plays from any folder.
    let story = name.canonicalize().unwrap_or_else(|_| name.to_owned());
    Ok(drama.recorded(&story.to_string_lossy(), RecordingFile::create(file)?))
}

/// A whole text file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<String, Failure> {
    let read = || match path.metadata()? {
        about if !about.is_file() => Err(io::Error::other("it is not a file")),
        about if about.len() > limit => Err(io::Error::other(format!("it is larger than {} MiB", limit >> 20))),
        _ => std::fs::read_to_string(path),
    };
    read().map_err(|error| Failure::because(format!("cannot read `{}`: {error}", path.display())))
}

/// Text that a terminal will show and not obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// Reads the next line into `line`, keeping no more than one byte past `limit`. Gives false at the end of the input.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>, limit: usize) -> io::Result<bool> {
    line.clear();
    if input.by_ref().take(limit as u64 + 1).read_until(b'\n', line)? == 0 {
        return Ok(false);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > limit {
        input.skip_until(b'\n')?;
    }
    Ok(true)
}
