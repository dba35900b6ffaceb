//! Keeping parsed files from one compile to the next, since a writer edits one at a time.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::diagnostic::{Findings, Report, Span};
use crate::read::yarn::WrittenNode;
use crate::read::{Function, Node, ScriptParser};

/// The last parse of each file.
#[derive(Default)]
pub struct ParseCache {
    pub(super) sections: Parses<Option<Arc<Node>>>,
    pub(super) functions: Parses<Vec<Function>>,
    pub(super) dialogue: Parses<Vec<WrittenNode>>,
    scripts: Mutex<ParsedScripts>,
}

/// The scripts within strings, which are parsed as the passes come to them.
#[derive(Default)]
pub(super) struct ParsedScripts {
    pub parser: ScriptParser,
    /// The text of each file of the last compile.
    files: Vec<Arc<str>>,
}

impl ParseCache {
    /// Keeps the scripts of the files that have the same number and text as in the last compile.
    pub(super) fn scripts_for(&self, report: &Report) -> MutexGuard<'_, ParsedScripts> {
        let mut scripts = self.scripts.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = std::mem::replace(&mut scripts.files, report.texts());
        let is_unchanged: Vec<_> = earlier.iter().zip(&scripts.files).map(|(old, new)| old == new).collect();
        scripts.parser.keep_only(|file| is_unchanged.get(file) == Some(&true));
        scripts
    }
}

/// By each file's name. A parse holds places, so it serves again only for a file with the same number and text.
#[derive(Default)]
pub struct Parses<T>(Mutex<BTreeMap<Arc<str>, Parse<T>>>);

struct Parse<T> {
    file: usize,
    text: Arc<str>,
    outcome: (T, Findings),
}

impl<T: Clone> Parses<T> {
    /// The kept parse of a file, or else a new one. Its findings are given to the caller, and not added to the report.
    pub fn get_or_parse(&self, file: usize, report: &Report, parse: impl FnOnce() -> T) -> (T, Findings) {
        let (name, text) = (report.origin(Span::start_of(file)).file, report.text_of(file));
        let mut parses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(earlier) = parses.get(&name).filter(|earlier| earlier.file == file && earlier.text == text) {
            return earlier.outcome.clone();
        }
        let outcome = report.apart(parse);
        parses.insert(name, Parse { file, text, outcome: outcome.clone() });
        outcome
    }
}
