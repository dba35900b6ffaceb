//! What sort of place the cursor is at, in a `.ron` file.

use callboard_compiler::editor::{Form, Item, RonValue};

/// What the manual calls the top of a file.
pub const TOP: &str = "Story";

/// A sort of place for a value, such as the `after` of anything in `plot`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// The field that holds the record, which may be in a map or a list there.
    pub holder: String,
    pub field: String,
    /// It is for a key of the field's map, rather than for a value.
    pub is_key: bool,
}

impl Slot {
    /// The slot of a file's top record.
    pub fn top() -> Self {
        Self { holder: String::new(), field: TOP.to_owned(), is_key: false }
    }

    /// The slot for the value of an item of `parent`, which is itself in this slot.
    pub fn of_value(&self, parent: &RonValue, item: &Item, text: &str) -> Self {
        match item.key.as_ref().filter(|_| parent.form == Form::Round) {
            Some(key) => Self { holder: self.field.clone(), field: key.words(text).to_owned(), is_key: false },
            None => self.clone(),
        }
    }

    pub fn of_key(&self) -> Self {
        Self { is_key: true, ..self.clone() }
    }
}

pub enum Spot<'v> {
    /// Where a field's name goes, in a record that is held by this field.
    Field { holder: String, record: &'v RonValue },
    /// Where a value or a key goes, and its string if it has been opened.
    Value { slot: Slot, string: Option<&'v RonValue> },
}

pub struct Cursor<'v> {
    pub spot: Spot<'v>,
    /// The records that it is inside, outermost first.
    pub records: Vec<&'v RonValue>,
}

/// None outside the file's brackets, in a comment, and just after a value.
pub fn locate<'v>(root: &'v RonValue, text: &str, offset: usize) -> Option<Cursor<'v>> {
    let is_inside = |value: &&RonValue| (value.inside.start..=value.inside.end).contains(&offset);
    let mut parent = Some(root).filter(is_inside)?;
    let mut slot = Slot::top();
    let mut records = Vec::new();
    // Each turn goes one pair of brackets further in.
    loop {
        if parent.form == Form::Round {
            records.push(parent);
        }
        // The last item to start before the cursor, and the last of its key and its value to do so.
        let item = parent.items.iter().rfind(|item| parts(item).any(|part| part.range.start <= offset));
        let last = item.and_then(|item| parts(item).filter(|part| part.range.start <= offset).last());
        let under_cursor = last.filter(is_inside);
        // What lies between that and the cursor.
        let gap = if under_cursor.is_some() {
            ""
        } else {
            text.get(last.map_or(parent.inside.start, |it| it.range.end)..offset).unwrap_or_default()
        };
        if gap.rsplit('\n').next().is_some_and(|line| line.contains("//")) {
            return None;
        }
        let is_after_key = item.and_then(|item| item.key.as_ref()).is_some_and(|key| key.range.end < offset);
        let is_for_value =
            is_after_key && (under_cursor.is_some() || (gap.trim_start().starts_with(':') && !gap.contains(',')));
        let is_just_after_value =
            under_cursor.is_none() && last.is_some() && !is_for_value && !gap.contains([',', '\n']);
        if is_just_after_value {
            return None;
        }
        let inner = item.filter(|_| is_for_value).map_or(slot.clone(), |item| slot.of_value(parent, item, text));
        let string = under_cursor.filter(|value| value.is_string());
        let spot = match (under_cursor, parent.form) {
            (Some(value), _) if matches!(value.form, Form::Round | Form::Square | Form::Curly) => {
                (parent, slot) = (value, inner);
                continue;
            }
            (_, Form::Round) if !is_for_value && string.is_none() => Spot::Field { holder: slot.field, record: parent },
            (_, Form::Curly) if !is_for_value => Spot::Value { slot: slot.of_key(), string },
            _ => Spot::Value { slot: inner, string },
        };
        return Some(Cursor { spot, records });
    }
}

fn parts(item: &Item) -> impl Iterator<Item = &RonValue> {
    item.key.iter().chain(&item.value)
}
