//! Places in a story's files.

/// Where something was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: std::sync::Arc<str>,
    pub line: usize,
}

impl Origin {
    /// Whether it is in the standard library, which a writer cannot change.
    pub fn is_standard(&self) -> bool {
        is_standard_file(&self.file)
    }

    /// The file's name and the line. It has no folder, so that an event reads the same wherever the story is kept.
    pub fn in_brief(&self) -> String {
        format!("{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

/// Whether a file with this name is part of the standard library.
pub fn is_standard_file(name: &str) -> bool {
    name.starts_with("std:")
}
