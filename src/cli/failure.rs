//! How a command fails.

use std::io;

/// Why a command stopped short.
#[derive(Debug)]
pub enum Failure {
    /// Whatever was reading the output has closed it, which is no fault.
    ReaderLeft,
    /// The command has already said why.
    Reported,
    /// What to print, in full.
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

impl From<callboard::StoryError> for Failure {
    /// Its diagnostics have their own headings.
    fn from(error: callboard::StoryError) -> Self {
        Self::Because(error.to_string())
    }
}

impl Failure {
    pub fn because(error: impl std::fmt::Display) -> Self {
        Self::Because(format!("error: {error}"))
    }
}
