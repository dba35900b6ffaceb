//! A story as it was last compiled.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use callboard_compiler::editor::{Finding, Mention, Note, ParseCache, RonValue, Span, Symbol, analyse, lay_out};
use callboard_compiler::{ConditionFile, Library, Severity, StoryFiles};
use callboard_lab::walks_beside;

use crate::copies::BuiltInCopies;
use crate::documents::{Documents, FileKind};
use crate::slots::Slots;
use crate::text::Text;
use crate::uri::real_path;

pub struct CompiledStory {
    /// Its first file.
    pub path: PathBuf,
    /// By the number that a [`Span`] has for each.
    pub files: Vec<File>,
    pub findings: Vec<Finding>,
    pub symbols: Vec<Symbol>,
    notes: Vec<(Span, Note)>,
    /// Most compiles are replaced before anything is asked of them, so this is learned from the notes only on demand.
    slots: OnceLock<Slots>,
    /// What each path that was asked for held, if anything.
    inputs: BTreeMap<PathBuf, Option<Vec<u8>>>,
    walks: Vec<(PathBuf, String)>,
}

pub struct File {
    /// As the compiler names it.
    pub name: String,
    /// For a file that is built in, where its copy goes.
    pub path: PathBuf,
    pub is_built_in: bool,
    pub text: Text,
    layout: OnceLock<Option<RonValue>>,
}

impl File {
    /// None unless it is RON.
    pub fn layout(&self) -> Option<&RonValue> {
        let is_ron = || FileKind::of(&self.path) == Some(FileKind::Story);
        self.layout.get_or_init(|| is_ron().then(|| lay_out(&self.text)).flatten()).as_ref()
    }
}

/// Notes what the compiler reads.
struct WatchedFiles<'a> {
    documents: &'a Documents,
    inputs: RefCell<BTreeMap<PathBuf, Option<Vec<u8>>>>,
}

impl StoryFiles for WatchedFiles<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.documents.read(path);
        self.inputs.borrow_mut().insert(path.to_owned(), bytes.as_ref().ok().cloned());
        bytes
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        self.documents.list(folder)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.documents.real_path(path)
    }
}

impl CompiledStory {
    pub fn new(
        path: &Path,
        documents: &Documents,
        library: &dyn Library,
        copies: &BuiltInCopies,
        cache: &ParseCache,
    ) -> Self {
        let walks = walks_of(path, documents);
        let checks: Vec<_> = walks.iter().filter_map(|(path, text)| Some(checks_in(path.to_str()?, text))).collect();
        let watched = WatchedFiles { documents, inputs: RefCell::default() };
        let analysis = analyse(&watched, path, library, &checks, cache);
        let mut files = Vec::new();
        for (name, text) in analysis.files {
            let is_built_in = !Path::new(&*name).is_absolute();
            let path = if is_built_in { copies.path_for(&name) } else { real_path(Path::new(&*name)) };
            files.push(File {
                name: name.to_string(),
                path,
                is_built_in,
                text: Text::new(text),
                layout: OnceLock::new(),
            });
        }
        Self {
            path: path.to_owned(),
            notes: analysis.notes,
            slots: OnceLock::new(),
            files,
            findings: analysis.findings,
            symbols: analysis.symbols,
            inputs: watched.inputs.into_inner(),
            walks,
        }
    }

    pub fn slots(&self) -> &Slots {
        let layouts = self.files.iter().enumerate().filter_map(|(number, it)| Some((number, &*it.text, it.layout()?)));
        self.slots.get_or_init(|| Slots::learn(layouts, &self.notes, &self.symbols))
    }

    /// Whether compiling it again would change nothing.
    pub fn is_current(&self, documents: &Documents) -> bool {
        self.inputs.iter().all(|(path, bytes)| documents.read(path).ok() == *bytes)
            && self.walks == walks_of(&self.path, documents)
    }

    pub fn file_number(&self, path: &Path) -> Option<usize> {
        self.files.iter().position(|file| file.path == path)
    }

    pub fn written(&self, span: Span) -> &str {
        self.files[span.file].text.get(span.start..span.end).unwrap_or_default()
    }

    pub fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.severity == Severity::Error)
    }

    pub fn symbols_called<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Symbol> {
        self.symbols.iter().filter(move |symbol| symbol.name == name)
    }

    /// The symbol that is defined or used over a range of a file, with the whole of that place.
    pub fn symbol_at(&self, file: usize, range: &Range<usize>) -> Option<(&Symbol, Span)> {
        let covers = |span: &Span| span.file == file && span.start <= range.start && range.end <= span.end;
        let places = self.symbols.iter().flat_map(|symbol| places_of(symbol).map(move |(span, _)| (symbol, span)));
        // A title can be a node's name and a character's, and the members of a pool all have one place.
        let looseness = |&(symbol, span): &(&Symbol, Span)| {
            (span.end.saturating_sub(span.start), self.written(span) != symbol.name, symbol.section != "nodes")
        };
        places.filter(|(_, span)| covers(span)).min_by_key(looseness)
    }
}

/// A symbol's definitions, and then its uses.
pub fn places_of(symbol: &Symbol) -> impl Iterator<Item = (Span, Mention)> {
    symbol.definitions.iter().map(|&span| (span, Mention::Name)).chain(symbol.uses.iter().copied())
}

/// The path and the text of each of a story's walkthroughs.
fn walks_of(story: &Path, documents: &Documents) -> Vec<(PathBuf, String)> {
    let paths = walks_beside(story).unwrap_or_default().into_iter();
    paths.filter_map(|path| documents.text_of(&path).map(|text| (path, text))).collect()
}

fn checks_in<'a>(name: &'a str, text: &'a str) -> ConditionFile<'a> {
    ConditionFile { name, text, places: callboard_lab::places_of_checks(text) }
}
