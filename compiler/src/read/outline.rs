//! Every definition in a story, gathered from all its files.

use std::collections::BTreeMap;

use super::{Fields, Function, Node, Section, Shape, Text};
use crate::diagnostic::{Report, Span};

/// The sections whose definitions may be one plain value, each with the field that the value stands for.
const SHORT_FORMS: [(&str, &str); 5] =
    [("facts", "text"), ("legend", "is"), ("lines", "text"), ("phrases", "text"), ("variables", "starts")];

/// Defines [`Outline`] with one field for each name listed. A *setting* is a single value, such as `title`. A *section* is
/// a map of named definitions, such as `rooms`. To add either to the story language, list it where this is called.
macro_rules! outline {
    (settings: $($setting:ident),*; sections: $($section:ident),*;) => {
        /// A whole story as it was written, before any name in it has been looked up.
        #[derive(Debug, Default)]
        pub struct Outline {
            /// The start of the file that was asked for.
            pub span: Span,
            pub is_world: bool,
            /// That file is Yarn, and so the rest of the story is `std:lone_script`.
            pub is_lone_script: bool,
            /// The nodes of every Yarn file.
            pub yarn: Vec<super::yarn::WrittenNode>,
            /// The verbs that were made for topics of Yarn, each with the verb that it copies and its topic's words.
            pub topic_verbs: BTreeMap<String, (String, Text)>,
            pub signals: Vec<Text>,
            pub takes: Vec<Node>,
            pub meshes: Vec<super::mesh::Mesh>,
            /// The `x` and `y` of each cell of water in a Moving AI map.
            pub water: Vec<[usize; 2]>,
            pub tiled: Option<super::tiled::Drawing>,
            /// By name and number of parameters.
            pub functions: BTreeMap<(String, usize), Function>,
            pub kinds: Section,
            $(pub $setting: Option<Node>,)*
            $(pub $section: Section,)*
        }

        impl Outline {
            /// Takes in one file's fields. A setting in a later file wins.
            pub fn absorb(&mut self, fields: &mut Fields<'_>, report: &Report) {
                self.signals.extend(fields.texts("signals").into_iter().cloned());
                self.takes.extend_from_slice(fields.items("takes"));
                $(self.$setting = fields.get(stringify!($setting)).cloned().or(self.$setting.take());)*
                fields.entries("kinds").iter().for_each(|entry| self.kinds.add_to(entry, report));
                $(fields.entries(stringify!($section)).iter().for_each(|entry| self.$section.define(entry, report));)*
            }

            /// Every section of definitions, with its name.
            pub fn sections(&self) -> impl Iterator<Item = (&'static str, &Section)> {
                [("kinds", &self.kinds), $((stringify!($section), &self.$section),)*].into_iter()
            }

            /// Call this once every file has been taken in.
            pub fn apply_amendments(&mut self, report: &Report) {
                self.kinds.apply_amendments(None, report);
                $(self.$section.apply_amendments(short_form(stringify!($section)), report);)*
            }
        }
    };
}

outline! {
    settings: title, saliency, clock, cell_size, plan, storeys, boxes, player_model, pass_mark, dis;
    sections: legend, places, terrains, rooms, doors, things, characters, drives, variables, facts, lines,
        conversations, actions, operators, verbs, words, trees, gestures, paces, emotions, zones, controls, marks, rules,
        roles, plot, directions, styles, tuning, phrases, looks, poses;
}

impl Outline {
    /// Of the functions with a name, the one that has the most parameters.
    pub fn function_called(&self, name: &str) -> Option<&Function> {
        let mut namesakes = self.functions.range((name.to_owned(), 0)..=(name.to_owned(), usize::MAX));
        namesakes.next_back().map(|(_, function)| function)
    }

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

fn short_form(section: &str) -> Option<&'static str> {
    SHORT_FORMS.into_iter().find(|&(known, _)| known == section).map(|(_, field)| field)
}

/// Whether a file's top record is `World(...)`.
pub fn is_world(root: &Node) -> bool {
    matches!(&root.shape, Shape::Record(Some(name), _) if name == "World")
}
