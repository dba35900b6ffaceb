//! From files to an [`Outline`]: every definition in the story, as a tree with places.

mod decode;
mod fields;
mod foreign;
mod loader;
mod outline;
mod parse;
mod source;
mod standard;
pub mod tiled;
mod tree;

pub use fields::Fields;
pub use foreign::Triangle;
pub use loader::load;
pub use outline::{Outline, Section};
pub use source::{Library, NoLibrary, Source};
pub use tree::{Entry, Node, Shape, Text};
