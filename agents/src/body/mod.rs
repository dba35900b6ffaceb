//! Moving: gathering what a mind asks of its body, and then walking, shifting its stance, turning and looking.

mod avoidance;
mod doorways;
mod footing;
mod grid;
mod motivation;
mod movement;
mod pose;
mod route;
mod steering;
mod surroundings;
mod territory;

pub(crate) use motivation::{Destination, walk_of};
pub(crate) use movement::move_everyone;
pub(crate) use pose::{is_within, turn_to};
pub(crate) use route::has_no_way_to_go;
pub(crate) use surroundings::Surroundings;
