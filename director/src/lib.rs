//! Callboard's director, which also owns the whole step. This crate is internal: use `callboard`.
//!
//! [`Stage`] is a live drama. The plot advances under every [`Mode`]; the modes differ in when they give
//! directions, and in whether they look ahead first.

mod directing;
mod forecast;
mod hints;
mod lending;
mod observing;
mod player;
mod plot;
mod questions;
mod reach;
mod spreading;
mod stage;
mod step;
mod ways;
mod work;

pub use callboard_model::Mode;
pub use directing::policy::Policy;
pub use forecast::rollout::{RehearsalRoom, Snapshot};
pub use lending::{Job, Threads};
pub use player::model::PlayerModel;
pub use player::record::PlayRecord;
pub use plot::groundwork::Groundwork;
pub use questions::{Audition, DangerousWalk};
pub use reach::Barriers;
pub use stage::{Performance, Stage};
pub use step::advance;
