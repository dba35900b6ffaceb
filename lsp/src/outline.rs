//! A file's outline: its sections and their definitions, its functions, or its nodes. It needs no compile.

use std::ops::Range;

use callboard_compiler::editor::{Form, RonValue, lay_out};
use serde_json::{Value, json};

use crate::documents::FileKind;
use crate::script_cursor::names_in;
use crate::text::Text;

/// The protocol's `SymbolKind`, by which an editor picks a picture.
#[derive(Clone, Copy)]
enum Icon {
    Namespace = 3,
    Field = 8,
    Function = 12,
    Object = 19,
    Event = 24,
}

pub fn outline(text: &Text, kind: Option<FileKind>) -> Value {
    match kind {
        Some(FileKind::Story) => {
            lay_out(text).iter().flat_map(|root| root.entries()).map(|it| section(it, text)).collect()
        }
        Some(FileKind::Script) => by_headings(text, "fn ", Icon::Function),
        Some(FileKind::Yarn) => by_headings(text, "title:", Icon::Event),
        Some(FileKind::Walkthrough) | None => json!([]),
    }
}

fn section((key, value): (&RonValue, &RonValue), text: &Text) -> Value {
    let entry = |key: &RonValue, value: &RonValue, icon| {
        // A legend's key may be a space, and an editor refuses a blank name.
        let name = if key.words(text).trim().is_empty() { key.range.clone() } else { key.inside.clone() };
        symbol(text, name, key.range.start..value.range.end, icon)
    };
    if value.form != Form::Curly {
        return entry(key, value, Icon::Field);
    }
    let mut section = entry(key, value, Icon::Namespace);
    section["children"] = value.entries().map(|(key, value)| entry(key, value, Icon::Object)).collect();
    section
}

/// A symbol for each line that starts with some words and a name. Each runs on to the next.
fn by_headings(text: &Text, opening: &str, icon: Icon) -> Value {
    let heading = |(start, line): (usize, &str)| {
        let rest = line.trim_start().strip_prefix(opening)?;
        let end = start + line.len();
        Some((start, names_in(text, end - rest.len()..end).next()?))
    };
    let headings: Vec<_> = text.placed_lines().filter_map(heading).collect();
    let ends = headings.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
    let symbols = headings.iter().zip(ends);
    symbols.map(|((start, name), end)| symbol(text, name.clone(), *start..text[..end].trim_end().len(), icon)).collect()
}

fn symbol(text: &Text, name: Range<usize>, whole: Range<usize>, icon: Icon) -> Value {
    json!({
        "name": &text[name.clone()],
        "kind": icon as u8,
        "range": text.extent(whole),
        "selectionRange": text.extent(name),
    })
}
