//! Callboard's test players, experiments and statistics. This crate is internal: use the `callboard` command.
//!
//! An [`Experiment`] is many [`Playthrough`]s, each of which leaves a record. [`Results`] are a pure function of the
//! design and those records, which is why threads, shards and resuming cannot change them. A [`TuningSearch`]
//! plays runs to find a director's best settings, and a [`WitnessSearch`] plays to reach each ending, for `check`.
//! A [`Walk`] is a walkthrough: `callboard test` plays it, `check` takes it as proof, and some test players follow it.

mod atomic;
mod error;
mod experiment;
mod files;
mod learn;
mod luck;
mod output;
mod participants;
mod players;
mod playthrough;
mod results;
mod statistics;
mod tune;
mod walk;
mod witness;

pub use atomic::write_atomically;
pub use error::Error;
pub use experiment::{Conditions, Experiment, Plan, Progress, Shard, merge};
pub use learn::{Learned, PassedOver, learn};
pub use output::{counted, spreadsheet_text};
pub use participants::{Director, Performer, Player, split_list};
pub use players::personas::{Persona, WalkReader, persona_names};
pub use players::{DEFAULT_HINTS, Habit, TestPlayer};
pub use playthrough::{Playthrough, play_through};
pub use results::{Gate, Measure, Results};
pub use tune::{Effort, Tuned, TuningSearch};
pub use walk::{FailedLine, WALK_SEED, Walk, WalkSetup, Walked, places_of_checks, walks_beside};
pub use witness::WitnessSearch;
