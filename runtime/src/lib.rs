//! What a game embeds. This crate is internal: use `callboard`, which offers those of its items that a
//! game needs. The rest are for the command, the lab and the studio.

mod bodies;
mod check;
mod directing;
mod drama;
mod error;
mod host;
mod inspection;
mod order;
mod overview;
mod players;
mod protocol;
mod recording;
mod routes;
mod save;
mod sitting;
mod story;
mod stroll;
mod transcript;
mod values;
mod why;

pub use callboard_compiler::{Diagnostic, Library, NoLibrary, Severity, Source};
pub use callboard_model::{
    Act, Attendance, Candidate, Decision, DirectionReason, Event, EventKind, ExitView, FactView, Gait, Hint, Knob,
    Known, Mode, ParseError, PlanKind, PointStatus, PossessedView, Reply, ReplyStatus, Request, Risk, Seconds, Summary,
    Task, ThoughtView, Tuning, View, WeighedPlan,
};
pub use check::{CastReach, Check, EndingReach, Goal, Reachable, Witness, WorldSize};
pub use drama::Drama;
pub use error::{Error, StoryError};
pub use host::Control;
pub use inspection::{InspectedBelief, Inspection};
pub use overview::{
    CharacterOverview, DeliveryOverview, DirectionOverview, DoorOverview, GroupOverview, Overview, PointOverview,
    RoomOverview, SpeechOverview, ThingOverview, ZoneOverview,
};
pub use players::{HelpEntry, Player};
pub use protocol::{Server, envelope};
pub use recording::{Move, RecordedCommand, Recording};
pub use routes::{GridRoute, Router};
pub use save::Bookmark;
pub use serde_json::Value;
pub use sitting::{Chart, Figure, Passage, RoomLabel, Sitting, Tile, Tone};
pub use story::Story;
pub use stroll::{Stride, Stroll};
pub use transcript::Transcript;
pub use why::{Removal, Why, WhyCasting, WhyChoice, WhyOption, WhyPrecondition};
