//! The edits that rename a symbol, and that keep the words which a player reads and types.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use callboard_compiler::editor::{Implied, Mention, RonValue, Span, Symbol};
use callboard_model::{capitalised, spaced};
use serde_json::{Map, Value, json};

use crate::documents::Documents;
use crate::story::{CompiledStory, File, places_of};

/// Each edit's start, end and new text. Two stories that share a file ask for the same edits there.
type FileEdits = BTreeSet<(usize, usize, String)>;

#[derive(Default)]
pub struct Edits<'s> {
    by_file: BTreeMap<&'s Path, (&'s File, FileEdits)>,
}

impl<'s> Edits<'s> {
    fn replace(&mut self, file: &'s File, range: Range<usize>, text: String) {
        self.by_file.entry(&file.path).or_insert((file, FileEdits::new())).1.insert((range.start, range.end, text));
    }

    fn insert(&mut self, file: &'s File, at: usize, text: String) {
        self.replace(file, at..at, text);
    }

    pub fn rename(&mut self, symbol: &Symbol, new_name: &str, story: &'s CompiledStory) {
        for (span, how) in places_of(symbol) {
            let (file, range) = (&story.files[span.file], span.start..span.end);
            match how {
                Mention::Name => self.replace(file, range, new_name.to_owned()),
                Mention::Speaker => self.replace(file, range, capitalised(new_name)),
                Mention::SpeakerByName => {}
                Mention::Title => self.give_node_to(new_name, span, story),
                // Plain words after a fact are other words for it.
                Mention::Topic => self.replace(file, range, format!("{new_name}, {}", spaced(&symbol.name))),
            }
        }
        if symbol.section == "nodes" {
            for character in &story.symbols {
                let titles = character.uses.iter().filter(|(_, how)| *how == Mention::Title);
                for &(title, _) in titles.filter(|(title, _)| places_of(symbol).any(|(span, _)| span == *title)) {
                    self.give_node_to(&character.name, title, story);
                }
            }
        }
        self.write_out_implied(symbol, new_name, story);
    }

    /// A node that was a character's by its title stays theirs by a header.
    fn give_node_to(&mut self, character: &str, title: Span, story: &'s CompiledStory) {
        let file = &story.files[title.file];
        self.insert(file, file.text.line_at(title.start).end, format!("\nwith: {character}"));
    }

    fn write_out_implied(&mut self, symbol: &Symbol, new_name: &str, story: &'s CompiledStory) -> Option<()> {
        let defined = symbol.definitions.first()?;
        let file = &story.files[defined.file];
        let root = file.layout()?;
        let record = || root.entry_at(defined.start).map(|(_, record)| record);
        match symbol.implied.as_ref()? {
            Implied::Field(field, text) => self.append(file, record()?, &format!("{field}: {text:?}")),
            Implied::Word(word, words) => self.add_to_list(*words, &format!("{word:?}"), story),
            Implied::Noun(noun) => {
                let entry = format!("{noun:?}: (noun: {new_name:?})");
                match root.get("words", &file.text) {
                    Some(words) => self.append(file, words, &entry),
                    None => self.append(file, root, &format!("words: {{{entry}}}")),
                }
            }
        }
        Some(())
    }

    /// Adds an item after the last in some brackets, and on a line of its own if that one is.
    fn append(&mut self, file: &'s File, brackets: &RonValue, item: &str) {
        let Some((key, value)) = brackets.entries().last() else {
            return self.insert(file, brackets.inside.start, item.to_owned());
        };
        let indent = &file.text[file.text.line_at(key.range.start).start..key.range.start];
        let gap = if indent.trim().is_empty() { format!("\n{indent}") } else { " ".to_owned() };
        self.insert(file, value.range.end, format!(",{gap}{item}"));
    }

    /// A list of one may be written without its brackets.
    fn add_to_list(&mut self, list: Span, item: &str, story: &'s CompiledStory) {
        let file = &story.files[list.file];
        if story.written(list).starts_with(['[', '(']) {
            self.insert(file, list.start + 1, format!("{item}, "));
        } else {
            self.insert(file, list.start, format!("[{item}, "));
            let end = file.layout().and_then(|root| root.value_at(list.start)).map_or(list.end, |it| it.range.end);
            self.insert(file, end, "]".to_owned());
        }
    }

    /// The documents as they would be after the edits.
    pub fn applied_to(&self, documents: &Documents) -> Documents {
        let mut edited = documents.clone();
        for (path, (file, edits)) in &self.by_file {
            let mut text = file.text.to_string();
            edits.iter().rev().for_each(|(start, end, new)| text.replace_range(*start..*end, new));
            edited.suppose(path, &text);
        }
        edited
    }

    /// As the protocol's `WorkspaceEdit`.
    pub fn for_editor(&self, documents: &Documents) -> Value {
        let mut changes = Map::new();
        for (path, (file, edits)) in &self.by_file {
            let edit = |(start, end, new): &(usize, usize, String)| {
                let range = file.text.extent(*start..*end);
                json!({"range": range, "newText": new})
            };
            changes.insert(documents.uri_of(path), edits.iter().map(edit).collect());
        }
        json!({"changes": changes})
    }
}
