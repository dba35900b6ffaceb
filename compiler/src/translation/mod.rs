//! Translating a story as it is compiled, and listing what there is to translate.
//!
//! Wherever a pass comes to words that a player reads or types, it describes them as an [`Original`] and asks the
//! [`Translator`] for them. A template is the list of what was asked, so it cannot differ from what is translated.

mod catalog;
mod coverage;
mod grammar;
mod ids;
mod names;
mod original;
mod pieces;
mod plural_forms;
mod template;
mod translator;

pub use coverage::Coverage;
pub use grammar::Grammar;
pub use names::NotedName;
pub use original::{Filling, Original, Usage};
pub use pieces::{Piece, braced, same_placeholder};
pub use template::write_template;
pub use translator::{Purpose, Translator};
