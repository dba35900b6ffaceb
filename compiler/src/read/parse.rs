//! RON text to a tree of [`Node`]s.
//!
//! `ron` gives no spans, but a borrowed `RawValue` is a slice of the file, and so gives its own offset.

use std::fmt;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::text::written_length;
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

    fn node(&self, written: &'a str, depth: usize) -> Option<Node> {
        let written = skip_trivia(written).trim_end();
        let span = self.span(written);
        let fail = |message: String| {
            self.report.error(span, message);
            None
        };
        if depth > DEPTH_LIMIT {
            return fail(too_deep());
        }
        let word = leading_name(written);
        let shape = match ron::from_str::<Shallow<'a>>(written) {
            Err(error) => return fail(lowercase_first(&error.code.to_string())),
            Ok(Shallow::Truth(truth)) => Shape::Truth(truth),
            Ok(Shallow::Number(number)) if number.is_finite() => Shape::Number(number),
            Ok(Shallow::Number(_)) => return fail("this number is not finite".into()),
            Ok(Shallow::Text(value)) => Shape::Text(Text { value, span: self.span(contents(written)) }),
            Ok(Shallow::Unit) if !word.is_empty() => {
                Shape::Text(Text { value: word.to_owned(), span: self.span(word) })
            }
            Ok(Shallow::Unit) => Shape::Record(None, Vec::new()),
            Ok(Shallow::List(items)) if items.is_empty() && !written.starts_with('[') => {
                Shape::Record(Some(word.to_owned()).filter(|word| !word.is_empty()), Vec::new())
            }
            Ok(Shallow::List(items)) => {
                Shape::List(items.into_iter().filter_map(|item| self.node(item.get_ron(), depth + 1)).collect())
            }
            Ok(Shallow::Entries(entries)) if written.starts_with('{') => {
                Shape::Map(self.entries(written, entries, depth))
            }
            Ok(Shallow::Entries(entries)) => Shape::Record(
                Some(word.to_owned()).filter(|word| !word.is_empty()),
                self.entries(written, entries, depth),
            ),
        };
        Some(Node { span, shape })
    }

    fn entries(&self, written: &'a str, entries: Vec<(String, &'a RawValue)>, depth: usize) -> Vec<Entry> {
        let mut seen = std::collections::BTreeSet::new();
        let mut kept = Vec::new();
        let mut from = self.span(written).start;
        for (key, value) in entries {
            let value_span = self.span(value.get_ron());
            let before = &self.text[from..value_span.start];
            let span = key_position(before, &key).map_or(value_span, |at| self.span(&before[at..at + key.len()]));
            from = value_span.end;
            if !seen.insert(key.clone()) {
                self.report.error_with(span, format!("`{key}` is given twice"), "keep one of them");
            } else if let Some(value) = self.node(value.get_ron(), depth + 1) {
                kept.push(Entry { key: Text { value: key, span }, value });
            }
        }
        kept
    }
}

/// Where a key is written in the text that leads up to its value, which may also have comments that mention it.
fn key_position(before: &str, key: &str) -> Option<usize> {
    let is_key = |&at: &usize| {
        let after = before[at + key.len()..].trim_start_matches(['"', '#']);
        skip_trivia(after).strip_prefix(':').is_some_and(|rest| skip_trivia(rest).is_empty())
    };
    // Only the last few are tried, so that a long comment full of the key stays quick.
    before.rmatch_indices(key).map(|(at, _)| at).take(8).find(is_key).or_else(|| before.rfind(key))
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

/// What follows any space, comments and `#![enable]` attributes.
pub fn skip_trivia(mut text: &str) -> &str {
    loop {
        // RON's own idea of space, which leaves out the no-break kinds.
        text = text.trim_start_matches(|c| {
            matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
        });
        let end = match text.as_bytes() {
            [b'/', b'/', ..] => text.find('\n'),
            [b'/', b'*', ..] => comment_length(text),
            [b'#', b'!', ..] => text.find(']').map(|at| at + 1),
            _ => return text,
        };
        text = &text[end.unwrap_or(text.len())..];
    }
}

/// The length of the block comment that `text` starts with. They nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// What lies between the quotes of the string or character literal that `written` starts with.
fn contents(written: &str) -> &str {
    let Some(open) = written.find(['"', '\'']) else { return written };
    let (inside, quote) = (&written[open + 1..], &written[open..=open]);
    if written.starts_with('r') {
        return &inside[..inside.find(&format!("\"{}", &written[1..open])).unwrap_or(inside.len())];
    }
    let mut end = 0;
    while inside.get(end..).is_some_and(|rest| !rest.is_empty() && !rest.starts_with(quote)) {
        end += written_length(&inside[end..]);
    }
    inside.get(..end).unwrap_or(inside)
}

/// One level of a value, with its parts left as written.
enum Shallow<'a> {
    Unit,
    Truth(bool),
    Number(f64),
    Text(String),
    List(Vec<&'a RawValue>),
    Entries(Vec<(String, &'a RawValue)>),
}

impl<'de> Deserialize<'de> for Shallow<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShallowVisitor)
    }
}

struct ShallowVisitor;

impl<'de> Visitor<'de> for ShallowVisitor {
    type Value = Shallow<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a plain value (there is no need for `Some` or `None`)")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Shallow::Unit)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(Shallow::Truth(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Shallow::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Shallow::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Shallow::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Shallow::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Shallow::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut kept = Vec::new();
        while let Some(key) = entries.next_key()? {
            let Shallow::Text(key) = key else {
                return Err(serde::de::Error::custom("each key here must be in quotes"));
            };
            kept.push((key, entries.next_value()?));
        }
        Ok(Shallow::Entries(kept))
    }
}
