//! Seats: who is at the other end of a socket, and what they may see and do.
//!
//! The instructor has everything. Any other seat has only what is listed here: `calls` names its methods, and `frame`
//! builds what it is shown, field by field. So a method or a field that is added elsewhere reaches no other seat.

pub mod calls;
pub mod frame;
pub mod register;
mod viewpoint;
