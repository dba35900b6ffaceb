//! The index of a story's names: where each is defined, and where it is used.

use std::collections::BTreeSet;

use serde::Serialize;
use unicode_ident::is_xid_continue;

use crate::diagnostic::NameUses;
use crate::read::{Entry, Node, Outline, Shape, Text};
use crate::span::{SourceFile, SourceSpan, Span};

/// The keys of these sections are not names that they define.
const NOT_NAMES: [&str; 4] = ["legend", "looks", "places", "tuning"];

/// A name that a story, or the part of the standard library that it includes, defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Definition {
    /// The name.
    pub name: String,
    /// The section that holds it, such as `rooms`, `plot` or `signals`; or else `properties` or `functions`.
    pub section: String,
    /// Where the name is written in its definition, without its quotes.
    pub span: SourceSpan,
    /// Where other definitions and scripts name it, in the order of the files.
    pub uses: Vec<SourceSpan>,
}

/// The index as the compiler has it. Lines and columns are worked out only if someone asks for them.
#[derive(Debug)]
pub struct NameIndex {
    /// Each name's place, section and spelling.
    names: BTreeSet<(Span, &'static str, String)>,
    uses: NameUses,
    files: Vec<SourceFile>,
}

impl NameIndex {
    pub(crate) fn new(outline: &Outline, uses: NameUses, files: Vec<SourceFile>) -> Self {
        Self { names: defined_names(outline), uses, files }
    }

    /// In the order of their places in the files.
    pub fn definitions(&self) -> Vec<Definition> {
        let definition = |(span, section, name): &(Span, &str, String)| {
            let uses = self.uses.range((*span, Span::default())..).take_while(|(defined, _)| defined == span);
            Definition {
                name: name.clone(),
                section: (*section).to_owned(),
                span: self.locate(*span),
                uses: uses.map(|&(_, used)| self.locate(name_within(used, name, section, &self.files))).collect(),
            }
        };
        self.names.iter().map(definition).collect()
    }

    fn locate(&self, span: Span) -> SourceSpan {
        self.files[span.file].locate(span)
    }
}

/// The place, section and spelling of every name that the story and script files define.
pub fn defined_names(outline: &Outline) -> BTreeSet<(Span, &'static str, String)> {
    let mut names = BTreeSet::new();
    let mut add = |section, name: &Text| {
        names.insert((name.span, section, name.value.clone()));
    };
    for (section, definitions) in outline.sections().filter(|(section, _)| !NOT_NAMES.contains(section)) {
        definitions.iter().for_each(|entry| add(section, &entry.key));
    }
    outline.signals.iter().for_each(|signal| add("signals", signal));
    outline.kinds.iter().flat_map(|kind| keys(kind, "properties")).for_each(|name| add("properties", name));
    outline.plot.iter().flat_map(|point| keys(point, "roles")).for_each(|name| add("roles", name));
    names.extend(outline.functions.values().map(|function| (function.span, "functions", function.name.clone())));
    names
}

/// Narrows a use to the name itself. In Yarn, a use takes in its `$` or its quotes, or is the whole of a call or of
/// `owner.property`. One that is spelt otherwise, as a title with capitals is, is left whole.
pub fn name_within(used: Span, name: &str, section: &str, files: &[SourceFile]) -> Span {
    let written = files[used.file].text.get(used.start..used.end).unwrap_or_default();
    let mut offsets = written.match_indices(name).map(|(at, _)| at).filter(|&at| {
        !written[..at].ends_with(is_xid_continue) && !written[at + name.len()..].starts_with(is_xid_continue)
    });
    let offset = if matches!(section, "properties" | "drives") { offsets.last() } else { offsets.next() };
    offset.map_or(used, |offset| Span { start: used.start + offset, end: used.start + offset + name.len(), ..used })
}

/// The keys of a definition's field, if that is a map.
fn keys<'a>(definition: &'a Entry, field: &str) -> impl Iterator<Item = &'a Text> + use<'a> {
    let entries = match definition.value.peek(field) {
        Some(Node { shape: Shape::Map(entries), .. }) => entries.as_slice(),
        _ => &[],
    };
    entries.iter().map(|entry| &entry.key)
}
