//! Routes over the map's surface cells.
//!
//! [`WalkableMap`] is the one rule of where a body can go, shared by the planner and the mover. [`RouteSearch`] finds one
//! cheapest route under it, and a [`Flood`] finds every route to one goal. [`Planner`] chooses between them and keeps
//! what they found. What holds for every play of a story is kept in its [`Atlas`].

mod atlas;
mod crossings;
mod districts;
mod flood;
mod front;
mod known_moves;
mod line;
mod navigator;
mod planner;
mod portals;
mod recently_used;
mod regions;
mod search;
mod survey;
mod visits;
mod walkable;

pub use atlas::{Atlas, Chart};
pub use flood::{DistanceField, Flood, Source};
pub use known_moves::{KnownMoves, is_small};
pub use line::traverse;
pub use navigator::Navigator;
pub use planner::{Planner, Trip};
pub use regions::ClosedRegions;
pub use search::{NotFound, RouteSearch};
pub(crate) use visits::cells_around;
pub use walkable::{CellMove, Mobility, WalkableMap};
