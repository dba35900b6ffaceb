//! Going to a definition, and finding references.

use std::ops::Range;
use std::path::Path;

use callboard_compiler::editor::Span;
use serde_json::{Value, json};

use crate::copies::write_copy;
use crate::cursor::{Spot, TOP};
use crate::owners::{PART_FIELDS, paths_meant_by};
use crate::query::Query;
use crate::text::Text;

pub fn definition(query: &Query<'_>) -> Value {
    if let Some((symbol, _)) = query.symbol() {
        return symbol.definitions.iter().filter_map(|&span| location_of(span, query)).collect();
    }
    let local = || query.local().map(|range| location(query.path, query.text, range, query));
    included_file(query).or_else(local).into_iter().collect()
}

/// Uses in the standard library are left out, unless that is where the cursor is.
pub fn references(query: &Query<'_>, with_definitions: bool) -> Value {
    let Some((symbol, _)) = query.symbol() else { return json!([]) };
    let is_wanted = |span: &Span| span.file == query.file || !query.story.files[span.file].is_built_in;
    let uses = symbol.uses.iter().map(|&(span, _)| span).filter(is_wanted);
    let definitions = symbol.definitions.iter().copied().filter(|_| with_definitions);
    definitions.chain(uses).filter_map(|span| location_of(span, query)).collect()
}

/// The start of the file that the cursor's `include` or `world` names.
fn included_file(query: &Query<'_>) -> Option<Value> {
    let Spot::Value { slot, string } = query.cursor()?.spot else { return None };
    if slot.holder != TOP || !PART_FIELDS.contains(&slot.field.as_str()) {
        return None;
    }
    let name = string?.words(query.text);
    let beside = paths_meant_by(name, query.path.parent()?);
    let built_in = [name.to_owned(), format!("worlds/{name}.ron")];
    let file =
        query.story.files.iter().position(|file| beside.contains(&file.path) || built_in.contains(&file.name))?;
    location_of(Span { file, start: 0, end: 0 }, query)
}

fn location_of(span: Span, query: &Query<'_>) -> Option<Value> {
    let file = &query.story.files[span.file];
    if file.is_built_in {
        write_copy(&file.path, &file.text).ok()?;
    }
    let (text, range) = query.as_now(span)?;
    Some(location(&file.path, text, range, query))
}

fn location(path: &Path, text: &Text, range: Range<usize>, query: &Query<'_>) -> Value {
    json!({"uri": query.documents.uri_of(path), "range": text.extent(range)})
}
