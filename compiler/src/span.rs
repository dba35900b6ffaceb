//! Places in a story's files: as ranges of bytes inside the compiler, and as lines and columns outside it.

use std::sync::Arc;

use serde::Serialize;

/// A stretch of text in a file. Lines and columns are counted from 1, and columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SourceSpan {
    /// The file's path. A file of the standard library is `std:` and its name.
    pub file: String,
    /// The line that it starts on.
    pub line: usize,
    /// The column of its first character.
    pub column: usize,
    /// The line that it ends on.
    pub end_line: usize,
    /// The column just after its last character.
    pub end_column: usize,
}

/// A range of bytes in one of the report's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// The very start of a file.
    pub(crate) fn start_of(file: usize) -> Self {
        Self { file, start: 0, end: 0 }
    }

    /// Where `slice`, which is borrowed from a file's `text`, lies in it.
    pub(crate) fn of_slice(file: usize, text: &str, slice: &str) -> Self {
        let start = slice.as_ptr() as usize - text.as_ptr() as usize;
        Self { file, start, end: start + slice.len() }
    }
}

/// Where a line starts, counting from 1.
pub fn line_start(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}

/// Characters are counted ahead of time at this spacing, in bytes, so that a column on a very long line is quick to find.
const STRIDE: usize = 256;

/// A file that has been read.
#[derive(Debug)]
pub struct SourceFile {
    pub name: Arc<str>,
    pub text: Arc<str>,
    line_starts: Vec<usize>,
    /// How many characters start before each multiple of [`STRIDE`].
    characters_by_stride: Vec<usize>,
}

impl SourceFile {
    pub fn new(name: &str, text: Arc<str>) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut characters_by_stride = vec![0];
        let mut total = 0;
        for bytes in text.as_bytes().chunks(STRIDE) {
            total += count_characters(bytes);
            characters_by_stride.push(total);
        }
        Self { name: name.into(), text, line_starts, characters_by_stride }
    }

    /// The line that holds a byte, from 1.
    pub fn line_of(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    /// The first byte of a line, which is counted from 1.
    pub fn start_of_line(&self, line: usize) -> usize {
        self.line_starts[line - 1]
    }

    /// The nearest place at or before a byte that is between two characters.
    pub fn boundary(&self, byte: usize) -> usize {
        (0..=byte.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }

    pub fn locate(&self, span: Span) -> SourceSpan {
        let (line, column) = self.line_and_column(span.start);
        let (end_line, end_column) = self.line_and_column(span.end.max(span.start));
        SourceSpan { file: self.name.to_string(), line, column, end_line, end_column }
    }

    fn line_and_column(&self, byte: usize) -> (usize, usize) {
        let byte = self.boundary(byte);
        let line = self.line_of(byte);
        (line, self.characters_before(byte) - self.characters_before(self.start_of_line(line)) + 1)
    }

    fn characters_before(&self, byte: usize) -> usize {
        let strides = byte / STRIDE;
        self.characters_by_stride[strides] + count_characters(&self.text.as_bytes()[strides * STRIDE..byte])
    }
}

/// How many characters start among some bytes of UTF-8. Every byte but a character's first begins with the bits 10.
fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte >> 6 != 0b10).count()
}
