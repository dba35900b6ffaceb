//! Walkthroughs: `.walk` files, with one typed command a line.

mod finding;
mod playing;
mod proof;
mod script;

pub use finding::walks_beside;
pub use playing::{FailedLine, WalkSetup, Walked};
pub use proof::WALK_SEED;
pub use script::{Line, Step, Walk, places_of_checks};
