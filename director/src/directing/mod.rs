//! Steering: what a plot point lacks, and when and how a direction is given for it.

mod clearing;
pub mod courses;
pub mod dangers;
pub mod defence;
pub mod directions;
pub mod guide;
mod head_off;
mod helper;
pub mod journeys;
pub mod meetings;
pub mod need;
pub mod policy;
mod priorities;
mod restraint;
pub mod timer;
