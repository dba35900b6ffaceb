//! How definitions from several files replace and amend one another.

use indexmap::IndexMap;

use super::{Entry, Node, Shape, Text};
use crate::diagnostic::Report;

/// The definitions of one sort, by name, in the order written.
#[derive(Debug, Default)]
pub struct Section {
    definitions: IndexMap<String, Entry>,
    /// They wait until every file has been read, so that the order of the files does not matter.
    amendments: Vec<Entry>,
    /// The standard library's definitions that a story's have replaced.
    replaced: Vec<Entry>,
}

impl Section {
    pub fn iter(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.definitions.values()
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.definitions.get(name)
    }

    /// Looks up a name that the story has written, and notes that use of it for the index.
    pub fn get_written(&self, name: &Text, report: &Report) -> Option<&Entry> {
        self.get(&name.value).inspect(|definition| report.note_use(name.span, definition.key.span))
    }

    /// The standard library's definition of a name, if a story's has replaced it.
    pub fn replaced(&self, name: &str) -> Option<&Entry> {
        self.replaced.iter().find(|entry| entry.key.value == name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.definitions.get_index_of(name)
    }

    /// The same, reporting a name that is not there. `what` is its sort, as in "verb".
    pub fn find(&self, name: &Text, what: &str, report: &Report) -> Option<usize> {
        self.get_written(name, report);
        let position = self.position(&name.value);
        if position.is_none() {
            report.unknown(name.span, what, &name.value, self.names());
        }
        position
    }

    pub fn len(&self) -> usize {
        self.definitions.len()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(String::as_str)
    }

    /// A story's definition replaces the standard library's, whichever is read first.
    pub(super) fn define(&mut self, entry: &Entry, report: &Report) {
        if is_amendment(entry, report) {
            return self.amendments.push(entry.clone());
        }
        let name = &entry.key.value;
        match self.definitions.get(name).filter(|earlier| !is_standard(earlier, report)) {
            None => {
                let definition = Entry { key: entry.key.clone(), value: entry.value.without(&["amends"]) };
                self.replaced.extend(self.definitions.insert(name.clone(), definition));
            }
            Some(_) if is_standard(entry, report) => self.replaced.push(entry.clone()),
            Some(earlier) => {
                let first = report.origin(earlier.key.span);
                let message = format!("`{name}` is already defined at {}:{}", first.file, first.line);
                report.error_with(entry.key.span, message, "rename one, or add `amends: true` to change the first");
            }
        }
    }

    /// Takes a definition out, and leaves the others in their order.
    pub(super) fn remove(&mut self, name: &str) {
        self.definitions.shift_remove(name);
    }

    /// Takes out a definition, unless it is the story's own.
    pub(super) fn remove_standard(&mut self, name: &str, report: &Report) {
        if self.get(name).is_some_and(|entry| is_standard(entry, report)) {
            self.definitions.shift_remove(name);
        }
    }

    /// For a section in which any file may add to any definition, without saying that it `amends`.
    pub(super) fn add_to(&mut self, entry: &Entry, report: &Report) {
        if !is_amendment(entry, report) {
            let blank = || Entry { key: entry.key.clone(), value: Node::record(entry.value.span, Vec::new()) };
            self.definitions.entry(entry.key.value.clone()).or_insert_with(blank);
        }
        self.amendments.push(entry.clone());
    }

    /// Lays the amendments over their definitions: the standard library's first, and last those that say `amends`.
    /// A definition that is one plain value stands for a record with only the field `short_form`.
    pub(super) fn apply_amendments(&mut self, short_form: Option<&str>, report: &Report) {
        let mut amendments = std::mem::take(&mut self.amendments);
        amendments.sort_by_cached_key(|entry| (!is_standard(entry, report), is_amendment(entry, report)));
        for entry in amendments {
            let name = &entry.key.value;
            let Some(definition) = self.definitions.get_mut(name) else {
                report.unknown(entry.key.span, "definition to amend", name, self.names());
                continue;
            };
            report.note_use(entry.key.span, definition.key.span);
            // The standard library amends only its own definitions, and not a story's that has replaced one.
            if !is_standard(&entry, report) || !is_amendment(&entry, report) || is_standard(definition, report) {
                if let Some(field) = short_form.filter(|_| !matches!(definition.value.shape, Shape::Record(..))) {
                    let Node { span, shape } = definition.value.clone();
                    definition.value = Node::record(span, vec![Entry::new(field, span, shape)]);
                }
                definition.value.amend(&entry.value.without(&["amends"]));
            }
        }
    }
}

fn is_amendment(entry: &Entry, report: &Report) -> bool {
    entry.value.peek_flag("amends", report)
}

fn is_standard(entry: &Entry, report: &Report) -> bool {
    report.is_standard(entry.key.span)
}
