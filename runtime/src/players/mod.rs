//! A player's side of a drama: what they perceive, and how their commands are read and carried out.

pub mod acts;
mod agenda;
pub mod choices;
pub mod help;
mod scope;
mod situation;
pub mod view;
pub mod vocabulary;

pub use agenda::{Agenda, Performer};
pub use scope::PlayerScope;
