//! Errors and warnings, each with its place.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use callboard_model::{Origin, is_standard_file};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::note::Note;
use crate::span::{SourceFile, SourceSpan};
pub use crate::span::{Span, line_start};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The story cannot be played.
    Error,
    /// It can, but something will probably go wrong.
    Warning,
}

/// A mistake in a story. It displays with its source line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the story from being played.
    pub severity: Severity,
    /// The file that it is in.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line on which the text that is wrong ends.
    pub end_line: usize,
    /// The column just after that text.
    pub end_column: usize,
    /// What is wrong.
    pub message: String,
    /// What might mend it.
    pub hint: Option<String>,
    #[serde(skip)]
    rendered: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

/// Words that say how to mend a mistake, or possibly none.
pub trait Hint {
    fn words(self) -> Option<String>;
}

impl Hint for &str {
    fn words(self) -> Option<String> {
        Some(self.to_owned())
    }
}

impl Hint for String {
    fn words(self) -> Option<String> {
        Some(self)
    }
}

impl<T: Hint> Hint for Option<T> {
    fn words(self) -> Option<String> {
        self?.words()
    }
}

/// After this many, more diagnostics would only be noise.
const DIAGNOSTIC_LIMIT: usize = 200;
/// A source line of more bytes than this is not shown, since laying it out would take too long.
const LONGEST_QUOTED: usize = 10_000;

/// Each diagnostic's severity and hint, by its place and message. A function is checked again at every call, and
/// keeping them this way reports a mistake in it only once.
pub type Findings = BTreeMap<(Span, String), (Severity, Option<String>)>;

/// Each place where a name is used, after the place of the definition that it was taken to mean.
pub type NameUses = BTreeSet<(Span, Span)>;

/// Collects diagnostics, the uses of names, and the files that both point into.
#[derive(Default)]
pub struct Report {
    files: RefCell<Vec<SourceFile>>,
    /// A function's are noted again at every call, so they are sorted only at the end.
    uses: RefCell<FxHashSet<(Span, Span)>>,
    findings: RefCell<Findings>,
    /// Reported for now in place of any error in the standard library.
    blame: RefCell<Option<Blame>>,
    /// Kept only for an editor.
    notes: Option<RefCell<Vec<(Span, Note)>>>,
}

/// An error in a story that explains errors in the standard library, which a writer cannot mend.
#[derive(Clone, Debug)]
pub struct Blame {
    pub span: Span,
    pub message: String,
    pub hint: String,
}

impl Report {
    /// One that keeps [`Note`]s too.
    pub fn for_editor() -> Self {
        Self { notes: Some(RefCell::default()), ..Self::default() }
    }

    /// Gives the file's number.
    pub fn add_file(&self, name: &str, text: Arc<str>) -> usize {
        let mut files = self.files.borrow_mut();
        files.push(SourceFile::new(name, text));
        files.len() - 1
    }

    pub fn text_of(&self, file: usize) -> Arc<str> {
        self.files.borrow()[file].text.clone()
    }

    /// The text of each file that has been read so far.
    pub fn texts(&self) -> Vec<Arc<str>> {
        self.files.borrow().iter().map(|file| file.text.clone()).collect()
    }

    /// Whether a file of the story language that has been read so far has this text in it.
    pub fn any_file_has(&self, text: &str) -> bool {
        self.files.borrow().iter().any(|file| file.name.to_lowercase().ends_with(".ron") && file.text.contains(text))
    }

    /// A hash of the text of every file.
    pub fn fingerprint(&self) -> u64 {
        self.files
            .borrow()
            .iter()
            .fold(0, |hash: u64, file| hash.rotate_left(7) ^ callboard_model::stream_key(&file.text))
    }

    pub fn origin(&self, span: Span) -> Origin {
        let file = &self.files.borrow()[span.file];
        Origin { file: file.name.clone(), line: file.line_of(span.start) }
    }

    /// Whether a place is in the standard library, which a writer cannot change.
    pub fn is_standard(&self, span: Span) -> bool {
        is_standard_file(&self.files.borrow()[span.file].name)
    }

    /// Notes, for the index of names, that the name written at `used` is the one defined at `defined`.
    pub fn note_use(&self, used: Span, defined: Span) {
        if used != defined {
            self.uses.borrow_mut().insert((defined, used));
        }
    }

    /// Notes something about a place, if this report is for an editor.
    pub fn note(&self, span: Span, note: impl FnOnce() -> Note) {
        if let Some(notes) = &self.notes {
            notes.borrow_mut().push((span, note()));
        }
    }

    pub fn take_notes(&self) -> Vec<(Span, Note)> {
        self.notes.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// Does some work as if nothing had been reported yet, and gives what it finds instead of keeping it.
    pub fn apart<T>(&self, work: impl FnOnce() -> T) -> (T, Findings) {
        let earlier = self.findings.take();
        let result = work();
        (result, self.findings.replace(earlier))
    }

    pub fn error(&self, span: Span, message: impl Into<String>) {
        self.add(Severity::Error, span, message.into(), None);
    }

    pub fn error_with(&self, span: Span, message: impl Into<String>, hint: impl Hint) {
        self.add(Severity::Error, span, message.into(), hint.words());
    }

    pub fn warn(&self, span: Span, message: impl Into<String>, hint: impl Hint) {
        self.add(Severity::Warning, span, message.into(), hint.words());
    }

    /// Reports a name that is none of those known, with the likeliest of them.
    pub fn unknown<'k>(&self, span: Span, what: &str, name: &str, known: impl IntoIterator<Item = &'k str>) {
        self.unknown_with(span, what, name, known, None);
    }

    /// The same, with a better hint if there is one.
    pub fn unknown_with<'k>(
        &self,
        span: Span,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
        hint: Option<String>,
    ) {
        // The search for a hint is slow among very many names.
        if self.has_room_for(Severity::Error) {
            let known: Vec<_> = known.into_iter().collect();
            self.note(span, || Note::choices(known.iter().copied()));
            let hint = hint.or_else(|| did_you_mean(name, known));
            self.error_with(span, format!("no {what} is called `{name}`"), hint);
        }
    }

    /// Does some work, and reports `blame` in place of any error that it finds in the standard library.
    pub fn blaming<T>(&self, blame: Option<&Blame>, work: impl FnOnce() -> T) -> T {
        let outer = self.blame.replace(blame.cloned());
        let result = work();
        self.blame.replace(outer);
        result
    }

    fn add(&self, severity: Severity, span: Span, message: String, hint: Option<String>) {
        let (span, message, hint) = match self.blame.borrow().clone() {
            Some(blame) if self.is_standard(span) => (blame.span, blame.message, Some(blame.hint)),
            _ => (span, message, hint),
        };
        if self.has_room_for(severity) {
            self.findings.borrow_mut().insert((span, message), (severity, hint));
        }
    }

    /// The first error is always kept, however many warnings came before it.
    fn has_room_for(&self, severity: Severity) -> bool {
        self.findings.borrow().len() < DIAGNOSTIC_LIMIT || (severity == Severity::Error && !self.has_errors())
    }

    pub fn has_errors(&self) -> bool {
        self.findings.borrow().values().any(|(severity, _)| *severity == Severity::Error)
    }

    pub fn finish(self) -> (Vec<Diagnostic>, Vec<SourceFile>, NameUses) {
        let files = self.files.into_inner();
        let mut diagnostics = Vec::new();
        for ((span, message), (severity, hint)) in self.findings.into_inner() {
            diagnostics.push(diagnostic(&files[span.file], span, severity, message, hint));
        }
        (diagnostics, files, self.uses.into_inner().into_iter().collect())
    }
}

fn diagnostic(file: &SourceFile, span: Span, severity: Severity, message: String, hint: Option<String>) -> Diagnostic {
    let SourceSpan { file: name, line, column, end_line, end_column } = file.locate(span);
    // Only the first line of the span is quoted.
    let line_start = file.start_of_line(line);
    let source = file.text[line_start..].lines().next().unwrap_or_default();
    let within = |byte: usize| (file.boundary(byte) - line_start).min(source.len());
    let range: Range<usize> = within(span.start)..within(span.end.max(span.start));
    let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(&message);
    let group = if source.len() <= LONGEST_QUOTED {
        let annotation = AnnotationKind::Primary.span(range).label(hint.as_deref());
        title.element(Snippet::source(source).line_start(line).path(&*file.name).annotation(annotation))
    } else {
        let place = annotate_snippets::Origin::path(&*file.name).line(line).char_column(column);
        title.element(place).elements(hint.as_deref().map(|hint| Level::HELP.message(hint)))
    };
    let rendered = Renderer::plain().render(&[group]);
    Diagnostic { severity, file: name, line, column, end_line, end_column, message, hint, rendered }
}

/// A hint that names the known word nearest to a mistaken one, if any is near.
pub fn did_you_mean<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<String> {
    const LONGEST: usize = 64;
    let name = Some(name.to_lowercase()).filter(|name| name.len() <= LONGEST)?;
    let distances = known.into_iter().map(|word| (strsim::osa_distance(&name, &word.to_lowercase()), word));
    let (_, nearest) = distances.filter(|&(distance, _)| distance <= name.chars().count().div_ceil(3)).min()?;
    Some(format!("did you mean `{nearest}`?"))
}
