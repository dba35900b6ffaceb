//! Personas that are kept out of all tuning. Whoever works on the director should not read the files in this folder.

mod crammer;
mod gossip;
mod surveyor;
mod tinkerer;
mod whims;

pub use crammer::Crammer;
pub use gossip::Gossip;
pub use surveyor::Surveyor;
pub use tinkerer::Tinkerer;
