//! What a translation lacks, and what it has that the story no longer does.

use std::collections::BTreeMap;

use serde::Serialize;

use super::catalog::{Catalog, Key, is_stale};
use super::original::Original;
use crate::diagnostic::Report;

/// How much of a story a translation covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The language's tag.
    pub language: String,
    /// How many entries the story's template has.
    pub strings: usize,
    /// How many of those are shown in the original, because their translation is absent, empty, fuzzy or stale.
    pub missing: usize,
}

/// Some words that a pass has asked for.
pub struct Asked {
    pub original: Original,
    pub is_translated: bool,
}

/// What is missing is reported last, and the story's own words first of that, since a report holds only so many warnings.
pub fn report(tag: &str, asked: &BTreeMap<Key, Asked>, own: Option<&Catalog>, report: &Report) -> Coverage {
    let mut missing: Vec<_> = asked.values().filter(|it| !it.is_translated).map(|it| &it.original).collect();
    missing.sort_by_key(|original| (report.is_standard(original.span), original.span));
    let entries = own.into_iter().flat_map(|own| &own.entries);
    for (key, entry) in entries.filter(|(_, entry)| entry.forms.iter().any(|form| !form.value.is_empty())) {
        let (id, span) = (&entry.id, entry.original.span);
        if asked.get(key).is_none_or(|asked| is_stale(entry, &asked.original)) {
            let message = format!("the translation of `{id}` is stale: the story no longer has these words");
            report.warn(span, message, "`msgmerge` brings a translation up to date with a new template");
        } else if entry.is_fuzzy {
            let message = format!("the translation of `{id}` is marked fuzzy, so it is not used");
            report.warn(span, message, "review it, and take the mark off");
        }
    }
    for Original { id, words, span, .. } in &missing {
        let opening: String = words.chars().take(60).collect();
        let dots = if opening.len() < words.len() { "..." } else { "" };
        report.warn(*span, format!("the translation of `{id}` is missing: \"{opening}{dots}\""), None::<&str>);
    }
    Coverage { language: tag.to_owned(), strings: asked.len(), missing: missing.len() }
}
