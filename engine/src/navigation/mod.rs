//! Routes over the map's surface cells.
//!
//! [`WalkableMap`] is the one rule of where a body can go, shared by the planner and the mover. [`RouteSearch`] finds
//! cheapest routes under it, and [`Navigator`] keeps the distance fields that most routes follow.

mod known_moves;
mod line;
mod navigator;

mod regions;
mod search;
mod survey;
mod walkable;

use known_moves::KnownMoves;
pub use line::traverse;
pub use navigator::Navigator;
pub use regions::ClosedRegions;
pub use search::{DistanceField, RouteSearch};
pub use survey::Survey;
pub use walkable::{CellMove, Mobility, WalkableMap};
