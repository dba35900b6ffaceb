//! The log's lines for what is done to a drama from outside. It has no events for these, and an instructor needs them.

use callboard_runtime::{Drama, Input, Outcome, Value};

use crate::log::Entry;

/// The present value of whatever an input sets.
pub fn value_set_by(drama: &Drama, input: &Input) -> Option<Value> {
    match input {
        Input::Set { name, .. } => drama.get(name).ok(),
        Input::SetProperty { of, name, .. } => drama.get_property(of, name).ok(),
        _ => None,
    }
}

/// The line for an input that has just been applied. `old` is what [`value_set_by`] gave before that.
pub fn entry(drama: &Drama, input: &Input, outcome: &Outcome, old: Option<Value>) -> Option<Entry> {
    let story = drama.story();
    let note = |kind, id: &str, words: &str| Entry::note(drama.now(), kind, id, words);
    // A host may set the same value many times a second.
    let set = |name: &str| {
        let (old, new) = old.zip(value_set_by(drama, input)).filter(|(old, new)| old != new)?;
        note("set", name, &format!("[set] {name} = {} (was {})", in_words(&new), in_words(&old)))
    };
    match input {
        Input::Control { id } => {
            let label = &story.compiled().controls.iter().find(|control| control.id == *id)?.label;
            if outcome.has_effect() && !drama.has_ended() {
                note("control", id, label)
            } else {
                note("unchanged", id, &format!("[operator] {label}: this changed nothing."))
            }
        }
        Input::Direct { who, order, .. } => {
            note("order", who, &format!("[order] {}: {}", story.name_or_id(who), order.trim()))
        }
        Input::Signal { name, by } => {
            let by = by.as_ref().map(|who| format!(" by {}", story.name_or_id(who))).unwrap_or_default();
            note("signal", name, &format!("[signal] {name} is raised{by}"))
        }
        Input::Set { name, .. } => set(name),
        Input::SetProperty { of, name, .. } => set(&format!("{of}.{name}")),
        _ => None,
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "nobody".into(),
        Value::String(text) => text.clone(),
        Value::Number(number) => ((number.as_f64().unwrap_or_default() * 1e4).round() / 1e4).to_string(),
        other => other.to_string(),
    }
}
