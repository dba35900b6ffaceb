//! What characters see, hear and come to believe, and what trigger zones notice.

mod arrivals;
mod audience;
mod beliefs;
mod gates;
mod looking;
mod senses;
mod zones;
