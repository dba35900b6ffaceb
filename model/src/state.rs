//! Everything that changes, as flat vectors of plain data. Forecasts rest on copying it.

use serde::{Deserialize, Serialize};

use crate::*;

/// Declares a struct whose `clone_from` reuses each field's storage, which the derived one does not.
macro_rules! reusing_clone {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $of_type:ty,)* }) => {
        $(#[$meta])*
        pub struct $name { $($(#[$doc])* pub $field: $of_type,)* }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

reusing_clone! {
    /// A drama at one moment.
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct State {
        pub now: Ticks,
        /// Every random stream derives from this, so changing it reseeds them all.
        pub seed: u64,
        pub attendance: Attendance,
        pub places: Table<EntityId, Place>,
        pub values: Matrix<EntityId, PropertyId, Value>,
        /// Who has reserved each entity.
        pub reserved: Table<EntityId, Option<CharacterId>>,
        /// Identifies which cells are shut by locked doors and solid things.
        pub obstacles: u64,
        pub variables: Table<VariableId, Value>,
        pub signals: Table<SignalId, SignalState>,
        pub beliefs: Matrix<CharacterId, FactId, Option<Belief>>,
        pub sightings: Matrix<CharacterId, EntityId, Sighting>,
        pub deeds: Matrix<CharacterId, ActionId, Option<Deed>>,
        pub presences: Matrix<ZoneId, CharacterId, Presence>,
        pub bodies: Table<CharacterId, BodyState>,
        pub minds: Table<CharacterId, Mind>,
        /// Each mind's running options, laid out as a tree: an option's branches follow it.
        pub frames: Matrix<CharacterId, OptionId, Frame>,
        pub memories: Matrix<CharacterId, MemoryId, Memory>,
        /// How often each line has been said, which selects its next wording.
        pub said: Table<LineId, u32>,
        pub cast: Table<RoleId, Casting>,
        pub points: Table<PointId, PointState>,
        /// Those that are open or cueing, in order, so that a step need not look at the rest.
        pub in_play: Vec<PointId>,
        pub ending: Option<PointId>,
        pub uses: Table<DirectionId, Uses>,
        /// While these are full, the director gives no more.
        pub under_way: [Option<UnderWay>; UNDER_WAY_LIMIT],
    }
}

pub const UNDER_WAY_LIMIT: usize = 12;
/// How many orders can wait for one character. One more fails at once, unless it is urgent.
pub const QUEUE_LIMIT: usize = 4;
/// How many cells of a route a body keeps. It asks for more as it goes.
pub const ROUTE_LIMIT: usize = 12;

/// Who, outside the story, is looking after a drama.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Attendance {
    /// A program, which moves the characters that the story marks as `hosted`.
    #[default]
    Host,
    /// A person at the keyboard. Hosted characters are simulated.
    Person,
    /// Nobody. Hosted characters are simulated, and the story may do its operator's work itself.
    Nobody,
}

/// Where an entity is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// None while it is offstage.
    pub cell: Option<CellId>,
    pub position: Vector,
    /// Its position as this step began.
    pub previous: Vector,
    /// In a doorway or a wall, the room that it came from.
    pub room: Option<RoomId>,
    /// What carries it.
    pub holder: Option<EntityId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SignalState {
    /// Raised since this step began. It takes effect in the next, so that everyone sees it exactly once.
    pub pending: bool,
    pub last: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    pub source: Option<EntityId>,
    pub since: Ticks,
}

/// What one character knows of where an entity is, which may be out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub when: Option<Ticks>,
    pub room: Option<RoomId>,
    /// Seconds spent watching or hearing it.
    pub familiarity: u16,
    /// It was in sight at the last look.
    pub in_sight: bool,
}

/// The last time that a character finished an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub when: Ticks,
    pub target: Option<EntityId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    /// A level unit vector.
    pub facing: Vector,
    pub route: Route,
    pub progress: Progress,
    /// The goal that it last found no way to.
    pub unreached: Option<CellId>,
    /// Where the climb or leap that it is making will land.
    pub bound_for: Option<CellId>,
    /// How long other people have been holding it up.
    pub hindered: Ticks,
    /// It is giving way to the pressures of its group.
    pub is_shifting: bool,
    pub gaze: Option<Gaze>,
    /// The first member of its conversation group, and the one after itself. Members are linked in the cast's order.
    pub group: Option<CharacterId>,
    pub next_in_group: Option<CharacterId>,
    pub speech: Option<Speech>,
    pub delivery: Delivery,
    /// What last caught its attention.
    pub lure: Option<Lure>,
    /// When something last did.
    pub nudged: Option<Ticks>,
}

/// How a body is getting on with the walk that its mind asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    Still,
    Walking,
    Arrived,
    Blocked,
}

/// The next few cells toward a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub goal: Option<CellId>,
    /// The obstacles that it was planned among.
    pub obstacles: u64,
    pub steps: [Option<Step>; ROUTE_LIMIT],
    /// The index of the step being made for.
    pub next: usize,
}

/// A cell of a route, with how it is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub cell: CellId,
    pub gait: Gait,
}

/// A way of getting from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// On the level, or up or down a step.
    Walk,
    /// Up or down more than a step.
    Climb,
    /// Across a gap.
    Leap,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gaze {
    pub at: EntityId,
    pub since: Ticks,
    /// It is the character's own idea, rather than the group's.
    pub is_own: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub line: LineId,
    /// The index of its wording.
    pub wording: usize,
    pub to: Option<EntityId>,
    pub about: Option<EntityId>,
    /// Whose mind called for it: the speaker's, or that of a conversation's leader.
    pub prompter: CharacterId,
    /// A line of a higher priority cuts it.
    pub priority: i16,
    pub ends: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lure {
    pub toward: EntityId,
    pub since: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    /// What it does without orders.
    pub life: Option<OptionId>,
    /// The order that it is carrying out, in place of its own life.
    pub order: Option<Order>,
    /// It has been let off that order, and stops at the next natural break.
    pub is_released: bool,
    /// Orders that wait their turn, from the front.
    pub queue: [Option<Order>; QUEUE_LIMIT],
    /// The choice that an order interrupted, to be taken up again.
    pub resume: Option<(usize, Bindings)>,
    /// `resume` holds a choice that it has been tipped toward, for the next natural break.
    pub is_tipped: bool,
    /// It thinks in this step, without waiting for its heartbeat.
    pub awake: bool,
    /// How many times it has drawn on its random stream.
    pub draws: u32,
}

/// An operator put before a character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub operator: OptionId,
    pub bindings: Bindings,
    pub urgent: bool,
    pub giver: Giver,
    pub given: Ticks,
}

/// Where an order came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Giver {
    /// A rule, an action or another character.
    #[default]
    World,
    Cue(PointId),
    /// The direction in this slot of [`State::under_way`].
    Direction(usize),
    /// The player whose character it is.
    Player,
    /// The program or person who runs the drama.
    Host,
}

/// One running option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// None if the frame is vacant.
    pub option: Option<OptionId>,
    pub bindings: Bindings,
    pub started: Ticks,
    /// When an option that `lasts` is done.
    pub expires: Ticks,
    /// Its body has begun, and not yet ended.
    pub begun: bool,
    /// The host could not carry out its line or its action.
    pub is_refused: bool,
    /// When its body last began, so that one which repeats begins at most once a step.
    pub round: Option<Ticks>,
    /// When a timed leaf ends.
    pub due: Ticks,
    /// A reasoner's current branch, or a conversation's turn.
    pub cursor: usize,
    /// The force of a reasoner's current branch, when last scored.
    pub force: f64,
    pub priority: i16,
    /// The place in a room that a walk is heading for.
    pub spot: Option<CellId>,
}

/// What a character remembers about an option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub ended: Option<Ticks>,
    /// It ended in failure, so is not tried again at once.
    pub failed: bool,
    /// Drawn at each start, from 0 to 1: where this run's random times fall in their ranges.
    pub luck: f32,
    /// A cycle's next branch.
    pub next: u32,
    /// Added to its weight, as a share of it. A stand-in has its player's leanings.
    pub leaning: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    pub holder: Option<EntityId>,
    /// Whom the director is working toward, until what happens decides.
    pub pencilled: Option<EntityId>,
    /// A plot point has used it, so it cannot be recast.
    pub shown: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PointState {
    pub status: PointStatus,
    pub opened: Option<Ticks>,
    pub reached: Option<Ticks>,
    pub violated: bool,
    pub course: Course,
    /// A director that escalates tries nothing stronger until then.
    pub held_until: Ticks,
    /// How many times the director has turned to a stronger direction for it.
    pub escalations: usize,
    /// The summed intrusiveness of the directions given for it.
    pub intrusiveness: f64,
    /// Its risk in the latest forecast.
    pub risk: Option<f64>,
    /// It can never happen, so the director spends nothing on it.
    pub is_lost: bool,
    /// The story only allows it, but the director has turned to it for want of a sought ending.
    pub is_adopted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Uses {
    pub count: u32,
    pub last: Option<Ticks>,
}

/// A direction that has been given and is not yet over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnderWay {
    pub direction: DirectionId,
    pub point: PointId,
    /// The index of the precondition that it is for.
    pub precondition: usize,
    pub bindings: Bindings,
    pub given: Ticks,
    /// It gave orders, and so lasts until they end.
    pub gave_orders: bool,
    /// It has been undone, and only waits for its orders to be released.
    pub is_over: bool,
}
