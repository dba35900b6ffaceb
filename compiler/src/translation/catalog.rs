//! One PO file's translations, by their ids and original words.

use std::collections::BTreeMap;

use callboard_model::PluralRule;

use super::original::Original;
use super::plural_forms::listed_forms;
use crate::diagnostic::Report;
use crate::read::Text;
use crate::read::po::{self, PoEntry};

/// An id, and the original words.
pub type Key = (String, String);

pub struct Catalog {
    pub file: usize,
    /// What its header gives as its `Language` and its `Plural-Forms`.
    pub language: Option<String>,
    pub plural_forms: Option<Vec<usize>>,
    pub entries: BTreeMap<Key, PoEntry>,
}

impl Catalog {
    pub fn read(file: usize, report: &Report) -> Option<Self> {
        let mut catalog = Self { file, language: None, plural_forms: None, entries: BTreeMap::new() };
        for entry in po::read(file, report)? {
            let span = entry.original.span;
            if let Some(first) = catalog.entries.insert((entry.id.clone(), entry.original.value.clone()), entry) {
                let line = report.origin(first.original.span).line;
                report.error(span, format!("the entry at line {line} already has this `msgctxt` and `msgid`"));
            }
        }
        if let Some(header) = catalog.entries.remove(&Key::default()) {
            catalog.read_header(&header.forms[0], report);
        }
        Some(catalog)
    }

    fn read_header(&mut self, header: &Text, report: &Report) {
        let field = |name: &str| {
            let value = header.value.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
            value.map(str::trim).filter(|value| !value.is_empty())
        };
        self.language = field("Language").map(String::from);
        // A template that gettext has made leaves the rule for the translator to fill in.
        let Some(rule) = field("Plural-Forms").filter(|rule| !rule.contains("EXPRESSION")) else { return };
        self.plural_forms = listed_forms(rule);
        if self.plural_forms.is_none() {
            let mut span = header.span;
            span.start += report.text_of(self.file)[span.start..span.end].find("Plural-Forms").unwrap_or_default();
            let hint = "write it like `nplurals=2; plural=(n > 1);`";
            report.error_with(span, "the `Plural-Forms` of this header cannot be read", hint);
        }
    }

    /// The entry for some words, if it is whole and is not waiting to be reviewed.
    pub fn translation(&self, key: &Key, original: &Original) -> Option<&PoEntry> {
        let is_whole = |entry: &&PoEntry| entry.forms.iter().all(|form| !form.value.is_empty());
        self.entries.get(key).filter(is_whole).filter(|entry| !entry.is_fuzzy && !is_stale(entry, original))
    }

    /// The words that an entry of this file has for a count. `usual` is the rule to go by if the file gives none.
    pub fn form_for<'e>(&self, entry: &'e PoEntry, count: usize, usual: &PluralRule) -> &'e Text {
        let form = self.plural_forms.as_ref().map_or_else(|| usual.form_of(count), |forms| forms[count]);
        &entry.forms[form.min(entry.forms.len() - 1)]
    }
}

/// Whether the words for many have changed, though those for one have not.
pub fn is_stale(entry: &PoEntry, original: &Original) -> bool {
    entry.original_plural.as_ref().zip(original.plural.as_ref()).is_some_and(|(then, now)| then != now)
}
