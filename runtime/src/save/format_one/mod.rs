//! What can be recovered from a save of format 1 besides its named part.
//!
//! What was under way is only in its exact part, as indexes into tables that have since changed. These are the fields
//! of that part which are still read.

mod activity;
mod cues;
mod numbering;

use callboard_model::{Bindings, PointStatus, Ticks, Vector};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// One more than an index into one of the story's tables as they were.
type OldId = usize;

#[derive(Deserialize)]
pub struct OldExact {
    performance: OldPerformance,
    agendas: Vec<OldAgenda>,
}

#[derive(Deserialize)]
struct OldPerformance {
    state: OldState,
}

#[derive(Deserialize)]
struct OldState {
    places: Vec<OldPlace>,
    beliefs: OldMatrix<IgnoredAny>,
    bodies: Vec<OldBody>,
    minds: Vec<OldMind>,
    frames: OldMatrix<OldFrame>,
    said: Vec<IgnoredAny>,
    points: Vec<OldPoint>,
    uses: Vec<OldUses>,
    under_way: Vec<Option<OldDirection>>,
}

#[derive(Deserialize)]
struct OldMatrix<T> {
    columns: usize,
    values: Vec<T>,
}

#[derive(Deserialize)]
struct OldPlace {
    position: Vector,
}

#[derive(Deserialize)]
struct OldBody {
    facing: Vector,
    lure: Option<OldLure>,
}

#[derive(Deserialize)]
struct OldLure {
    toward: OldId,
    since: Ticks,
}

#[derive(Deserialize)]
struct OldMind {
    life: Option<OldId>,
    order: Option<OldOrder>,
    is_released: bool,
    queue: Vec<Option<OldOrder>>,
    draws: u32,
}

#[derive(Deserialize)]
struct OldOrder {
    operator: OldId,
    bindings: Bindings,
    urgent: bool,
    giver: OldGiver,
    given: Ticks,
}

#[derive(Deserialize, PartialEq)]
enum OldGiver {
    World,
    Cue(OldId),
    /// Its place among the directions under way.
    Direction(usize),
    Player,
    Host,
}

#[derive(Deserialize)]
struct OldFrame {
    option: Option<OldId>,
    bindings: Bindings,
    started: Ticks,
    expires: Ticks,
    cursor: u32,
}

#[derive(Deserialize)]
struct OldPoint {
    status: PointStatus,
    opened: Option<Ticks>,
    reached: Option<Ticks>,
}

#[derive(Deserialize, PartialEq)]
struct OldUses {
    count: u32,
    last: Option<Ticks>,
}

#[derive(Deserialize)]
struct OldDirection {
    direction: OldId,
    point: OldId,
    precondition: usize,
    bindings: Bindings,
    given: Ticks,
    gave_orders: bool,
    is_over: bool,
}

#[derive(Deserialize)]
struct OldAgenda {
    intents: Vec<OldIntent>,
    rest: Vec<OldToken>,
    discourse: OldDiscourse,
}

#[derive(Deserialize)]
struct OldIntent {
    verb: OldId,
    bindings: Bindings,
}

#[derive(Deserialize)]
struct OldToken {
    typed: String,
}

#[derive(Deserialize)]
struct OldDiscourse {
    named: Vec<(OldId, u32)>,
}

impl OldMind {
    fn orders(&self) -> impl Iterator<Item = &OldOrder> {
        self.order.iter().chain(self.queue.iter().flatten())
    }
}

impl<T> OldMatrix<T> {
    fn row(&self, index: usize) -> &[T] {
        self.values.chunks(self.columns.max(1)).nth(index).unwrap_or_default()
    }
}
