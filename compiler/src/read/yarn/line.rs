//! Reading a line of dialogue or an option: its speaker, its words, its condition and its tags.

use super::cursor::Cursor;
use super::markup::Markup;
use super::syntax::{Line, Piece};
use crate::diagnostic::Report;
use crate::read::Text;

/// What a backslash can come before.
const ESCAPABLE: &str = "\\<>{}#/[]:-=\"%";

/// Reads the translation of a line, which is all words: it has no speaker, condition, tags or comment.
pub fn read_words(text: &Text, report: &Report) -> Option<Vec<Piece>> {
    let mut cursor = Cursor::new(text.span.file, &text.value, &text.value, report);
    cursor.at = text.span.start;
    let (mut pieces, mut markup) = (Vec::new(), Markup::default());
    while let Some(letter) = cursor.take_letter() {
        match letter {
            '\\' => cursor.escape(&mut pieces)?,
            '{' => pieces.push(Piece::Value(cursor.value_in_braces()?)),
            '[' => markup.read_marker(&mut cursor, &mut pieces)?,
            _ => Piece::push_letter(&mut pieces, letter),
        }
    }
    markup.warn_of_unclosed(report);
    Some(pieces)
}

impl Cursor<'_> {
    pub fn line(&mut self) -> Option<Line> {
        self.skip_spaces();
        let mut line = self.speaker_and_text()?;
        if self.accept("<<") {
            let start = self.at - 2;
            if !self.accept_word("if") && !{ *self }.accept_word("once") {
                let hint = "put a command on a line of its own or, to print this, write `\\<<`";
                return self.fail(self.span_from(start), "only `<<if>>` or `<<once>>` can follow a line", hint);
            }
            line.condition = Some(self.condition()?);
            self.expect(">>")?;
        }
        line.tags = self.tags()?;
        Some(line)
    }

    fn speaker_and_text(&mut self) -> Option<Line> {
        let (start, mut line, mut markup) = (self.at, Line::default(), Markup::default());
        (line.span, line.text_start) = (self.span_from(start), start);
        while !matches!(self.rest.as_bytes(), [b'#', ..] | [b'/', b'/', ..] | [b'<', b'<', ..]) {
            let Some(letter) = self.take_letter() else { break };
            match letter {
                '\\' => self.escape(&mut line.text)?,
                '{' => line.text.push(Piece::Value(self.value_in_braces()?)),
                '[' => markup.read_marker(self, &mut line.text)?,
                // The colon of a time or an address does not end a name.
                ':' if line.speaker.is_none()
                    && !line.text.is_empty()
                    && !self.rest.starts_with(|it: char| it.is_ascii_digit() || it == '\\') =>
                {
                    (line.speaker, line.text_start) = (Some(std::mem::take(&mut line.text)), self.at);
                }
                _ => Piece::push_letter(&mut line.text, letter),
            }
            if !letter.is_whitespace() {
                line.span = self.span_from(start);
            }
        }
        markup.warn_of_unclosed(self.report);
        if line.span.end == start {
            return self.fail(self.span_ahead(), "this has no words", "to print a `#`, write `\\#`");
        }
        Some(line)
    }

    /// What follows a backslash.
    pub fn escape(&mut self, pieces: &mut Vec<Piece>) -> Option<()> {
        let start = self.at - 1;
        match self.take_letter().filter(|&letter| ESCAPABLE.contains(letter)) {
            Some(bracket @ ('[' | ']')) => pieces.push(Piece::Bracket(bracket)),
            Some(letter) => Piece::push_letter(pieces, letter),
            None => {
                return self.fail(self.span_from(start), "Yarn has no such escape", "to print a backslash, double it");
            }
        }
        Some(())
    }
}
