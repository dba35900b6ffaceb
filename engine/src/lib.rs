//! The rules of Callboard's worlds. This crate is internal: use `callboard`.
//!
//! A [`Scene`] reads a state, and a [`World`] changes one. Neither owns it. Their methods are grouped by subject:
//! `script` has expressions, effects and rules, `perception` senses and beliefs, and `space` places and routes.
//! [`navigation`] is the search for a route, which knows only the map.

mod commands;
mod dialogue;
mod dice;
mod focus;
mod holdings;
mod meter;
pub mod navigation;
mod occupancy;
mod opening;
mod perception;
mod prose;
mod scene;
mod script;
mod sight_table;
mod sightlines;
mod space;
mod trial_cast;
mod world;

pub use dialogue::WordedDetails;
pub use dice::{Dice, Purpose};
pub use focus::Focus;
pub use opening::opening_state;
pub use scene::Scene;
pub use script::Locals;
pub use space::Circle;
pub use trial_cast::TrialCast;
pub use world::{Audience, Detail, Message, QueueMark, Workspace, World};
