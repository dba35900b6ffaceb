//! What a game embeds. This crate is internal: use `callboard`, which offers the same items.

mod drama;
mod error;
mod order;
mod overview;
mod players;
mod protocol;
mod story;
mod transcript;
mod view;

pub use callboard_compiler::{Diagnostic, Library, NoLibrary, Severity, Source};
pub use callboard_director::Mode;
pub use callboard_model::{
    Act, Event, EventKind, ExitView, FactView, Hint, Known, PointStatus, Reason, Reply, Seconds, Status, Summary, View,
};
pub use drama::Drama;
pub use error::{Error, StoryError};
pub use overview::{CharacterOverview, GroupOverview, Overview, PointOverview, RoomOverview};
pub use players::Player;
pub use protocol::Server;
pub use story::{Check, Ending, Story, WorldSize};
pub use transcript::Transcript;
