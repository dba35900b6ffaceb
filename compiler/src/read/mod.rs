//! From files to an [`Outline`]: every definition in the story, as a tree with places.

mod decode;
mod fields;
mod files;
mod finder;
mod format;
mod library_phrases;
mod loader;
mod map_size;
pub mod mesh;
mod moving_ai;
mod outline;
mod parse;
mod pools;
mod scripts;
mod section;
mod source;
mod standard;
mod text;
pub mod tiled;
mod tree;
pub mod yarn;

pub use decode::{Garbled, decode};
pub use fields::{Fields, SECONDS};
pub use files::{DiskFiles, MemoryFiles, StoryFiles};
pub use finder::{FilesUsed, Finder};
pub use format::FORMAT;
pub use library_phrases::{forms_of, words_of};
pub use loader::load;
pub use map_size::TOO_LARGE;
pub use outline::Outline;
pub use scripts::{Form, Function, ScriptParser, Syntax, check_name, slips};
pub use section::Section;
pub use source::{Library, NoLibrary, Source};
pub use standard::{hint_to_include, library_phrase_ids};
pub use text::{Locator, Text};
pub use tree::{Entry, Node, Shape};
