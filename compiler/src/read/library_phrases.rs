//! The phrases of the standard library's verbs, lines and directions.
//!
//! Where a definition would hold words for a player, it holds `@` and the id of a phrase. That phrase's words are then
//! compiled as if they were written there, so they can read whatever the definition can.

use callboard_model::PhraseSpec;

use super::{Node, Section, Shape, Text};
use crate::diagnostic::Report;

/// The words of the phrase that a text names. Any other text is its own words, even if it starts with `@`.
pub fn words_of<'a>(text: &'a Text, phrases: &'a Section, report: &Report) -> &'a Text {
    forms_of(text, phrases, report)[0]
}

/// The same for one and for many, which are one text unless the phrase has both.
pub fn forms_of<'a>(text: &'a Text, phrases: &'a Section, report: &Report) -> [&'a Text; 2] {
    let id = text.value.strip_prefix('@').filter(|id| PhraseSpec::with_id(id).is_none());
    let Some(phrase) = id.and_then(|id| phrases.get(id)) else { return [text; 2] };
    report.note_use(text.span, phrase.key.span);
    ["one", "many"].map(|form| {
        // An amendment is laid over the standard library's fields, and the story's words must win.
        let written = [form, "text"].into_iter().filter_map(|field| phrase.value.peek(field));
        match written.min_by_key(|words| report.is_standard(words.span)).unwrap_or(&phrase.value) {
            Node { shape: Shape::Text(words), .. } => words,
            // The pass that reads the phrases reports this.
            _ => text,
        }
    })
}
