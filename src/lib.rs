//! Callboard keeps an authored story on track while the player does as they like.
//!
//! [`load`] a [`Story`], start a [`Drama`], give it a [`Player`]'s commands, and [`step`](Drama::step) it:
//!
//! ```
//! use callboard::{Drama, EventKind, Mode, Seconds};
//!
//! let story = callboard::load("haunt-scene")?;
//! let mut drama = Drama::new(&story, 1, Mode::Predictive);
//! drama.player(None)?.command("go to the lobby");
//! for event in drama.step(Seconds(30.0))? {
//!     if let EventKind::Say { who, text, .. } = event.kind {
//!         println!("{who}: {text}");
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that embeds this turns off the default `cli` feature.

#![warn(missing_docs)]

mod content;

pub use callboard_runtime::{
    Act, Attendance, Candidate, CharacterOverview, Check, Control, Decision, DeliveryOverview, Diagnostic, Drama,
    Ending, Error, Event, EventKind, ExitView, FactView, Gait, GroupOverview, Hint, HostView, Known, Mode, Overview,
    PlanKind, Player, PointOverview, PointStatus, Reachable, Reason, Recording, Reply, Request, Risk, RoomOverview,
    Seconds, Server, Severity, Status, Story, StoryError, Summary, Task, ThoughtView, Transcript, View, WeighedPlan,
    Why, WhyCandidate, WhyChoice, WhyOption, WhyPrecondition, Witness, WorldSize,
};
pub use callboard_runtime::{CastReach, Chart, Figure, Passage, RoomLabel, Sitting, Tile, Tone};
pub use callboard_runtime::{
    DirectionOverview, DoorOverview, InspectedBelief, Inspection, SpeechOverview, ThingOverview, ZoneOverview,
};
pub use content::{built_in_files, built_in_stories, check, compile, load};
