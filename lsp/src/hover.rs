//! What is shown for the field or the name under the cursor.

use callboard_compiler::editor::{Span, Symbol};
use serde_json::{Value, json};

use crate::cursor::Spot;
use crate::manual::{Entry, YARN_NODES};
use crate::query::Query;
use crate::story::File;
use crate::wire::markdown;

/// The most of a definition that is quoted.
const QUOTED_LINES: usize = 16;
const QUOTED_LETTERS: usize = 2_000;

pub fn hover(query: &Query<'_>) -> Value {
    let of_symbol = || query.symbol().map(|(symbol, range)| (describe(symbol, query), range));
    let of_field = || field_entry(query).map(|entry| (entry.markdown(), query.word()));
    match of_field().or_else(of_symbol) {
        Some((words, range)) => json!({"contents": markdown(words), "range": query.text.extent(range)}),
        None => Value::Null,
    }
}

fn field_entry<'a>(query: &Query<'a>) -> Option<&'a Entry> {
    let manual = query.shared.manual;
    let word = &query.text[query.word()];
    if query.is_at_yarn_header() {
        return manual.fields_of(YARN_NODES).find(|entry| entry.name == word);
    }
    let Spot::Field { holder, record } = query.cursor()?.spot else { return None };
    manual.field(&manual.holders_like(&holder, &query.fields_of(&holder, record)), word)
}

fn describe(symbol: &Symbol, query: &Query<'_>) -> String {
    if let Some(entry) = query.manual_entry(symbol) {
        return entry.markdown();
    }
    let Some(&span) = symbol.definitions.first() else { return format!("One of the built-in `{}`", symbol.section) };
    let file = &query.story.files[span.file];
    let name = if file.is_built_in {
        (&file.name).into()
    } else {
        file.path.file_name().unwrap_or_default().to_string_lossy()
    };
    let language = file.path.extension().unwrap_or_default().to_string_lossy();
    let quoted = quotation(file, span, symbol);
    // The fence must be longer than any run of backticks in the story's own text.
    let longest = quoted.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{quoted}\n{fence}\nOne of the `{}`, in `{}`", symbol.section, name.replace('`', "'"))
}

/// A definition as it is written, with the comments just above it.
fn quotation(file: &File, span: Span, symbol: &Symbol) -> String {
    let text = &file.text;
    let line = text.line_at(span.start.min(text.len()));
    let comments = text[..line.start].lines().rev().take_while(|line| line.trim_start().starts_with("//"));
    let mut lines: Vec<_> = comments.take(QUOTED_LINES).map(str::trim).collect();
    lines.reverse();
    let rest = &text[line.start..];
    let written = match (file.layout().and_then(|root| root.entry_at(span.start)), symbol.section) {
        (Some((key, value)), _) => &text[key.range.start..value.range.end],
        (None, "functions") => rest.split("\n\n").next().and_then(|it| it.split("\nfn ").next()).unwrap_or(rest),
        (None, "nodes") => rest.split("\n===").next().unwrap_or(rest),
        (None, _) => &text[line.clone()],
    };
    let indent = &rest[..rest.len() - rest.trim_start().len()];
    let mut body = written.lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
    lines.extend(body.by_ref().take(QUOTED_LINES));
    lines.extend(body.next().map(|_| "…"));
    lines.join("\n").chars().take(QUOTED_LETTERS).collect()
}
