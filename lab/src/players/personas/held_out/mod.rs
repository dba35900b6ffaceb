//! Personas that are kept out of all tuning. Whoever works on the director should not read the files in this folder.

mod gambler;
mod homebody;
mod magpie;
mod peeker;

pub use gambler::Gambler;
pub use homebody::Homebody;
pub use magpie::Magpie;
pub use peeker::Peeker;
