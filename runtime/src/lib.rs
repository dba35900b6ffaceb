//! What a game embeds. This crate is internal: use `callboard`, which offers those of its items that a
//! game needs. The rest are for the crates that are built on it.

mod check;
mod chronicle;
mod compilation;
mod condition;
mod drama;
mod error;
mod hints;
mod history;
mod input;
mod inspection;
mod overview;
mod playback;
mod players;
mod recording;
mod routes;
mod save;
mod simulation;
mod story;
mod transcript;
mod values;
mod why;

pub use callboard_compiler::{
    ConditionFile, Coverage, Definition, Diagnostic, DiskFiles, Library, MemoryFiles, NoLibrary, Severity, Source,
    SourceSpan, StoryFiles, files_used, spoken_wordings,
};
pub use callboard_director::{Job, PlayRecord};
pub use callboard_model::stream_key as stable_hash;
pub use callboard_model::{
    Act, Attendance, Candidate, ChoiceView, Decision, DirectionReason, Event, EventKind, ExitView, FactView, Gait,
    Hint, Knob, Known, Mode, ParseError, PlanKind, PlayerTraits, PointStatus, PossessedView, Reply, ReplyStatus,
    Request, Risk, Seconds, Summary, Task, ThoughtView, Tuning, View, WeighedPlan,
};
pub use callboard_narration as narration;
pub use check::{CastReach, Check, EndingReach, Goal, NextStep, Reachable, Witness, WorldSize};
pub use chronicle::{
    Chronicle, ChronicleEntry, Happened, Line, LineKind, Marked, Note, Person, PointNews, Spot, StorySketch,
    layers_in_letters,
};
pub use compilation::Compilation;
pub use condition::Condition;
pub use drama::{Drama, Player};
pub use error::{Error, StoryError};
pub use history::{History, Moment};
pub use input::{Input, Outcome, TrackedBody};
pub use inspection::{InspectedBelief, Inspection};
pub use overview::channels as delivery_channels;
pub use overview::{
    CharacterOverview, CharacterPose, DeliveryOverview, DirectionOverview, DoorOverview, GroupOverview, Overview,
    PointOverview, RenderFrame, RoomOverview, SpeechOverview, SpokenLine, ThingOverview, ThingPose, ZoneOverview,
    layer_of,
};
pub use playback::{Jump, JumpKind, Move, Played, RecordedCommand, Recording, Suppositions};
pub use players::help::HelpEntry;
pub use players::vocabulary::Vocabulary;
pub use recording::RecordingSink;
pub use routes::{GridRoute, Router};
pub use serde_json::Value;
pub use simulation::Bookmark;
pub use story::{Control, Story, source};
pub use transcript::Transcript;
pub use values::to_json;
pub use why::{Removal, Why, WhyCasting, WhyChoice, WhyOption, WhyPrecondition, WhyStep};
