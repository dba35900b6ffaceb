//! From files to an [`Outline`]: every definition in the story, as a tree with places.

mod decode;
mod fields;
mod foreign;
mod loader;
mod outline;
mod standard;
pub mod tiled;
mod tree;

pub use fields::Fields;
pub use foreign::Triangle;
pub use loader::{Library, NoLibrary, Source, load};
pub use outline::{Outline, Section};
pub use tree::{Entry, Node, Shape, Text};
