//! Reading gettext's PO files.
//!
//! No library is used, because every warning about a translation needs the line and column of its entry. `polib` keeps
//! none, and it panics on a string that is cut short.

use std::iter::Peekable;
use std::str::CharIndices;

use super::Text;
use super::text::lines_of_file;
use crate::diagnostic::{Report, Span};

/// The letters that may follow a backslash, each with the byte that it stands for.
const ESCAPES: [(char, u8); 9] =
    [('n', b'\n'), ('t', b'\t'), ('r', b'\r'), ('"', b'"'), ('\\', b'\\'), ('a', 7), ('b', 8), ('v', 11), ('f', 12)];

/// One message. Obsolete ones are comments, and are not read.
#[derive(Debug, Default)]
pub struct PoEntry {
    /// Its `msgctxt`.
    pub id: String,
    /// Its `msgid` and `msgid_plural`.
    pub original: Text,
    pub original_plural: Option<String>,
    /// Its `msgstr`, or one for each plural form.
    pub forms: Vec<Text>,
    pub is_fuzzy: bool,
}

/// A keyword and its string, which may have been wrapped over several lines.
struct Field {
    keyword: Text,
    string: Text,
    /// The comments before it flag it as fuzzy.
    is_fuzzy: bool,
}

/// Gives None after reporting the first mistake.
pub fn read(file: usize, report: &Report) -> Option<Vec<PoEntry>> {
    if report.text_of(file).trim().is_empty() {
        report.error(Span::start_of(file), "this file is empty");
        return None;
    }
    let (mut fields, mut entries) = (fields(file, report)?.into_iter().peekable(), Vec::new());
    while let Some(first) = fields.peek() {
        let (start, is_fuzzy) = (first.keyword.span, first.is_fuzzy);
        let mut take = |keyword: &str| fields.next_if(|field| field.keyword.value == keyword).map(|field| field.string);
        let id = take("msgctxt").unwrap_or_default().value;
        let original = take("msgid");
        let original_plural = take("msgid_plural").map(|plural| plural.value);
        let forms: Vec<_> = match original_plural {
            None => take("msgstr").into_iter().collect(),
            Some(_) => (0..).map_while(|index| take(&format!("msgstr[{index}]"))).collect(),
        };
        let expected = match original {
            Some(original) if !forms.is_empty() => {
                entries.push(PoEntry { id, original, original_plural, forms, is_fuzzy });
                continue;
            }
            Some(_) if original_plural.is_some() => "msgstr[0]",
            Some(_) => "msgstr",
            None => "msgid",
        };
        match fields.next() {
            Some(Field { keyword, .. }) => {
                report.error(keyword.span, format!("expected `{expected}`, but found `{}`", keyword.value));
            }
            None => report.error(start, format!("the file ends before this entry's `{expected}`")),
        }
        return None;
    }
    Some(entries)
}

fn fields(file: usize, report: &Report) -> Option<Vec<Field>> {
    let (text, mut fields, mut is_fuzzy) = (report.text_of(file), Vec::<Field>::new(), false);
    for line in lines_of_file(file, &text) {
        let indent = line.value.len() - line.value.trim_start().len();
        let (written, span) = (&line.value[indent..], Span { start: line.span.start + indent, ..line.span });
        if let Some(flags) = written.strip_prefix("#,") {
            is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
        } else if written.starts_with("#~") {
            // Those flags were an obsolete entry's.
            is_fuzzy = false;
        }
        if written.is_empty() || written.starts_with('#') {
            continue;
        }
        let quote = written.find('"').unwrap_or(written.len());
        let keyword = written[..quote].trim_end();
        let is_known = keyword.starts_with("msg") || (keyword.is_empty() && !fields.is_empty());
        if !is_known || quote == written.len() {
            let hint =
                "a line of a PO file is a comment, a string in quotes, or a keyword such as `msgid` and a string";
            report.error_with(span, "this is not a line of a PO file", hint);
            return None;
        }
        let string = string(&written[quote + 1..], Span { start: span.start + quote + 1, ..span }, report)?;
        match fields.last_mut().filter(|_| keyword.is_empty()) {
            Some(Field { string: begun, .. }) if begun.value.is_empty() => *begun = string,
            Some(Field { string: begun, .. }) => {
                begun.value.push_str(&string.value);
                begun.span.end = string.span.end;
            }
            None => {
                let keyword =
                    Text { value: keyword.to_owned(), span: Span { end: span.start + keyword.len(), ..span } };
                fields.push(Field { keyword, string, is_fuzzy: std::mem::take(&mut is_fuzzy) });
            }
        }
    }
    Some(fields)
}

/// Reads the `rest` of a line, after an opening quote.
fn string(rest: &str, span: Span, report: &Report) -> Option<Text> {
    let (mut bytes, mut letters) = (Vec::new(), rest.char_indices().peekable());
    let fail = |at: usize, message: &str, hint: &str| {
        report.error_with(Span { start: span.start + at, ..span }, message, hint);
        None
    };
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' if at + 1 == rest.len() || rest[at + 1..].trim_start().starts_with('#') => {
                return match String::from_utf8(bytes) {
                    Ok(value) => Some(Text { value, span: Span { end: span.start + at, ..span } }),
                    Err(_) => fail(0, "the escapes in this string are not UTF-8", "write the letters themselves"),
                };
            }
            '"' => return fail(at, "this string ends before its line does", "write a quote inside it as `\\\"`"),
            '\\' => match escaped_byte(&mut letters) {
                Some(byte) => bytes.push(byte),
                None => return fail(at, "this escape cannot be read", "to write a backslash, double it"),
            },
            _ => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    fail(0, "this string has no closing quote", "each line of a long string needs quotes of its own")
}

/// Reads what follows a backslash: one of the [`ESCAPES`], or up to three octal digits.
fn escaped_byte(letters: &mut Peekable<CharIndices<'_>>) -> Option<u8> {
    let (_, first) = letters.next()?;
    let Some(first_digit) = first.to_digit(8) else {
        return ESCAPES.iter().find(|&&(letter, _)| letter == first).map(|&(_, byte)| byte);
    };
    let more = std::iter::from_fn(|| letters.next_if(|&(_, letter)| letter.is_digit(8))?.1.to_digit(8));
    u8::try_from(more.take(2).fold(first_digit, |number, digit| number * 8 + digit)).ok()
}
