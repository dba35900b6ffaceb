//! The unit in which the director's looking ahead is budgeted.
//!
//! One unit is about what a character's second costs in a future. It is counted from the state alone, never from a
//! clock or a cache, so the same drama does the same work on any machine.

use callboard_engine::{Focus, World};
use callboard_model::{Sightings, State, Story};

/// What any step costs, besides its characters and its points.
const STEP: usize = 3;
/// How many entities are passed over for one unit, and how many open points are tested.
const ENTITIES_A_UNIT: usize = 64;
const POINTS_A_UNIT: usize = 4;
/// The timer considers a point for one unit, and one more for each so many others that it has to be weighed against.
const RIVALS_A_UNIT: usize = 100;
/// How many turns of a short loop make one unit.
const TURNS_A_UNIT: u64 = 10;
/// How many rules, options and directions a step may try within what it costs anyway: so many, and more for each character.
const USUAL_ROUTINE: (u64, u64) = (100, 25);
/// How many pairs of a character and an entity are copied for one unit.
const PAIRS_A_UNIT: usize = 400;

/// The work of the step that has just been played.
#[inline]
pub fn of_step(world: &World<'_>, is_directed: bool) -> u32 {
    let points = world.state.in_play.len();
    let directing = if is_directed { points * (1 + points / RIVALS_A_UNIT) } else { 0 };
    let characters = world.scene().in_focus().len();
    let plain = plain_step(world.story, world.state, characters) + directing;
    let routine = world.routine_work().saturating_sub(USUAL_ROUTINE.0 + USUAL_ROUTINE.1 * characters as u64);
    plain as u32 + ((world.metered_work() + routine) / TURNS_A_UNIT) as u32
}

/// What a step from this state is expected to cost.
pub fn of_usual_step(story: &Story, state: &State) -> u32 {
    plain_step(story, state, Focus::usual_size(story)) as u32
}

#[inline]
fn plain_step(story: &Story, state: &State, characters: usize) -> usize {
    STEP + characters + story.entities.len() / ENTITIES_A_UNIT + state.in_play.len() / POINTS_A_UNIT
}

/// The work of trying so many conditions or causes, in working out what could lead to what.
pub fn of_conditions(count: u32) -> u32 {
    count / 2
}

/// The work of so many conditions, with all that loops and routes have come to since the last step began.
pub fn of_looking_back(world: &World<'_>, conditions: u32) -> u32 {
    of_conditions(conditions) + (world.metered_work() / TURNS_A_UNIT) as u32
}

/// The work of copying a state, as each future begins by doing. A table of sightings that is too large to copy is
/// shared, and is charged as the largest that is copied.
pub fn of_copy(story: &Story) -> u32 {
    let pairs = story.characters.len() * story.entities.len();
    (STEP + pairs.min(Sightings::MOST_COPIED) / PAIRS_A_UNIT) as u32
}
