//! Every definition in a story, gathered from all its files.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Entry, Fields, Node, Shape, Text};
use crate::diagnostic::{Report, Span};
use crate::script::Function;

/// The definitions of one sort, by name, in the order written.
#[derive(Debug, Default)]
pub struct Section(IndexMap<String, Entry>);

impl Section {
    pub fn iter(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.0.values()
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.0.get(name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.get_index_of(name)
    }

    /// The same, reporting a name that is not there. `what` is its sort, as in "verb".
    pub fn find(&self, name: &Text, what: &str, report: &Report) -> Option<usize> {
        let position = self.position(&name.value);
        if position.is_none() {
            report.unknown(name.span, what, &name.value, self.names());
        }
        position
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A definition replaces the standard library's, whichever is read first, and is laid over an earlier one that it `amends`.
    fn define(&mut self, entry: &Entry, always_amends: bool, report: &Report) {
        let amends = entry.value.peek_flag("amends", report);
        let (name, value) = (&entry.key.value, entry.value.without(&["amends"]));
        match self.0.get_mut(name) {
            Some(earlier) if amends || always_amends => earlier.value.amend(&value),
            Some(earlier) if report.is_standard(entry.key.span) && !report.is_standard(earlier.key.span) => {}
            Some(earlier) if !report.is_standard(earlier.key.span) => {
                let first = report.origin(earlier.key.span);
                let hint = "rename one, or add `amends: true` to change the first";
                report.error_with(
                    entry.key.span,
                    format!("`{name}` is already defined at {}:{}", first.file, first.line),
                    hint,
                );
            }
            None if amends => report.unknown(entry.key.span, "earlier definition", name, self.names()),
            _ => {
                self.0.insert(name.clone(), Entry { key: entry.key.clone(), value });
            }
        }
    }
}

macro_rules! outline {
    (settings: $($setting:ident),*; sections: $($section:ident),*;) => {
        #[derive(Debug, Default)]
        pub struct Outline {
            /// The start of the file that was asked for.
            pub span: Span,
            pub is_world: bool,
            pub signals: Vec<Text>,
            /// Each as it was written, with its faces.
            pub meshes: Vec<(Node, Vec<super::Triangle>)>,
            pub tiled: Option<super::tiled::Drawing>,
            /// By name and number of parameters.
            pub functions: BTreeMap<(String, usize), Function>,
            $(pub $setting: Option<Node>,)*
            $(pub $section: Section,)*
        }

        impl Outline {
            /// Takes in one file's fields. A setting in a later file wins.
            pub fn absorb(&mut self, fields: &mut Fields<'_>, report: &Report) {
                self.signals.extend(fields.texts("signals").into_iter().cloned());
                $(self.$setting = fields.get(stringify!($setting)).cloned().or(self.$setting.take());)*
                $(for entry in fields.entries(stringify!($section)) {
                    // Kinds are open: any file may add properties to one.
                    self.$section.define(entry, stringify!($section) == "kinds", report);
                })*
            }
        }
    };
}

outline! {
    settings: title, cell_size, plan, storeys, boxes;
    sections: legend, places, terrains, rooms, doors, things, characters, kinds, drives, variables, facts, lines,
        conversations, actions, operators, verbs, words, trees, gestures, paces, emotions, zones, controls, rules,
        roles, plot, directions, styles, tuning;
}

impl Outline {
    pub fn add_function(&mut self, function: Function, report: &Report) {
        let (name, span) = (function.name.clone(), function.span);
        let key = (name.clone(), function.parameters.len());
        if report.is_standard(span) && self.functions.contains_key(&key) {
            return;
        }
        let earlier = self.functions.insert(key, function);
        if let Some(earlier) = earlier.filter(|earlier| !report.is_standard(earlier.span)) {
            let first = report.origin(earlier.span);
            report.error(span, format!("the function `{name}` is already defined at {}:{}", first.file, first.line));
        }
    }
}

/// Whether a file's top record is `World(...)`.
pub fn is_world(root: &Node) -> bool {
    matches!(&root.shape, Shape::Record(Some(name), _) if name == "World")
}
