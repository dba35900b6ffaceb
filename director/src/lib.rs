//! Callboard's director, which also owns the whole step. This crate is internal: use `callboard`.
//!
//! [`Stage`] is a live drama. The plot advances under every [`Mode`]; the modes differ in when they give
//! directions, and in whether they look ahead first.

mod account;
mod casting;
mod directions;
mod endings;
mod forecast;
mod inquiry;
mod lookout;
mod plans;
mod player_model;
mod plot;
mod policy;
mod reach;
mod rehearsal;
mod rollout;
mod stage;
mod stand_in;
mod step;
mod timer;

pub use callboard_model::Mode;
pub use inquiry::Audition;
pub use player_model::PlayerModel;
pub use policy::Policy;
pub use reach::{Barriers, impossible_points};
pub use rollout::{RehearsalRoom, Snapshot};
pub use stage::{Performance, Stage};
pub use step::advance;
