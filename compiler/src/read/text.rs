//! Strings, and where each part of one was written.

use std::ops::Range;

use crate::diagnostic::{Report, Span};

/// A string with its place.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub value: String,
    /// Without its quotes.
    pub span: Span,
}

/// Finds where the parts of a text were written, allowing for escapes. Each is found in constant time.
pub struct Locator<'t> {
    text: &'t Text,
    /// How far into the span each byte of the value starts, and the value ends. Empty if there are no escapes.
    offsets: Vec<usize>,
}

impl Text {
    pub fn locator(&self, report: &Report) -> Locator<'_> {
        let file = report.text_of(self.span.file);
        let written = file.get(self.span.start..self.span.end).unwrap_or_default();
        let mut offsets = Vec::new();
        // The compiler has put words of its own round what was written, as it does with the place in a schedule.
        let is_wrapped = !written.is_empty() && written.len() < self.value.len();
        if let Some(start) = is_wrapped.then(|| self.value.rfind(written)).flatten() {
            offsets.extend((0..=self.value.len()).map(|byte| byte.saturating_sub(start)));
        } else if written.len() != self.value.len() {
            let mut at = 0;
            offsets.push(at);
            for letter in self.value.chars() {
                at += written_length(written.get(at..).unwrap_or_default());
                offsets.extend(std::iter::repeat_n(at, letter.len_utf8()));
            }
        }
        Locator { text: self, offsets }
    }

    /// Its parts, each as a text of its own. `split` must give slices of the string that it is given.
    pub fn parts<'t, Parts>(&'t self, split: impl FnOnce(&'t str) -> Parts, report: &Report) -> Vec<Self>
    where
        Parts: Iterator<Item = &'t str>,
    {
        let locator = self.locator(report);
        let placed = |part: &str| {
            let within = Span::of_slice(self.span.file, &self.value, part);
            locator.slice(within.start..within.end)
        };
        split(&self.value).map(placed).collect()
    }
}

impl Locator<'_> {
    /// Where a range of the value was written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let Span { file, start, end } = self.text.span;
        let offset = |byte: usize| self.offsets.get(byte).or(self.offsets.last()).copied().unwrap_or(byte);
        Span { file, start: end.min(start + offset(range.start)), end: end.min(start + offset(range.end)) }
    }

    /// A range of the value, as a text of its own.
    pub fn slice(&self, range: Range<usize>) -> Text {
        Text { value: self.text.value[range.clone()].to_owned(), span: self.span_of(range) }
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
