//! What the director makes of a player, and who takes their place in a future.

mod answers;
pub mod model;
mod pursuit;
pub mod stand_in;
