//! A Tiled file as a tree of elements with places, named as in TMX whichever syntax it was saved in.

use std::ops::RangeInclusive;

use super::json;
use crate::diagnostic::{Report, Span, line_start};
use crate::read::Text;

/// How deeply elements may be nested.
pub const DEPTH_LIMIT: usize = 64;
/// The XML parser compares each attribute of an element with every other, so very many would hang it.
const ATTRIBUTE_LIMIT: usize = 256;
/// No position or size is further from zero than this, in pixels or tiles.
const FARTHEST: f64 = 1e9;

#[derive(Debug, Default)]
pub struct Element {
    pub tag: String,
    pub span: Span,
    pub attributes: Vec<(String, Text)>,
    pub text: Text,
    pub children: Vec<Element>,
}

impl Element {
    /// Reads a file that should hold a `map`, a `tileset` or a `template`.
    pub fn parse(file: usize, expected: &str, report: &Report) -> Option<Self> {
        let text = report.text_of(file);
        let is_json = text.trim_start().starts_with(['{', '[']);
        let root = if is_json { json::parse(file, &text, expected, report) } else { xml(file, &text, report) }?;
        if root.tag != expected {
            report.error(root.span, format!("this is not a Tiled {expected}"));
            return None;
        }
        Some(root)
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// An attribute, unless it is empty.
    pub fn get(&self, name: &str) -> Option<&Text> {
        self.attributes.iter().find(|(key, text)| key == name && !text.value.is_empty()).map(|(_, text)| text)
    }

    /// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    pub fn class(&self) -> Option<&Text> {
        self.get("class").or_else(|| self.get("type"))
    }

    /// The names and values of its custom properties.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Text)> {
        let properties = self.all("properties").flat_map(|list| list.all("property"));
        properties.filter_map(|it| Some((it.get("name")?.value.as_str(), it.get("value").unwrap_or(&it.text))))
    }

    pub fn number(&self, name: &str, report: &Report) -> Option<f64> {
        number(self.get(name)?, report)
    }

    /// A whole number that must be there.
    pub fn whole(&self, name: &str, range: RangeInclusive<i64>, report: &Report) -> Option<i64> {
        let Some(text) = self.get(name) else {
            report.error(self.span, format!("this {} needs `{name}`", self.tag));
            return None;
        };
        let number = text.value.trim().trim_end_matches(".0").parse().ok().filter(|number| range.contains(number));
        if number.is_none() {
            report
                .error(text.span, format!("`{name}` must be a whole number from {} to {}", range.start(), range.end()));
        }
        number
    }
}

pub fn number(text: &Text, report: &Report) -> Option<f64> {
    let number = text.value.trim().parse().ok().filter(|number: &f64| number.abs() <= FARTHEST);
    if number.is_none() {
        report.error(text.span, format!("expected a number from -{FARTHEST} to {FARTHEST}"));
    }
    number
}

pub fn too_deep(span: Span, report: &Report) {
    report.error(span, format!("this is nested more than {DEPTH_LIMIT} deep"));
}

fn xml(file: usize, text: &str, report: &Report) -> Option<Element> {
    if let Some((start, _)) =
        text.match_indices('<').find(|&(at, _)| count_attributes(&text[at + 1..]) > ATTRIBUTE_LIMIT)
    {
        report.error(Span { file, start, end: start + 1 }, "this element has too many attributes");
        return None;
    }
    // Early versions of Tiled name a DTD. It is never fetched, and entities, which can expand hugely, are refused.
    let options = roxmltree::ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let error = match roxmltree::Document::parse_with_options(text, options) {
        Ok(document) => return convert(file, document.root_element(), 0, report),
        Err(error) => error,
    };
    let (start, problem) = match error {
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            (text.trim_end().len(), "the file ends too soon".to_owned())
        }
        _ => {
            let (place, line) = (error.pos(), line_start(text, error.pos().row as usize));
            let before = text[line..].chars().take((place.col as usize).saturating_sub(1));
            (line + before.map(char::len_utf8).sum::<usize>(), error.to_string().replace(&format!(" at {place}"), ""))
        }
    };
    report.error(Span { file, start, end: start + 1 }, format!("this XML cannot be read: {problem}"));
    None
}

/// How many attributes the tag at the start of some text has.
fn count_attributes(tag: &str) -> usize {
    let (mut quote, mut count) = (None, 0);
    for letter in tag.bytes().take_while(|&letter| letter != b'<' && !tag.starts_with('!')) {
        match (quote, letter) {
            (None, b'>') => break,
            (None, b'"' | b'\'') => (quote, count) = (Some(letter), count + 1),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    count
}

fn convert(file: usize, node: roxmltree::Node<'_, '_>, depth: usize, report: &Report) -> Option<Element> {
    let text = |value: &str, range: std::ops::Range<usize>| Text {
        value: value.to_owned(),
        span: Span { file, start: range.start, end: range.end },
    };
    let (tag, start) = (node.tag_name().name(), node.range().start);
    let span = Span { file, start, end: start + 1 + tag.len() };
    if depth > DEPTH_LIMIT {
        too_deep(span, report);
        return None;
    }
    let content = node.children().find(|child| child.is_text() && child.text().is_some_and(|it| !it.trim().is_empty()));
    let children = node.children().filter(roxmltree::Node::is_element);
    Some(Element {
        tag: tag.to_owned(),
        span,
        attributes: node.attributes().map(|it| (it.name().to_owned(), text(it.value(), it.range_value()))).collect(),
        text: content.map_or(text("", start..start), |it| text(it.text().unwrap_or_default(), it.range())),
        children: children.map(|child| convert(file, child, depth + 1, report)).collect::<Option<_>>()?,
    })
}
