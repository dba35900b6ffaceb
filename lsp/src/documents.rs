//! The files that the editor has open, which stand in front of those on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use callboard_compiler::{DiskFiles, StoryFiles, decode};
use serde::Deserialize;

use crate::text::{Extent, Text};
use crate::uri::{path_of, real_path, uri_of};

/// What a file holds, by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Story,
    Script,
    Yarn,
    Walkthrough,
}

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "ron" => Some(Self::Story),
            "rhai" => Some(Self::Script),
            "yarn" => Some(Self::Yarn),
            "walk" => Some(Self::Walkthrough),
            _ => None,
        }
    }

    /// Whether a story can include a file of this kind.
    pub fn can_be_included(self) -> bool {
        self != Self::Walkthrough
    }
}

#[derive(Clone, Debug)]
pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    pub text: Arc<Text>,
}

/// A document as a notification names it. Only `didOpen` has its text.
#[derive(Deserialize)]
pub struct NamedDocument {
    uri: String,
    version: Option<i64>,
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
pub struct Change {
    /// None for the whole text.
    range: Option<Extent>,
    text: String,
}

/// By real path. A copy is cheap, and is a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Documents(BTreeMap<PathBuf, Document>);

impl Documents {
    /// A document that is not a file is passed over.
    pub fn open(&mut self, NamedDocument { uri, version, text }: NamedDocument) {
        if let Some(path) = path_of(&uri) {
            self.0.insert(path, Document { uri, version, text: Text::from_editor(&text).into() });
        }
    }

    pub fn edit(&mut self, named: NamedDocument, changes: Vec<Change>) {
        let Some(document) = self.0.values_mut().find(|document| document.uri == named.uri) else { return };
        for Change { range, text } in changes {
            let old = &document.text;
            let (start, end) = range.map_or((0, old.len()), |range| (old.offset(range.start), old.offset(range.end)));
            document.text = Text::from_editor(&[&old[..start], &text, &old[end.max(start)..]].concat()).into();
        }
        document.version = named.version;
    }

    pub fn close(&mut self, named: NamedDocument) {
        self.0.retain(|_, document| document.uri != named.uri);
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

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
        paths.extend(self.paths().filter(|path| path.parent() == Some(folder)).cloned());
        paths.sort();
        paths.dedup();
        Some(paths)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Some(real_path(path))
    }
}
