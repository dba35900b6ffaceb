//! Reading files within a limit, and replacing them in one step.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tempfile::NamedTempFile;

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
        return Err(io::Error::other(if path.exists() { "it is not a file" } else { "there is no such file" }));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A new file in the destination's folder, which goes when it is dropped unless it has been [put in place](put_in_place).
pub fn draft_for(destination: &Path) -> io::Result<NamedTempFile> {
    let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other("there is no such folder"));
    }
    // Made as any other file is, since a temporary one could be read by nobody but its owner.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

pub fn put_in_place(draft: NamedTempFile, destination: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(destination)?;
    Ok(())
}
