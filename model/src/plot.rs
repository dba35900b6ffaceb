//! The plot, and the directions that serve it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Bindings, CharacterId, EntityId, Expr, KindId, OptionId, Origin, PointId, RoleId, TextId, Ticks, Value, VerbId,
    bind,
};

/// What the director wants of a plot point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    #[default]
    Seek,
    Allow,
    Avoid,
}

/// A change in the world that matters to the story.
#[derive(Clone, Debug, Default)]
pub struct PlotPoint {
    pub id: String,
    pub origin: Origin,
    /// It opens when all of these, and one of `after_any`, have finished their cues.
    pub after: Vec<PointId>,
    pub after_any: Vec<PointId>,
    /// Points that can no longer happen once this one has.
    pub excludes: Vec<PointId>,
    pub aim: Aim,
    /// Every role that it declares or that its preconditions read.
    pub roles: Vec<RoleId>,
    pub preconditions: Vec<Precondition>,
    pub casting_work: crate::CandidateWork,
    /// One of its preconditions draws on chance.
    pub is_random: bool,
    /// The earliest that it may happen, from when it opens.
    pub not_before: Ticks,
    /// The deadline, from when it opens.
    pub within: Option<Ticks>,
    pub cues: Option<Expr>,
    /// The characters who must hear every line of its cues.
    pub audience: Vec<Expr>,
    /// Runs in place of the cues at a missed deadline. Without one, the point stays open.
    pub fallback: Option<Expr>,
    pub ending: bool,
    /// After this ending, the curtain call tells nothing that the players did not see.
    pub keeps_secrets: bool,
    /// It is the player's to bring about, so the director may only hint at it.
    pub is_players_own: bool,
    /// What a player who asks for a hint is told while it is open.
    pub hint: Option<crate::TextId>,
}

impl PlotPoint {
    /// The most roles that one point may use.
    pub const ROLE_LIMIT: usize = 6;

    /// How the precondition to blame was written, or nothing if none is.
    pub fn blame(&self, precondition: Option<usize>) -> String {
        precondition.map(|index| self.preconditions[index].text.clone()).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub struct Precondition {
    /// As the writer wrote it.
    pub text: String,
    pub origin: Origin,
    pub test: Expr,
    /// How many of the point's roles, from the first, must be bound before it can be tested.
    pub roles_needed: usize,
    /// The arguments, if it is one call.
    pub arguments: Vec<Expr>,
    /// Which of the arguments are entities.
    pub entity_arguments: Vec<usize>,
    /// Who must get to what for it to hold, if that can be told.
    pub journey: Option<[Expr; 2]>,
    /// The directions for its kind, least intrusive first: those that make it true or, at a point to avoid, false.
    pub remedies: Vec<crate::DirectionId>,
}

/// A variable shared among plot points.
#[derive(Clone, Debug)]
pub struct Role {
    pub id: String,
    pub kind: KindId,
    /// Who can play it.
    pub when: Option<Expr>,
    /// The director chooses the highest.
    pub prefer: Option<Expr>,
    /// Cast before the story starts, and hidden from the player model.
    pub secret: bool,
}

/// Something that the director can do about a kind of precondition.
#[derive(Clone, Debug)]
pub struct Direction {
    pub id: String,
    /// What the curtain call calls it.
    pub name: String,
    pub origin: Origin,
    /// For each argument of the precondition, the value that it must have, if any.
    pub pattern: Vec<Option<Value>>,
    /// Read, as the effects are, with the precondition's arguments bound in order.
    pub when: Option<Expr>,
    /// From 0 (nobody would notice) to 1 (the player's hand is forced).
    pub intrusiveness: f64,
    /// How long it is given to work. One that gives orders lasts until they end.
    pub lasts: Ticks,
    pub cooldown: Ticks,
    pub uses: Option<u32>,
    pub effects: Expr,
    /// Runs when it ends.
    pub undo: Option<Expr>,
    /// It helps with the next step of a way, if that is of this kind, and is read with [`StepBindings`].
    pub step: Option<DeedKind>,
    /// The text that gives that step as a command, if its words name the deed.
    pub deed_text: Option<TextId>,
    /// It has whoever the step is asked of do it.
    pub orders_deed: bool,
    /// It waits until a direction this intrusive has been given for the same point.
    pub after: f64,
    /// It only shows a player words.
    pub only_hints: bool,
    /// It only catches someone's attention, with no words. Their mind may or may not act on that.
    pub only_lures: bool,
    /// It comes from the standard library, though the story may have amended it.
    pub is_standard: bool,
}

impl Direction {
    /// Whether it leaves the player to act or not.
    #[inline]
    pub fn is_an_invitation(&self) -> bool {
        self.only_hints || (self.step == Some(DeedKind::Command) && !self.orders_deed)
    }
}

/// The kinds of deed that a direction can help with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeedKind {
    Command,
    Choice,
    Errand,
}

/// What a direction for a step of a way is read with, in order of slot.
#[derive(Clone, Copy, Debug)]
pub struct StepBindings {
    pub who: CharacterId,
    pub object: EntityId,
    /// A character who is free to help.
    pub helper: Option<CharacterId>,
    /// How often the direction has been given before, by which it can vary its words.
    pub turn: u32,
    pub is_fetch: bool,
    pub deed: Option<TextId>,
    pub point: PointId,
}

impl StepBindings {
    pub const WHO: usize = 0;
    pub const OBJECT: usize = 1;
    pub const HELPER: usize = 2;
    pub const DEED: usize = 5;
    pub const POINT: usize = 6;
}

impl From<StepBindings> for Bindings {
    fn from(StepBindings { who, object, helper, turn, is_fetch, deed, point }: StepBindings) -> Self {
        let deed = Value::of(deed.unwrap_or(crate::NO_TEXT));
        let turn = Value(f64::from(turn));
        bind(&[Value::of(who), Value::of(object), Value::of_any(helper), turn, is_fetch.into(), deed, Value::of(point)])
    }
}

/// A way that a player might play: a mind that stands in for them in forecasts.
#[derive(Clone, Debug)]
pub struct Style {
    pub id: String,
    /// Its share of players, relative to the other styles.
    pub prior: f64,
    pub mind: OptionId,
    /// For each of the mind's options, the first verb that it uses.
    pub verbs: Vec<Option<VerbId>>,
}

/// Where a plot point stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PointStatus {
    /// Its predecessors have not finished.
    #[default]
    Waiting,
    /// It happens as soon as its preconditions hold.
    Open,
    /// It has happened, and its cues are being played.
    Cueing,
    /// It has happened, or taken its fallback, and its cues are over.
    Done,
    /// It can no longer happen.
    Closed,
}
