//! Ways: the deeds by which a plot point could be brought about.
//!
//! [`causes`] lists what can change what. [`regress`] works backwards through that list to a few likely deeds, and
//! [`search`] plays them on a copy of the state until the point happens, without [`harm`] if it can. [`closing`] finds how
//! long that will stay possible. [`keeper`] keeps a way to each open point as the drama goes on, and
//! [`progress`] tells whether a player's command is on one.

mod assessment;
pub mod brief;
pub mod causes;
mod closing;
mod harm;
pub mod keeper;
pub mod past_dialogue;
pub mod plain_steps;
pub mod progress;
mod regress;
pub mod search;
pub mod searcher;
mod shortcut;
pub mod trial;

pub use regress::leader;
