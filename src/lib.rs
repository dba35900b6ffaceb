//! Callboard keeps an authored story on track while the player does as they like.
//!
//! [`load`] a [`Story`], start a [`Drama`], give it a [`Player`]'s commands, and [`step`](Drama::step) it:
//!
//! ```no_run
//! use callboard::{Drama, EventKind, Mode, Seconds};
//!
//! let story = callboard::load("path/to/story")?;
//! let mut drama = Drama::new(&story, 1, Mode::Predictive);
//! drama.player(None)?.command("open the door");
//! for event in drama.step(Seconds(30.0))? {
//!     if let EventKind::Say { who, text, .. } = event.kind {
//!         println!("{who}: {text}");
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that embeds this turns off the default `cli` feature. Later versions add to the types here, so an
//! [`EventKind`] or a [`Task`] must be matched with `..` and a wildcard arm. Whatever these pages hide may change in
//! any version.

#![warn(missing_docs)]

mod content;

pub use callboard_protocol::Server;
pub use callboard_runtime::{
    Act, Attendance, Candidate, CastReach, CharacterOverview, CharacterPose, Check, ChoiceView, Compilation, Control,
    Coverage, Decision, Definition, DeliveryOverview, Diagnostic, DirectionOverview, DirectionReason, DiskFiles,
    DoorOverview, Drama, EndingReach, Error, Event, EventKind, ExitView, FactView, Gait, GroupOverview, HelpEntry,
    Hint, Job, Known, MemoryFiles, Mode, Overview, ParseError, PlanKind, Player, PointOverview, PointStatus,
    PossessedView, Reachable, Recording, Removal, RenderFrame, Reply, ReplyStatus, Request, Risk, RoomOverview,
    Seconds, Severity, SourceSpan, SpeechOverview, SpokenLine, Story, StoryError, StoryFiles, Summary, Task,
    ThingOverview, ThingPose, ThoughtView, TrackedBody, Transcript, Value, View, Vocabulary, WeighedPlan, Why,
    WhyCasting, WhyChoice, WhyOption, WhyPrecondition, WhyStep, WorldSize, ZoneOverview,
};
pub use content::{
    BuiltIn, built_in_files, built_in_stories, check, check_translated, compile, compile_from, compile_translated_from,
    load, load_translated, load_with_conditions, template,
};
