//! The rules of Callboard's worlds. This crate is internal: use `callboard`.
//!
//! A [`Scene`] reads a state: expressions, senses and routes. A [`World`] changes one: effects, beliefs and rules.

mod beliefs;
mod dice;
mod effects;
mod evaluate;
mod groups;
mod looking;
pub mod navigation;
mod opening;
mod places;
mod prose;
mod query;
mod rules;
mod scene;
mod senses;
mod sightlines;
mod world;
mod zones;

pub use dice::{Dice, Purpose};
pub use evaluate::Locals;
pub use groups::Circle;
pub use opening::opening_state;
pub use scene::Scene;
pub use senses::Nearby;
pub use world::{Audience, Detail, Message, Workspace, World};
