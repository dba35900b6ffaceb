//! What a game embeds. This crate is internal: use `callboard`, which offers the same items.

mod check;
mod drama;
mod error;
mod host;
mod order;
mod overview;
mod players;
mod possession;
mod protocol;
mod recording;
mod routes;
mod save;
mod sitting;
mod story;
mod transcript;
mod view;
mod why;

pub use callboard_compiler::{Diagnostic, Library, NoLibrary, Severity, Source};
pub use callboard_director::Mode;
pub use callboard_model::{
    Act, Attendance, Event, EventKind, ExitView, FactView, Gait, Hint, HostView, Known, PointStatus, Reason, Reply,
    Seconds, Status, Summary, ThoughtView, View,
};
pub use check::{Check, Ending, Reachable, Witness, WorldSize};
pub use drama::Drama;
pub use error::{Error, StoryError};
pub use host::Control;
pub use overview::{CharacterOverview, DeliveryOverview, GroupOverview, Overview, PointOverview, RoomOverview};
pub use players::Player;
pub use protocol::Server;
pub use recording::Recording;
pub use routes::{GridRoute, Router};
pub use sitting::{Chart, Figure, Passage, RoomLabel, Sitting, Tile, Tone};
pub use story::Story;
pub use transcript::Transcript;
pub use why::{Why, WhyChoice, WhyOption, WhyPrecondition};
