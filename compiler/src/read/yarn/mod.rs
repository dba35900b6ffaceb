//! Reading `.yarn` files, in the language of Yarn Spinner 3.
//!
//! Nothing in Yarn runs over the end of a line, so a mistake spoils one line, and reading goes on with the next. `file`
//! splits a file into nodes, `body` nests a node's lines, and `command`, `line` and `expression` read within a line.

mod body;
mod command;
mod cursor;
mod expression;
mod file;
mod line;
mod markup;
mod syntax;
mod topics;

pub use file::read;
pub use line::read_words;
pub use syntax::*;
pub use topics::{Prompt, Topic, add_topic_verbs, character_called};
