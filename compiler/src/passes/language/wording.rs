//! Splitting the words that a writer gives for the parser.

use callboard_model::spell_out;

use crate::diagnostic::Report;
use crate::read::Text;

/// The most leaves that a tree may have, which bounds the parser's depth.
pub const LEAF_LIMIT: usize = 16;

/// As a player's typing of it would be read.
pub fn one_word(text: &Text, report: &Report) -> Option<String> {
    let words = <[String; 1]>::try_from(spell_out(&text.value));
    words.map(|[word]| word).map_err(|_| report.error(text.span, "this must be a single word")).ok()
}

/// The parts of a text between its spaces, each with its place.
pub fn pieces(text: &Text, report: &Report) -> Vec<Text> {
    // The limit on leaves is checked later, and this keeps a huge text from being slow to get there.
    text.parts(|text| text.split_whitespace().take(4 * LEAF_LIMIT), report)
}
