//! The files that the editor has open, which stand in front of those on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use callboard_compiler::{DiskFiles, StoryFiles, decode};

use crate::text::Text;
use crate::uri::{real_path, uri_of};

/// The language of a file, by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Story,
    Script,
    Yarn,
    Walkthrough,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "ron" => Some(Self::Story),
            "rhai" => Some(Self::Script),
            "yarn" => Some(Self::Yarn),
            "walk" => Some(Self::Walkthrough),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    pub text: Arc<Text>,
}

/// By real path. A copy is cheap, and is a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Documents(pub BTreeMap<PathBuf, Document>);

impl Documents {
    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.0.get(path)
    }

    pub fn uri_of(&self, path: &Path) -> String {
        self.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    /// Gives a file some text that the editor does not have.
    pub fn suppose(&mut self, path: &Path, text: &str) {
        let document = Document { uri: self.uri_of(path), version: None, text: Text::new(text.into()).into() };
        self.0.insert(path.to_owned(), document);
    }

    /// None if the file cannot be read, or is not text.
    pub fn text_of(&self, path: &Path) -> Option<String> {
        decode(&self.read(path).ok()?).ok()
    }
}

impl StoryFiles for Documents {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(&real_path(path)).map_or_else(|| DiskFiles.read(path), |document| Ok(document.text.as_bytes().into()))
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let mut paths = DiskFiles.list(folder)?;
        paths.extend(self.0.keys().filter(|path| path.parent() == Some(folder)).cloned());
        paths.sort();
        paths.dedup();
        Some(paths)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Some(real_path(path))
    }
}
