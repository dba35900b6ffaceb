//! Renaming across files, so that every story that is touched compiles and plays as it did.
//!
//! `edits` works out what to change. The result is then compiled, and is refused unless every name still has as many
//! uses as it had. That catches a new name that is taken, reserved, or hidden by a local one.

mod edits;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use callboard_compiler::editor::{Finding, Implied, Mention, Span, Symbol, is_name_letter};
use serde_json::{Value, json};

use crate::documents::FileKind;
use crate::owners::OwnerSearch;
use crate::query::Query;
use crate::story::{CompiledStory, places_of};
use edits::Edits;

/// The sections whose keys are not names that a writer chooses.
const FIXED_SECTIONS: [&str; 2] = ["words", "phrases"];

/// Where a name starts, in a way that every story which has the file agrees on.
type Place = (PathBuf, usize);

/// The range of the name under the cursor, or why it cannot be renamed.
pub fn prepare(query: &Query<'_>) -> Result<Value, String> {
    let (symbol, range) = symbol_to_rename(query)?;
    Ok(json!({"range": query.text.extent(range), "placeholder": symbol.name}))
}

pub fn rename(query: &Query<'_>, new_name: &str) -> Result<Value, String> {
    let (symbol, _) = symbol_to_rename(query)?;
    let new_name = new_name.trim_start_matches('$');
    if new_name.is_empty() || !new_name.chars().all(is_name_letter) {
        return Err("a name has only letters, digits and underscores".to_owned());
    }
    let mut edits = Edits::default();
    if new_name == symbol.name {
        return Ok(edits.for_editor(query.documents));
    }
    let (stories, places) = stories_and_places(symbol, query);
    for story in &stories {
        if let Some(error) = story.first_error() {
            return Err(format!(
                "mend the story's errors first, or some uses may be missed: {}",
                with_place(error, story)
            ));
        }
        for symbol in symbols_written_at(&places, &symbol.name, story) {
            check_renameable(symbol, story)?;
            edits.rename(symbol, new_name, story);
        }
    }
    let edited = edits.applied_to(query.documents);
    for story in &stories {
        let renamed: Vec<_> = symbols_written_at(&places, &symbol.name, story).collect();
        check_unchanged(story, &query.shared.compile(&story.path, &edited), &renamed, new_name)?;
    }
    Ok(edits.for_editor(query.documents))
}

fn symbol_to_rename<'a>(query: &Query<'a>) -> Result<(&'a Symbol, Range<usize>), String> {
    let (symbol, range) = query.symbol().ok_or("only a name that the story defines can be renamed")?;
    check_renameable(symbol, query.story).map(|()| (symbol, range))
}

fn check_renameable(symbol: &Symbol, story: &CompiledStory) -> Result<(), String> {
    let name = &symbol.name;
    if symbol.is_built_in || FIXED_SECTIONS.contains(&symbol.section) {
        return Err(format!("Callboard itself gives `{name}` its meaning, so it cannot be renamed"));
    }
    if symbol.is_a_replacement {
        return Err(format!("this takes the place of the standard library's `{name}`, so it must keep that name"));
    }
    for (span, how) in places_of(symbol) {
        let file = &story.files[span.file];
        if file.is_built_in || FileKind::of(&file.path).is_none() {
            return Err(format!("`{name}` is also in {}, which a rename cannot change", file.name));
        }
        if how == Mention::Name && story.written(span) != name {
            return Err(format!(
                "`{name}` is not written out at {}, so it cannot be renamed",
                file_and_line(span, story)
            ));
        }
    }
    Ok(())
}

/// Every story that a rename touches, and every place where the name must change. Stories can share a file, and one
/// place can mean two things, as in a function that is called with a fact here and a line there.
fn stories_and_places(symbol: &Symbol, query: &Query<'_>) -> (Vec<Arc<CompiledStory>>, BTreeSet<Place>) {
    let mut places: BTreeSet<_> = spellings(symbol, query.story).collect();
    let mut stories = vec![query.shared.compile(&query.story.path, query.documents)];
    let (mut search, mut searched) = (OwnerSearch::new(query.documents), BTreeSet::new());
    loop {
        let known = places.len();
        for (file, _) in places.iter().filter(|(file, _)| searched.insert(file.clone())) {
            for owner in search.owners_of(file) {
                if stories.iter().all(|story| story.path != owner) {
                    stories.push(query.shared.compile(&owner, query.documents));
                }
            }
        }
        for story in &stories {
            let more: Vec<_> =
                symbols_written_at(&places, &symbol.name, story).flat_map(|it| spellings(it, story)).collect();
            places.extend(more);
        }
        if places.len() == known {
            return (stories, places);
        }
    }
}

/// The places where a symbol's name is written out.
fn spellings(symbol: &Symbol, story: &CompiledStory) -> impl Iterator<Item = Place> {
    let spans = places_of(symbol).filter(|&(_, how)| matches!(how, Mention::Name | Mention::Topic));
    spans.map(|(span, _)| (story.files[span.file].path.clone(), span.start))
}

/// The symbols of a story that have a name, and that are written at any of some places.
fn symbols_written_at<'s>(
    places: &BTreeSet<Place>,
    name: &'s str,
    story: &'s CompiledStory,
) -> impl Iterator<Item = &'s Symbol> {
    story.symbols_called(name).filter(|symbol| spellings(symbol, story).any(|place| places.contains(&place)))
}

/// Refuses a rename that brings a new error or warning, or that makes any name mean something else.
fn check_unchanged(
    before: &CompiledStory,
    after: &CompiledStory,
    renamed: &[&Symbol],
    new_name: &str,
) -> Result<(), String> {
    let is_new = |finding: &&Finding| before.findings.iter().all(|known| known.message != finding.message);
    let new_warning = after.findings.iter().find(is_new).filter(|_| after.findings.len() > before.findings.len());
    if let Some(finding) = after.first_error().or(new_warning) {
        return Err(format!("with that name, {}", with_place(finding, after)));
    }
    let mut expected = count_mentions(before);
    for symbol in renamed {
        let Some(mut counts) = expected.remove(&(symbol.section, &symbol.name)) else { continue };
        // The entry that keeps a kind's old noun is one more use of it.
        counts.uses += usize::from(matches!(symbol.implied, Some(Implied::Noun(_))));
        if expected.insert((symbol.section, new_name), counts).is_some() {
            return Err(format!("`{new_name}` is already one of the `{}`", symbol.section));
        }
    }
    let found = count_mentions(after);
    match found.iter().chain(&expected).find(|(key, _)| found.get(*key) != expected.get(*key)) {
        Some(((section, name), _)) => {
            Err(format!("that would change what some places mean by `{name}`, which is one of the `{section}`"))
        }
        None => Ok(()),
    }
}

#[derive(PartialEq)]
struct Counts {
    definitions: usize,
    uses: usize,
    is_built_in: bool,
}

/// The counts for each name that is written out, by its section and spelling.
fn count_mentions(story: &CompiledStory) -> BTreeMap<(&str, &str), Counts> {
    let is_counted = |symbol: &&Symbol| {
        symbol.section != "words" && symbol.definitions.iter().all(|&span| story.written(span) == symbol.name)
    };
    let counts =
        |it: &Symbol| Counts { definitions: it.definitions.len(), uses: it.uses.len(), is_built_in: it.is_built_in };
    story.symbols.iter().filter(is_counted).map(|it| ((it.section, it.name.as_str()), counts(it))).collect()
}

fn with_place(finding: &Finding, story: &CompiledStory) -> String {
    format!("{} ({})", finding.message, file_and_line(finding.span, story))
}

fn file_and_line(span: Span, story: &CompiledStory) -> String {
    let file = &story.files[span.file];
    format!("{}:{}", file.path.file_name().unwrap_or_default().display(), file.text.position(span.start).line + 1)
}
