//! Talking: the lines that characters say, and the gestures and expressions that go with them.

pub mod delivery;
pub(crate) mod dialogue;
mod lines;

pub(crate) use lines::{LineCall, begin, cut, finish_lines, prompting_frame};
