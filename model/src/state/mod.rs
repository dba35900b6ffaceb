//! Everything that changes, as flat vectors of plain data. Forecasts rest on copying it.

/// Declares a struct whose `clone_from` reuses each field's storage, which the derived one does not.
macro_rules! reusing_clone {
    ($(#[$meta:meta])* $shown:vis struct $name:ident { $($(#[$doc:meta])* $open:vis $field:ident: $of_type:ty,)* }) => {
        $(#[$meta])*
        $shown struct $name { $($(#[$doc])* $open $field: $of_type,)* }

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

mod body;
mod dialogue;
mod groups;
mod knowledge;
mod mind;
mod orders;
mod plot;
mod route;
mod sightings;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::body::*;
pub use self::dialogue::*;
pub use self::groups::*;
pub use self::knowledge::*;
pub use self::mind::*;
pub use self::orders::*;
pub use self::plot::*;
pub use self::route::*;
pub use self::sightings::*;
use crate::{
    ActionId, CellId, CharacterId, DirectionId, EntityId, FactId, LineId, Matrix, MemoryId, OptionId, PointId,
    Presence, PropertyId, RoleId, RoomId, SignalId, Table, Ticks, Value, VariableId, Vector, ZoneId,
};

reusing_clone! {
    /// A drama at one moment.
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct State {
        pub now: Ticks,
        /// How many verbs that take no time have been done since the clock last moved. Each has luck of its own.
        pub instants: u32,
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
        /// The words that variables hold and the story has not written out. There is at most one for each variable.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub texts: Vec<String>,
        pub signals: Table<SignalId, SignalState>,
        pub beliefs: Matrix<CharacterId, FactId, Option<Belief>>,
        pub sightings: Sightings,
        pub last_actions: Matrix<CharacterId, ActionId, Option<LastAction>>,
        pub presences: Matrix<ZoneId, CharacterId, Presence>,
        pub bodies: Table<CharacterId, BodyState>,
        pub groups: Groups,
        /// Nobody is shouting while this is false, which spares listening for it.
        pub may_be_shouting: bool,
        pub minds: Table<CharacterId, Mind>,
        /// Each mind's running options, laid out as a tree: an option's branches follow it.
        pub frames: Matrix<CharacterId, OptionId, Frame>,
        pub memories: Matrix<CharacterId, MemoryId, Memory>,
        /// How often each line has been said, which selects its next wording.
        pub said: Table<LineId, u32>,
        /// Those under way and those set aside, the latest last.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub dialogues: Vec<Dialogue>,
        pub cast: Table<RoleId, Casting>,
        pub points: Table<PointId, PointState>,
        /// Those that are open or cueing, in order, so that a step need not look at the rest.
        pub in_play: Vec<PointId>,
        pub ending: Option<PointId>,
        /// The parts of the story that did more work than a tick allows, and are never run again. Nearly always empty.
        pub runaways: Vec<Workload>,
        pub uses: Table<DirectionId, Uses>,
        /// A direction keeps its slot until it is over, since its orders are known by the slot's index.
        pub under_way: Vec<Option<UnderWay>>,
        /// When the director last worked out what is hopeless, and a hash of what had changed for good by then.
        pub stock_taken: Option<(Ticks, u64)>,
        /// The ways to the open points that fall due first.
        pub ways: Vec<crate::Way>,
        pub headway: Table<CharacterId, crate::Headway>,
    }
}

impl State {
    #[inline]
    pub fn way_to(&self, point: PointId) -> Option<&crate::Way> {
        self.ways.iter().find(|way| way.point == point)
    }
}

/// Who, outside the story, is looking after a drama.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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

/// A part of a story whose work is counted, since nothing else bounds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Workload {
    /// The loop with this key, and those inside it.
    Loop(u64),
    /// The steps of this operator, and of all that it calls.
    Operator(OptionId),
    /// Trying candidates for the pick with this key.
    Pick(u64),
    /// Trying candidates for the roles of the plot point with this key.
    Casting(u64),
    /// Trying candidates for this secret role.
    SecretRole(RoleId),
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

/// Whether a number in a save could have been counted up to in play, and so is far from overflowing.
pub fn is_a_count(count: usize) -> bool {
    count < 1 << 30
}
