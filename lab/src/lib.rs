//! Callboard's test players, experiments and statistics. This crate is internal: use the `callboard` command.

mod experiment;
mod players;
mod playthrough;
mod statistics;
mod witness;

pub use experiment::{Cell, Experiment, Results};
pub use players::{DEFAULT_HINTS, Habit, TestPlayer};
pub use playthrough::{play_taking_hints, play_through};
pub use statistics::Estimate;
pub use witness::WitnessSearch;
