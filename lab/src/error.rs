//! What can stop an experiment. A run that fails is not among these: it is a result.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something is wrong with a file or a folder.
    #[error("{}: {why}", path.display())]
    At { path: PathBuf, why: String },
    #[error("{0}")]
    Invalid(String),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) fn at(path: &Path, why: impl ToString) -> Self {
        Self::At { path: path.to_owned(), why: why.to_string() }
    }
}

/// The bytes of a regular file. Anything else, such as a pipe, might never end.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    match path.metadata() {
        Ok(about) if !about.is_file() => Err(Error::at(path, "it is not a file")),
        _ => std::fs::read(path).map_err(|error| Error::at(path, error)),
    }
}
