//! A value in a RON file, known only by where it and its parts are written.

use std::ops::Range;

use super::tokens::Form;

/// A value, as ranges of its file's bytes.
#[derive(Clone, Debug)]
pub struct RonValue {
    pub form: Form,
    pub range: Range<usize>,
    /// Between its quotes or its brackets.
    pub inside: Range<usize>,
    pub items: Vec<Item>,
}

/// What stands between two commas. It has a key if it has a colon, and it may have no value yet.
#[derive(Clone, Debug)]
pub struct Item {
    pub key: Option<RonValue>,
    pub value: Option<RonValue>,
}

impl RonValue {
    /// The name before a record's bracket, which may be empty.
    pub fn record_name<'t>(&self, text: &'t str) -> &'t str {
        text[self.range.start..self.inside.start].split(['(', ' ', '\n', '/']).next().unwrap_or_default()
    }

    /// Each key with its value, where there are both.
    pub fn entries(&self) -> impl Iterator<Item = (&Self, &Self)> {
        self.items.iter().filter_map(|item| item.key.as_ref().zip(item.value.as_ref()))
    }

    /// The entry, at any depth, whose key has this byte.
    pub fn entry_at(&self, offset: usize) -> Option<(&Self, &Self)> {
        let own = self.entries().find(|(key, _)| key.range.contains(&offset));
        let values = self.items.iter().filter_map(|item| item.value.as_ref());
        own.or_else(|| values.filter(|value| value.range.contains(&offset)).find_map(|value| value.entry_at(offset)))
    }

    /// The innermost value that has this byte.
    pub fn value_at(&self, offset: usize) -> Option<&Self> {
        let mut values = self.items.iter().filter_map(|item| item.value.as_ref());
        self.range.contains(&offset).then(|| values.find_map(|value| value.value_at(offset)).unwrap_or(self))
    }

    /// The value of a field or a key.
    pub fn get(&self, key: &str, text: &str) -> Option<&Self> {
        self.entries().find(|(known, _)| known.words(text) == key).map(|(_, value)| value)
    }

    /// What is written inside it.
    pub fn words<'t>(&self, text: &'t str) -> &'t str {
        &text[self.inside.clone()]
    }

    /// A list's values. Anything else stands for a list of one.
    pub fn listed(&self) -> Vec<&Self> {
        match self.form {
            Form::Square => self.items.iter().filter_map(|item| item.value.as_ref()).collect(),
            _ => vec![self],
        }
    }

    pub fn is_string(&self) -> bool {
        matches!(self.form, Form::Quoted | Form::OpenQuote)
    }

    /// Whether it is a map or a record.
    pub(super) fn has_keys(&self) -> bool {
        needs_keys(self.form, &self.items)
    }
}

/// Round brackets with no key at all hold a tuple.
pub(super) fn needs_keys<'i>(form: Form, items: impl IntoIterator<Item = &'i Item>) -> bool {
    form == Form::Curly || (form == Form::Round && items.into_iter().any(|item| item.key.is_some()))
}
