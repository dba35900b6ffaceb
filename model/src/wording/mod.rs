//! Phrases, which are all the words that Callboard itself shows a player, and the rules that put words together.
//!
//! Code says what it means with a [`Phrase`]. A story's [`Phrasebook`] has the words for it, from the standard library,
//! from the story's own amendments, or from a translation.

mod agreement;
mod catalogue;
mod filling;
mod grammar;
mod joining;
mod noun;
mod numbers;
mod phrasebook;
mod placeholder;

pub use agreement::{Case, Cases, PluralRule};
pub use catalogue::Phrase;
pub use grammar::{capitalised, listed, on_one_line, push_name, spaced};
pub use joining::{Contraction, Elision, Joining};
pub use noun::{Feature, Noun, Pronouns};
pub use numbers::NumberFormat;
pub use phrasebook::{PhraseForms, PhrasePart, Phrasebook};
pub use placeholder::{PhraseSpec, Sort};
