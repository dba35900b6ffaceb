//! Routes over the map's surface cells.
//!
//! [`Passage`] is the one rule of where a body can go, shared by the planner and the mover. [`Search`] finds
//! cheapest routes under it, and [`Navigator`] keeps the distance fields that most routes follow.

mod line;
mod navigator;
mod passage;
mod plain;
mod repair;
mod search;
mod survey;

pub use line::traverse;
pub use navigator::Navigator;
pub use passage::{Mobility, Move, Passage};
use plain::PlainMoves;
pub use search::{Field, Search};
pub use survey::Survey;
