//! What can be written in each sort of place, learned from what the compiler made of the story and the standard library.
//!
//! No list of fields is kept here. What is known of one plot point's `after` serves for every other, even one that has
//! only just been typed.

use std::collections::{BTreeMap, BTreeSet};

use callboard_compiler::editor::{Form, Note, RonValue, Span, Symbol};

use crate::cursor::Slot;

/// What the strings in a slot can hold. If nothing is listed, they are plain words.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub is_script: bool,
    /// The sections whose names have been seen there.
    pub sections: BTreeSet<&'static str>,
    /// The words that the compiler would have taken.
    pub choices: BTreeSet<String>,
}

impl Contents {
    fn add(&mut self, other: &Self) {
        self.is_script |= other.is_script;
        self.sections.extend(&other.sections);
        self.choices.extend(other.choices.iter().cloned());
    }
}

#[derive(Default)]
pub struct Slots {
    contents: BTreeMap<Slot, Contents>,
    /// By the field that holds a record, and the record's own name.
    fields: BTreeMap<(String, String), BTreeSet<&'static str>>,
}

/// What the compiler noted, by place.
#[derive(Default)]
struct Evidence {
    contents: BTreeMap<Span, Contents>,
    /// By file and first byte.
    fields: BTreeMap<(usize, usize), BTreeSet<&'static str>>,
}

impl Slots {
    /// Each layout comes with its file's number and text.
    pub fn learn<'a>(
        layouts: impl Iterator<Item = (usize, &'a str, &'a RonValue)>,
        notes: &[(Span, Note)],
        symbols: &[Symbol],
    ) -> Self {
        let mut evidence = Evidence::default();
        for (span, note) in notes {
            match note {
                Note::Fields(fields) => evidence.fields.entry((span.file, span.start)).or_default().extend(fields),
                Note::Choices(words) => evidence.contents.entry(*span).or_default().choices.extend(words.clone()),
                Note::Script => evidence.contents.entry(*span).or_default().is_script = true,
                Note::BuiltIn { .. } | Note::Mentions { .. } => {}
            }
        }
        for symbol in symbols {
            for (span, _) in &symbol.uses {
                evidence.contents.entry(*span).or_default().sections.insert(symbol.section);
            }
        }
        let mut slots = Self::default();
        layouts.for_each(|(file, text, root)| slots.learn_from(root, &Slot::top(), (file, text), &evidence));
        slots
    }

    fn learn_from(&mut self, value: &RonValue, slot: &Slot, (file, text): (usize, &str), evidence: &Evidence) {
        if value.is_string() || value.form == Form::Bare {
            let contents = self.contents.entry(slot.clone()).or_default();
            let span = Span { file, start: value.inside.start, end: value.inside.end };
            evidence.contents.get(&span).into_iter().for_each(|seen| contents.add(seen));
        } else if let Some(fields) = evidence.fields.get(&(file, value.range.start)) {
            self.fields.entry((slot.field.clone(), value.record_name(text).to_owned())).or_default().extend(fields);
        }
        for item in &value.items {
            if let Some(key) = item.key.as_ref().filter(|_| value.form == Form::Curly) {
                self.learn_from(key, &slot.of_key(), (file, text), evidence);
            }
            if let Some(inner) = &item.value {
                self.learn_from(inner, &slot.of_value(value, item, text), (file, text), evidence);
            }
        }
    }

    /// A slot that has not been seen goes by the same field of other records. None if there are none.
    pub fn contents(&self, slot: &Slot) -> Option<Contents> {
        if let Some(seen) = self.contents.get(slot) {
            return Some(seen.clone());
        }
        let alike = self.contents.iter().filter(|(other, _)| other.field == slot.field && other.is_key == slot.is_key);
        alike.map(|(_, contents)| contents.clone()).reduce(|mut all, more| {
            all.add(&more);
            all
        })
    }

    pub fn has_seen(&self, slot: &Slot) -> bool {
        self.contents.contains_key(slot)
    }

    pub fn fields(&self, holder: &str, record_name: &str) -> Option<&BTreeSet<&'static str>> {
        self.fields.get(&(holder.to_owned(), record_name.to_owned()))
    }
}
