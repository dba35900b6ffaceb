//! Places in a story's files.

/// Where something was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: std::sync::Arc<str>,
    pub line: usize,
}

impl Origin {
    /// Whether it is in the standard library.
    pub fn is_standard(&self) -> bool {
        self.file.starts_with("std:")
    }
}
