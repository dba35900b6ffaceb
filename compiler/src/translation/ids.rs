//! The id of each text: the definition and the field that it is written in, such as `rooms.office.description`.
//!
//! No id has a file, a line or a position in it, so adding, moving or reordering anything leaves the others alone.

use std::collections::BTreeMap;

use crate::diagnostic::Span;
use crate::read::{Entry, Node, Outline, Shape};

/// By the file and the first byte of each string and function.
#[derive(Default)]
pub struct Ids(BTreeMap<(usize, usize), String>);

impl Ids {
    pub fn of(outline: &Outline) -> Self {
        let mut ids = Self::default();
        for (section, definitions) in outline.sections() {
            for Entry { key, value } in definitions.iter() {
                match (section, &value.shape) {
                    ("phrases", _) => ids.note(value, &key.value),
                    (_, Shape::Record(_, fields)) => {
                        for field in fields {
                            // A line keeps its id when it grows from its words alone into a record.
                            let name = if field.key.value == "text" { "" } else { &field.key.value };
                            ids.note(&field.value, format!("{section}.{}.{name}", key.value).trim_end_matches('.'));
                        }
                    }
                    _ => ids.note(value, &format!("{section}.{}", key.value)),
                }
            }
        }
        for function in outline.functions.values() {
            ids.insert(function.span, &format!("functions.{}", function.name));
        }
        ids
    }

    /// The id of the text that is written at a place, which may be inside a script.
    pub fn at(&self, span: Span) -> String {
        let enclosing = self.0.range((span.file, 0)..=(span.file, span.start)).next_back();
        enclosing.map_or_else(String::new, |(_, id)| id.clone())
    }

    fn note(&mut self, node: &Node, id: &str) {
        match &node.shape {
            Shape::Text(text) => self.insert(text.span, id),
            Shape::List(items) => items.iter().for_each(|item| self.note(item, id)),
            Shape::Map(entries) | Shape::Record(_, entries) => {
                for entry in entries {
                    self.insert(entry.key.span, id);
                    self.note(&entry.value, id);
                }
            }
            Shape::Number(_) | Shape::Truth(_) => {}
        }
    }

    /// The members of a pool are copies of one definition, and share the first one's ids.
    fn insert(&mut self, span: Span, id: &str) {
        self.0.entry((span.file, span.start)).or_insert_with(|| id.to_owned());
    }
}
