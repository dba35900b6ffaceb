//! RON text to a tree of [`Node`]s.
//!
//! `ron` checks the syntax and reads the plain values. It gives no places, so the parts of a value are found by their
//! `punctuation`, as slices of the file.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, Visitor};

use super::punctuation::{Item, contents, items_in, skip_trivia};
use super::{Entry, Node, Shape, Text};
use crate::diagnostic::{Report, Span, line_start};

/// How deeply values may be nested.
const DEPTH_LIMIT: usize = 64;

/// Parses a whole file.
pub fn parse(file: usize, report: &Report) -> Option<Node> {
    let text = report.text_of(file);
    let parser = Parser { file, text: &text, report };
    // Skimming the whole first reports a mistake of syntax once, at its own place.
    let options = ron::Options::default().with_recursion_limit(DEPTH_LIMIT * 2);
    if let Err(error) = options.from_str::<IgnoredAny>(&text) {
        parser.report_syntax(&error);
        return None;
    }
    parser.node(&text, 0)
}

/// Parses the one value that is written at a place.
pub fn parse_part(span: Span, report: &Report) -> Option<Node> {
    let text = report.text_of(span.file);
    Parser { file: span.file, text: &text, report }.node(&text[span.start..span.end], 0)
}

struct Parser<'a> {
    file: usize,
    text: &'a str,
    report: &'a Report,
}

impl<'a> Parser<'a> {
    fn span(&self, slice: &str) -> Span {
        Span::of_slice(self.file, self.text, slice)
    }

    fn report_syntax(&self, error: &ron::error::SpannedError) {
        let line_start = line_start(self.text, error.span.end.line);
        let line = &self.text[line_start..];
        let at = line_start + line.char_indices().nth(error.span.end.col - 1).map_or(line.len(), |(at, _)| at);
        let rest = skip_trivia(&self.text[at..]);
        let (message, hint) = match (&error.code, rest.chars().next()) {
            (_, Some('\u{201c}' | '\u{201d}' | '\u{2018}' | '\u{2019}')) => {
                ("a string cannot be written in curly quotes".to_owned(), Some("use straight ones: \""))
            }
            (_, Some(odd)) if odd.is_control() || odd.is_whitespace() || matches!(odd, '\u{200b}' | '\u{feff}') => (
                format!("there is an invisible character here, U+{:04X}", u32::from(odd)),
                Some("it may have come with pasted text: delete it, or type a plain space"),
            ),
            (ron::Error::ExceededRecursionLimit, _) => (too_deep(), None),
            (ron::Error::Eof, _) => ("the file ends too soon".to_owned(), Some("is a bracket left open?")),
            (ron::Error::TrailingCharacters, _) => {
                ("the file goes on after its last bracket".to_owned(), Some("is a bracket closed too soon?"))
            }
            (ron::Error::ExpectedComma, _) => (
                "expected a comma here".to_owned(),
                Some(
                    "or is a quote or a bracket astray? A time needs quotes, and words inside a script take backticks",
                ),
            ),
            (code, _) => (lowercase_first(&code.to_string()), None),
        };
        let start = if rest.is_empty() { self.text.trim_end().len() } else { self.span(rest).start };
        self.report.error_with(Span { file: self.file, start, end: start + 1 }, message, hint);
    }

    fn fail<T>(&self, span: Span, message: impl Into<String>) -> Option<T> {
        self.report.error(span, message);
        None
    }

    fn node(&self, written: &'a str, depth: usize) -> Option<Node> {
        let written = skip_trivia(written).trim_end();
        let span = self.span(written);
        if depth > DEPTH_LIMIT {
            return self.fail(span, too_deep());
        }
        let word = leading_name(written);
        let after_name = skip_trivia(&self.text[self.span(word).end..span.end]);
        let shape = match after_name.split_at_checked(1) {
            Some((bracket @ ("(" | "[" | "{"), inside)) if word != "Some" => {
                let items = items_in(inside);
                let has_fields = items.first().is_none_or(|item| item.key.is_some());
                let name = Some(word.to_owned()).filter(|word| !word.is_empty());
                match bracket {
                    "{" => Shape::Map(self.entries(&items, |key| self.key_in_quotes(key, span), depth)?),
                    "(" if has_fields => Shape::Record(name, self.entries(&items, |key| Some(self.word(key)), depth)?),
                    _ => Shape::List(items.iter().filter_map(|item| self.node(item.value, depth + 1)).collect()),
                }
            }
            _ => self.plain(written).map_or_else(|message| self.fail(span, message), Some)?,
        };
        Some(Node { span, shape })
    }

    /// A value that has no parts, or what is wrong with it.
    fn plain(&self, written: &'a str) -> Result<Shape, String> {
        let inside = contents(written);
        let text = |value: String| Shape::Text(Text { value, span: self.span(inside) });
        if written.starts_with('"') && !written.contains('\\') {
            return Ok(text(inside.to_owned()));
        }
        match ron::from_str(written).map_err(|error| lowercase_first(&error.code.to_string()))? {
            Plain::Word => Ok(Shape::Text(self.word(written))),
            Plain::Truth(truth) => Ok(Shape::Truth(truth)),
            Plain::Number(number) if number.is_finite() => Ok(Shape::Number(number)),
            Plain::Number(_) => Err("this number is not finite".into()),
            Plain::Text(value) => Ok(text(value)),
        }
    }

    fn word(&self, written: &'a str) -> Text {
        let word = leading_name(written);
        Text { value: word.to_owned(), span: self.span(word) }
    }

    fn key_in_quotes(&self, written: &'a str, map: Span) -> Option<Text> {
        match self.plain(written) {
            Ok(Shape::Text(key)) if written.contains(['"', '\'']) => Some(key),
            _ => self.fail(map, "each key here must be in quotes"),
        }
    }

    /// None if any key cannot be read.
    fn entries(
        &self,
        items: &[Item<'a>],
        read_key: impl Fn(&'a str) -> Option<Text>,
        depth: usize,
    ) -> Option<Vec<Entry>> {
        let keys: Vec<_> = items.iter().map(|item| read_key(item.key?)).collect::<Option<_>>()?;
        let (mut kept, mut seen) = (Vec::new(), BTreeSet::new());
        for (key, item) in keys.iter().zip(items) {
            if !seen.insert(&key.value) {
                self.report.error_with(key.span, format!("`{}` is given twice", key.value), "keep one of them");
            } else if let Some(value) = self.node(item.value, depth + 1) {
                kept.push(Entry { key: key.clone(), value });
            }
        }
        Some(kept)
    }
}

/// The bare name that a value starts with, if any. After `r#`, a name may also have `.`, `+` and `-` in it.
fn leading_name(written: &str) -> &str {
    let (name, extra) = written.strip_prefix("r#").map_or((written, ""), |raw| (raw, ".+-"));
    let is_in_name = |letter: char| unicode_ident::is_xid_continue(letter) || extra.contains(letter);
    &name[..name.find(|letter| !is_in_name(letter)).unwrap_or(name.len())]
}

fn too_deep() -> String {
    format!("values are nested more than {DEPTH_LIMIT} deep")
}

fn lowercase_first(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A value that has no parts.
enum Plain {
    Word,
    Truth(bool),
    Number(f64),
    Text(String),
}

impl<'de> Deserialize<'de> for Plain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlainVisitor)
    }
}

struct PlainVisitor;

impl Visitor<'_> for PlainVisitor {
    type Value = Plain;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a plain value (there is no need for `Some` or `None`)")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Plain::Word)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(Plain::Truth(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Plain::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Plain::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Plain::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Plain::Text(text.to_owned()))
    }
}
