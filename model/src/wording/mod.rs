//! Phrases, which are all the words that Callboard itself shows a player, and the rules that put words together.
//!
//! Code says what it means with a [`Phrase`]. A story's [`Phrasebook`] has the words for it, from the standard library
//! or from the story's own amendments.

mod catalogue;
mod filling;
mod grammar;
mod noun;
mod numbers;
mod phrasebook;
mod placeholder;

pub use catalogue::Phrase;
pub use grammar::{capitalised, listed, push_name, spaced};
pub use noun::{Noun, Pronouns};
pub use numbers::NumberFormat;
pub use phrasebook::{PhraseForms, PhrasePart, Phrasebook};
pub use placeholder::{PhraseSpec, Sort};
