//! What a drama reports. Ids are the author's names.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Seconds;
use crate::extensible::extensible_enum;

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// When, from the start of the story.
    pub t: Seconds,
    /// What.
    #[serde(flatten)]
    pub kind: EventKind,
    /// The players who saw or heard it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<String>,
}

impl Event {
    #[doc(hidden)]
    pub fn new(t: Seconds, kind: impl Into<EventKind>, witnesses: Vec<String>) -> Self {
        Self { t, kind: kind.into(), witnesses }
    }
}

extensible_enum! {
    /// The kinds of event. Match with `..` and a wildcard arm: later versions add fields and kinds.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum EventKind, built from events {
        /// A plot point's window opened.
        PointOpened { point: String, deadline: Option<Seconds> },
        /// A plot point happened, with these entities in its roles.
        PlotPoint { id: String, roles: BTreeMap<String, String> },
        /// A plot point's deadline passed, with `blame` the first of its preconditions to fail.
        Violation { point: String, blame: String },
        /// A plot point's scene could not be played in full, because of the first of its orders to fail. The point
        /// finishes all the same.
        CueFailed { point: String, who: String, order: String, why: String },
        /// An ending can no longer be reached. If no sought one is left, the director turns to another `instead`.
        EndingLost { id: String, reason: String, instead: Option<String> },
        /// The chance that a plot point misses its deadline if left alone, and the precondition most to blame.
        Forecast { point: String, deadline: Seconds, risk: f64, blame: String },
        /// The director stepped in, to make the precondition `helps` hold of the entities `about`. It `forced` them
        /// if it gave an urgent order, and was `seen` if a player perceived it or could see someone whom it ordered.
        Direction {
            id: String,
            point: String,
            reason: DirectionReason,
            intrusiveness: f64,
            helps: String,
            about: Vec<String>,
            forced: bool,
            seen: bool,
        },
        /// A direction made a character set aside something unfinished.
        Interrupted { who: String, direction: String },
        /// A request is withdrawn.
        Cancel { request: u64, who: String },
        /// A role was given to an entity, or taken back.
        Cast { role: String, who: Option<String> },
        /// A character carried out an order. `direction` names the director's direction, if one gave it.
        DirectionDone { who: String, order: String, direction: Option<String> },
        /// A character could not carry out an order, and `why` says what stopped them.
        DirectionFailed { who: String, order: String, direction: Option<String>, why: String },
        /// A player began to use a verb.
        Command { who: String, verb: String, roles: BTreeMap<String, String> },
        /// Someone began a line. `path` holds the named options that led to it, outermost first. A line of Yarn also
        /// has the `speaker` before its colon, its `tags`, and its text with any `markup` left in.
        Say {
            who: String,
            line: String,
            text: String,
            seconds: Seconds,
            path: Vec<String>,
            to: Option<String>,
            asset: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            speaker: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            markup: Option<String>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            tags: Vec<String>,
        },
        /// The witness heard a voice from this room, through a wall or a floor, and could not make out the words.
        Muffled { room: String, shouted: bool },
        /// A line ended, or was cut.
        SayEnd { who: String, line: String, interrupted: bool },
        /// Someone began a gesture.
        Gesture { who: String, id: String, seconds: Seconds },
        /// A gesture ended, or was cut by the end of its line.
        GestureEnd { who: String, id: String, interrupted: bool },
        /// Someone took a step on the spot, or took it back.
        Pace { who: String, id: String, seconds: Seconds, returning: bool },
        /// Someone's face and hands took on an emotion, with these blend weights.
        Emotion { who: String, id: String, weights: BTreeMap<String, f64> },
        /// Someone blinked.
        Blink { who: String },
        /// Someone's jaw began or ceased to move.
        Jaw { who: String, moving: bool },
        /// Someone began a full-body performance, which takes the place of gestures and pacing.
        Performance { who: String, id: String, seconds: Seconds },
        /// Someone inside a character pushed on one of its thoughts, if it had one of that number. One that is
        /// already `running` needs no push.
        Tip { who: String, by: String, thought: Option<String>, taken: bool, running: bool },
        /// Someone began a climb or a leap.
        Gait { who: String, gait: crate::Gait },
        /// Someone turned their eyes to something, or to nothing in particular.
        Gaze { who: String, at: Option<String> },
        /// Someone joined a conversation group or left it, which leaves it with these members.
        Group { who: String, joined: bool, members: Vec<String> },
        /// A zone began or ceased to count someone as inside it.
        Zone { id: String, who: String, inside: bool },
        /// A door was opened, shut, locked or unlocked, and now stands so.
        Door { id: String, open: bool, locked: bool },
        /// Someone began an action.
        Action { who: String, id: String, target: Option<String>, text: String, seconds: Seconds },
        /// An action took effect, or was abandoned.
        ActionEnd { who: String, id: String, interrupted: bool },
        /// Someone came into a room.
        Enter { who: String, room: String, from: Option<String> },
        /// Someone came to believe a fact.
        Learn { who: String, fact: String, text: String, source: Option<String> },
        /// Words for the witnesses. If they hint at something, `toward` names it. A `line` of Yarn that no character
        /// says has the same details as one that is said.
        Narration {
            text: String,
            toward: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            line: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            speaker: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            markup: Option<String>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            tags: Vec<String>,
        },
        /// A dialogue is waiting for a player to pick one of these.
        Choices { who: String, choices: Vec<crate::ChoiceView> },
        /// A player picked the choice with this number, counting from 1. If it is `aloud`, they are about to say it.
        Chosen { who: String, number: usize, text: String, aloud: bool },
        /// A dialogue came to a Yarn command that the story does not define.
        HostCommand { text: String },
        /// Part of the story ran away and was stopped, or a recording could not be written or followed.
        Fault { message: String },
        /// The story is over.
        Ending { id: String },
    } wrapping {
        /// The director weighed its plans for a plot point.
        Decision(crate::Decision),
        /// The host is to do something with a body that it owns.
        Request(crate::Request),
        /// The totals of a playthrough, with which `callboard run` and `callboard replay` close. A step never gives it.
        Summary(Summary),
    }
}

#[doc(hidden)]
impl events::Narration {
    /// Narration that is not a line of Yarn.
    pub fn plain(text: String, toward: Option<String>) -> Self {
        Self { text, toward, line: None, speaker: None, markup: None, tags: Vec::new() }
    }
}

/// Why the director gave a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DirectionReason {
    /// A forecast showed the need.
    Predicted,
    /// The deadline had passed.
    Violated,
    /// Time was running short.
    Timer,
    /// The host chose it.
    External,
}

/// The totals of a playthrough so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// It reached an ending that the director seeks.
    pub completed: bool,
    /// The ending reached.
    pub ending: Option<String>,
    /// Deadlines missed.
    pub violations: usize,
    /// Sought points that never opened, though nothing ruled them out. It is 0 once the story is completed.
    pub unreached: usize,
    /// Plot points with a cue that failed. JSON leaves it out when it is 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unplayed: usize,
    /// Directions given.
    pub directions: usize,
    /// The sum of their intrusiveness.
    pub intrusiveness: f64,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
