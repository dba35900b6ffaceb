//! A file's text, and places in it: as bytes here, and as lines and UTF-16 units for the editor.

use std::ops::{Deref, Range};
use std::sync::Arc;

use callboard_compiler::editor::is_name_letter;
use serde::{Deserialize, Serialize};

/// Both are counted from 0, and `character` in UTF-16 units.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Extent {
    pub start: Position,
    pub end: Position,
}

#[derive(Debug)]
pub struct Text {
    text: Arc<str>,
    line_starts: Vec<usize>,
    /// Where each character beyond ASCII ends, and how many more bytes than units the text has up to there.
    surplus: Vec<(usize, usize)>,
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Text {
    pub fn new(text: Arc<str>) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut total = 0;
        let searched = if text.is_ascii() { "" } else { &text };
        let wide = searched.char_indices().filter(|(_, letter)| !letter.is_ascii());
        let surplus = wide.map(|(at, letter)| {
            total += letter.len_utf8() - letter.len_utf16();
            (at + letter.len_utf8(), total)
        });
        Self { surplus: surplus.collect(), line_starts, text }
    }

    /// An editor's text as the compiler will have it, with every position unchanged: lines end with a line feed alone,
    /// and a byte order mark is a space.
    pub fn from_editor(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self::new(text.strip_prefix('\u{feff}').map(|rest| format!(" {rest}")).unwrap_or(text).into())
    }

    /// A position past the end of its line, or of the text, is taken to be at that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line) else { return self.len() };
        let line = self.line_at(start);
        let mut units = 0;
        let is_beyond = |letter: char| {
            units += letter.len_utf16();
            units > position.character
        };
        self[line.clone()].find(is_beyond).map_or(line.end, |at| start + at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = boundary_before(self, offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position { line, character: self.units_before(offset) - self.units_before(self.line_starts[line]) }
    }

    pub fn extent(&self, range: Range<usize>) -> Extent {
        Extent { start: self.position(range.start), end: self.position(range.end.max(range.start)) }
    }

    fn units_before(&self, offset: usize) -> usize {
        let count = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - self.surplus[..count].last().map_or(0, |&(_, surplus)| surplus)
    }

    /// The line that holds a byte, without its line feed.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        let next = self.line_starts.partition_point(|&start| start <= offset);
        self.line_starts[next - 1]..self.line_starts.get(next).map_or(self.len(), |start| start - 1)
    }

    /// Each line, with where it starts.
    pub fn placed_lines(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        self.line_starts.iter().map(|&start| (start, &self[self.line_at(start)]))
    }

    /// The name that a place is in or beside, which is empty if there is none.
    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let start = self[..offset].trim_end_matches(is_name_letter).len();
        start..self.len() - self[offset..].trim_start_matches(is_name_letter).len()
    }
}

/// The nearest place at or before a byte that is between two characters.
fn boundary_before(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or_default()
}

/// Where a range of one version of a text is in another. None if it touches the stretch in which they differ.
pub fn carry_over(range: Range<usize>, from: &str, to: &str) -> Option<Range<usize>> {
    if range.end > from.len() {
        return None;
    }
    if to.as_bytes().starts_with(&from.as_bytes()[..range.end]) {
        return Some(range);
    }
    let tail = from.as_bytes().get(range.start..)?;
    to.as_bytes().ends_with(tail).then(|| to.len() - tail.len()).map(|start| start..start + range.len())
}
