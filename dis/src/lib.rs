//! A drama's link to an exercise that speaks DIS (IEEE 1278.1). This crate is internal: use `--dis`.
//!
//! All that the exercise does to a drama is an ordinary `Input`, so a recording needs no link to be played back.
//!
//! | Module | Job |
//! |---|---|
//! | `link` | The socket and the wall clock |
//! | `gateway` | Datagrams to inputs, and a drama to datagrams, by the story's mapping |
//! | `wire`, `earth` | Packets as bytes; the map's place on the Earth |
//! | `sieve` | Telling late and repeated packets from new ones |
//! | `tracked`, `published` | The real people whom the exercise tracks; the characters that it is told of |
//! | `weapons`, `variables` | Fire and hits; data both ways |

mod earth;
mod gateway;
mod link;
mod linked_drama;
mod published;
mod sieve;
mod tracked;
mod variables;
mod weapons;
mod wire;

pub use gateway::Gateway;
pub use link::Link;
pub use linked_drama::LinkedDrama;
