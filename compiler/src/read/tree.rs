//! Values as a tree that knows where each was written.

use std::ops::Range;

use crate::diagnostic::{Report, Span};

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// A string, or a bare word.
    Text(Text),
    Number(f64),
    Truth(bool),
    List(Vec<Node>),
    /// `{"key": value}`
    Map(Vec<Entry>),
    /// `Name(field: value)`, where the name is optional.
    Record(Option<String>, Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Text,
    pub value: Node,
}

/// A string with its place.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub value: String,
    /// Without its quotes.
    pub span: Span,
}

impl Entry {
    /// One that the compiler writes on the author's behalf.
    pub fn new(key: &str, span: Span, shape: Shape) -> Self {
        Self { key: Text { value: key.to_owned(), span }, value: Node { span, shape } }
    }
}

impl Node {
    pub fn record(span: Span, entries: Vec<Entry>) -> Self {
        Self { span, shape: Shape::Record(None, entries) }
    }

    /// A record's field, without counting it as read.
    pub fn peek(&self, field: &str) -> Option<&Self> {
        let Shape::Record(_, entries) = &self.shape else { return None };
        entries.iter().find(|entry| entry.key.value == field).map(|entry| &entry.value)
    }

    /// A field's items, without counting it as read.
    pub fn peek_items(&self, field: &str) -> &[Self] {
        self.peek(field).map_or(&[], Self::items)
    }

    /// The same record without some of its fields.
    pub fn without(&self, fields: &[&str]) -> Self {
        let mut node = self.clone();
        if let Shape::Record(_, entries) = &mut node.shape {
            entries.retain(|entry| !fields.contains(&entry.key.value.as_str()));
        }
        node
    }

    /// Lays `changes` over this. Records and maps are merged key by key; anything else is replaced, as is
    /// a record by one of another name.
    pub fn amend(&mut self, changes: &Self) {
        match (&mut self.shape, &changes.shape) {
            (Shape::Record(Some(ours), _), Shape::Record(Some(theirs), _)) if ours != theirs => *self = changes.clone(),
            (Shape::Record(_, ours), Shape::Record(_, theirs)) | (Shape::Map(ours), Shape::Map(theirs)) => {
                for entry in theirs {
                    match ours.iter_mut().find(|ours| ours.key.value == entry.key.value) {
                        Some(ours) => ours.value.amend(&entry.value),
                        None => ours.push(entry.clone()),
                    }
                }
                self.span = changes.span;
            }
            _ => *self = changes.clone(),
        }
    }
}

impl Text {
    /// Where a range of the value was written, allowing for escapes.
    pub fn span_of(&self, range: Range<usize>, report: &Report) -> Span {
        let file = report.text_of(self.span.file);
        let written = file.get(self.span.start..self.span.end).unwrap_or_default();
        let offset = |byte: usize| {
            if written.len() == self.value.len() {
                return byte;
            }
            let characters = self.value.char_indices().take_while(|&(at, _)| at < byte).count();
            (0..characters).fold(0, |at, _| at + written_length(written.get(at..).unwrap_or_default()))
        };
        let within = |byte: usize| (self.span.start + offset(byte)).min(self.span.end);
        Span { file: self.span.file, start: within(range.start), end: within(range.end) }
    }

    /// Its lines, each as a text of its own.
    pub fn lines(&self, report: &Report) -> Vec<Self> {
        let file = report.text_of(self.span.file);
        let written = file.get(self.span.start..self.span.end).unwrap_or_default();
        let has_escapes = written.len() != self.value.len();
        let step = |at: usize, letter: char| {
            at + if has_escapes { written_length(written.get(at..).unwrap_or_default()) } else { letter.len_utf8() }
        };
        let mut start = 0;
        let line = |value: &str| {
            let (end, within) =
                (value.chars().fold(start, step), |at: usize| (self.span.start + at).min(self.span.end));
            let span = Span { file: self.span.file, start: within(start), end: within(end) };
            start = step(end, '\n');
            Self { value: value.to_owned(), span }
        };
        self.value.split('\n').map(line).collect()
    }

    /// A range of the value, as a text of its own.
    pub fn slice(&self, range: Range<usize>, report: &Report) -> Self {
        Self { value: self.value[range.clone()].to_owned(), span: self.span_of(range, report) }
    }
}

/// A file's lines, each with its place.
pub fn lines_of_file(file: usize, text: &str) -> impl Iterator<Item = Text> {
    let placed = move |line: &str| Text { value: line.to_owned(), span: Span::of_slice(file, text, line) };
    text.lines().map(str::trim_end).map(placed)
}

/// How many bytes the first character of a string literal's contents is written with.
pub fn written_length(written: &str) -> usize {
    match written.as_bytes() {
        [b'\\', b'u', ..] => written.find('}').map_or(2, |end| end + 1),
        [b'\\', b'x', ..] => 4,
        [b'\\', ..] => 2,
        _ => written.chars().next().map_or(0, char::len_utf8),
    }
}
