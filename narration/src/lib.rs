//! Events, views and refusals in words. This crate is internal: use `callboard`.
//!
//! It decides what a player is told, and picks a [`Phrase`] for it. The words themselves are the story's.

mod curtain;
mod directions;
mod movements;
mod paragraph;
mod refusals;
mod teller;
mod views;

pub use callboard_model::Phrase;
pub use curtain::CurtainNotes;
pub use directions::risk_in_words;
pub use paragraph::{Paragraph, Tone};
pub use refusals::{refusal, with_corrections};
pub use teller::{EventTeller, Murmurs};
pub use views::{journal, thought};
