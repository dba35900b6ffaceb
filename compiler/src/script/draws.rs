//! Giving each random draw a key of its own, which edits to other parts of the story leave alone.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use callboard_model::stream_key_of_parts;

use crate::diagnostic::Span;
use crate::read::{Entry, Node, Outline, Shape};

/// A hash of the names that lead to a value, such as `rules`, `storm`, `when`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct FieldPath(u64);

impl FieldPath {
    fn then(self, name: &str) -> Self {
        Self(stream_key_of_parts([&format!("{:x}", self.0), "/", name]))
    }
}

/// Hands out the keys. A draw's key comes from the definition and field that it is written in, the definition that
/// inherits that field if there is one, and how many draws come before it in the same field.
pub struct DrawKeys<'a> {
    fields: FieldIndex<'a>,
    /// The definition being compiled, if it is of a sort that can inherit scripts.
    heir: Cell<FieldPath>,
    /// How many keys have been given out, by heir and field.
    counts: RefCell<BTreeMap<(FieldPath, FieldPath), u32>>,
}

impl<'a> DrawKeys<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        Self { fields: FieldIndex::of(outline), heir: Cell::default(), counts: RefCell::default() }
    }

    /// Does the work of compiling one definition, so that the scripts it inherits get different luck in each heir.
    pub fn for_heir<T>(&self, section: &str, name: &str, work: impl FnOnce() -> T) -> T {
        let outer = self.heir.replace(FieldPath::default().then(section).then(name));
        let result = work();
        self.heir.set(outer);
        result
    }

    /// A hash of the name of the definition that [`Self::for_heir`] is compiling.
    pub fn heir(&self) -> u64 {
        self.heir.get().0
    }

    /// The key for the next draw of the script that is written at `span`.
    pub(super) fn next(&self, span: Span) -> u32 {
        let field = self.fields.path_at(span);
        let heir = self.heir.get();
        let mut counts = self.counts.borrow_mut();
        let count = counts.entry((heir, field)).or_default();
        *count += 1;
        let FieldPath(hash) = heir.then(&field.0.to_string()).then(&count.to_string());
        (hash ^ (hash >> 32)) as u32
    }
}

/// Finds the field that a place is in. Few fields draw, so a path is hashed only when it is asked for.
#[derive(Default)]
struct FieldIndex<'a> {
    /// Each name on a path, with the position here of the name before it.
    names: Vec<(Option<usize>, Cow<'a, str>)>,
    /// The file and first byte of every string in the story, in order, with the position of the last name on its path.
    strings: Vec<((usize, usize), usize)>,
}

impl<'a> FieldIndex<'a> {
    fn of(outline: &'a Outline) -> Self {
        let mut index = Self::default();
        for (name, section) in outline.sections() {
            let path = index.add_name(None, name.into());
            section.iter().for_each(|entry| index.add_entry(entry, path));
        }
        index.strings.sort_by_key(|&(start, _)| start);
        index
    }

    /// The path of the last string to start at or before a place.
    fn path_at(&self, span: Span) -> FieldPath {
        let count = self.strings.partition_point(|&(start, _)| start <= (span.file, span.start));
        self.hash(self.strings[..count].last().map(|&(_, path)| path))
    }

    fn hash(&self, path: Option<usize>) -> FieldPath {
        let last = path.map(|position| &self.names[position]);
        last.map(|(outer, name)| self.hash(*outer).then(name)).unwrap_or_default()
    }

    fn add_name(&mut self, outer: Option<usize>, name: Cow<'a, str>) -> usize {
        self.names.push((outer, name));
        self.names.len() - 1
    }

    /// A key can be a script too, as in a verb's `refuse`.
    fn add_entry(&mut self, Entry { key, value }: &'a Entry, outer: usize) {
        let path = self.add_name(Some(outer), key.value.as_str().into());
        self.strings.push(((key.span.file, key.span.start), path));
        self.add_value(value, path);
    }

    fn add_value(&mut self, node: &'a Node, path: usize) {
        match &node.shape {
            Shape::Text(text) => self.strings.push(((text.span.file, text.span.start), path)),
            Shape::List(items) => {
                // One value stands for a list of one, so the first item shares the list's path.
                for (index, item) in items.iter().enumerate() {
                    let path = if index == 0 { path } else { self.add_name(Some(path), index.to_string().into()) };
                    self.add_value(item, path);
                }
            }
            Shape::Map(entries) | Shape::Record(_, entries) => {
                entries.iter().for_each(|entry| self.add_entry(entry, path));
            }
            Shape::Number(_) | Shape::Truth(_) => {}
        }
    }
}
