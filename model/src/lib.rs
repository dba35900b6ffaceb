//! Callboard's nouns, as plain data. This crate is internal: use `callboard`.
//!
//! A [`Story`] is compiled once and never changes. Everything that does change is in one flat [`State`].

mod delivery;
mod event;
mod expr;
mod geometry;
mod ids;
mod language;
mod map;
mod mind;
mod plot;
mod possession;
mod property;
mod state;
mod story;
mod units;
mod view;
mod wording;
mod zone;

pub use delivery::*;
pub use event::*;
pub use expr::*;
pub use geometry::*;
pub use ids::*;
pub use language::*;
pub use map::*;
pub use mind::*;
pub use plot::*;
pub use possession::*;
pub use property::*;
pub use state::*;
pub use story::*;
pub use units::*;
pub use view::*;
pub use wording::*;
pub use zone::*;
