//! Looking ahead: forecasts of risk, rehearsals of plans, and when each is worth its work.

mod budget;
mod describe;
pub mod forecaster;
pub mod making;
mod plans;
mod rehearsal;
pub mod rollout;
pub mod scheduler;
