//! One person's play: turns, undo, hints, the journal, the map and the curtain call. It knows no terminal, browser or
//! disk. This crate is internal: use `callboard`.
//!
//! A [`PlaySession`] is all that a front end needs if it plays by turns. One that runs the clock itself, as the studio
//! does, uses the parts: [`TypedLine`] to read what is typed, [`answers`], [`Turns`] and [`Wait`].

pub mod answers;
mod click_to_walk;
mod completion;
mod deeds;
mod known_map;
pub mod map_text;
mod operator;
mod own_commands;
mod page;
mod saved_game;
mod seats;
mod session;
mod turns;
mod typed_line;
mod waiting;

pub use click_to_walk::{ClickToWalk, WalkStep};
pub use known_map::{Figure, KnownMap, RoomLabel, Tile};
pub use operator::OperatorSession;
pub use own_commands::OwnCommand;
pub use page::Page;
pub use saved_game::{SaveStore, is_saved_game};
pub use session::PlaySession;
pub use turns::Turns;
pub use typed_line::{Question, TypedLine, is_farewell};
pub use waiting::Wait;
