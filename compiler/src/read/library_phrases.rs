//! The phrases of the standard library's verbs, lines and directions.
//!
//! Where a definition would hold words for a player, it holds `@` and the id of a phrase. That phrase's words are then
//! compiled as if they were written there, so they can read whatever the definition can.

use callboard_model::PhraseSpec;

use super::{Node, Section, Shape, Text};
use crate::diagnostic::Report;

/// The words of the phrase that a text names. Any other text is its own words, even if it starts with `@`.
pub fn words_of<'a>(text: &'a Text, phrases: &'a Section, report: &Report) -> &'a Text {
    let Some(id) = text.value.strip_prefix('@').filter(|id| PhraseSpec::with_id(id).is_none()) else { return text };
    let Some(phrase) = phrases.get(id) else { return text };
    report.note_use(text.span, phrase.key.span);
    match phrase.value.peek("text").unwrap_or(&phrase.value) {
        Node { shape: Shape::Text(words), .. } => words,
        // The pass that reads the phrases reports this.
        _ => text,
    }
}
