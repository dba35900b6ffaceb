//! Reading files within a limit, and writing them whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use callboard_lab::write_atomically;

use crate::failure::Failure;

/// A whole text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Failure> {
    let text =
        read(path, limit).and_then(|bytes| String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8")));
    text.map_err(|error| Failure::because(format!("cannot read `{}`: {error}", path.display())))
}

/// A whole file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    if path.metadata().is_ok_and(|about| about.len() > limit) {
        return Err(io::Error::other(format!("it is larger than {} MiB", limit >> 20)));
    }
    read_start(path, limit)
}

/// The first bytes of a file.
pub fn read_start(path: &Path, count: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        let missing = io::Error::new(io::ErrorKind::NotFound, "there is no such file");
        return Err(if path.exists() { io::Error::other("it is not a file") } else { missing });
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a whole file, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_atomically(path, bytes).map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::because(format!("cannot write `{}`: {error}", path.display()))
}
