//! Choosing: a mind is a tree of running options, which orders can interrupt.

mod choice;
mod cues;
mod dialogue;
mod explain;
mod influence;
mod leaves;
mod orders;
mod physiology;
mod reasoners;
mod scoring;
mod selection;
mod speaking;
mod thinker;

pub use choice::{Score, Scores, Verdict};
pub use explain::{Choice, choices};
pub use influence::{Thought, thoughts};
pub(crate) use orders::deliver_messages;
pub(crate) use physiology::update_drives;
pub use scoring::{Scorer, pick_allows};
pub(crate) use thinker::{Outcome, Thinker};
