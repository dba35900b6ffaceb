//! What the director makes of a player, and who takes their place in a future.

mod answers;
mod leanings;
pub mod model;
mod pursuit;
mod puzzling;
pub mod record;
pub mod stand_in;
mod tally;
