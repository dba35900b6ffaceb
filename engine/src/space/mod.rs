//! Where everything is, who stands with whom, and the routes from one place to another.

mod groups;
mod holding;
mod places;
mod repair;
mod routes;

pub use groups::Circle;
