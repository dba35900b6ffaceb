//! The exact part of a save. The engine indexes by what is in its state without looking, so all of that is checked here
//! before any of it is played.

mod ids;
mod minds;
mod state;

use callboard_model::{Id, SightingMatrix, State, Story, Ticks};

use super::option_names::OptionNames;
use super::packing::{self, Packed, Part};
use super::sightings::{self, Shape};
use super::{Forgery, ensure};
use crate::simulation::{Bookmark, Simulation};

/// The bookmark without its sightings, and those of each of its states.
///
/// A bookmark that would be refused is left out, so that the save still loads by its names. A script can bring that
/// about by giving an order an argument that is not finite, which JSON cannot hold.
pub fn write(simulation: &Simulation) -> (Option<Part>, Vec<Packed>) {
    let (story, mut bookmark) = (&*simulation.story.0, simulation.bookmark());
    let take = |state: &mut State| std::mem::take(&mut state.sightings).into();
    let tables: Vec<SightingMatrix> = bookmark.performance.states_mut().map(take).collect();
    let pack = |index: usize| sightings::pack(&tables[index], shape(story), tables[..index].first());
    let part = check(story, &mut bookmark).is_ok().then(|| Part::of(&bookmark, packing::unpacked_limit(story)));
    (part, (0..tables.len()).map(pack).collect())
}

pub fn read(story: &Story, part: &Part, packed: &[Packed]) -> Result<Bookmark, Forgery> {
    let limit = packing::unpacked_limit(story);
    let mut bookmark: Bookmark = part.read(limit)?;
    check(story, &mut bookmark)?;
    let mut packed = packed.iter();
    let mut present: Option<SightingMatrix> = None;
    for state in bookmark.performance.states_mut() {
        let packed = packed.next().ok_or(Forgery("sightings"))?;
        let table = sightings::unpack(packed, shape(story), present.as_ref(), limit)?;
        let rooms = table.values().iter().filter_map(|sighting| sighting.room);
        ensure(rooms.max().is_none_or(|room| room.index() < story.map.areas.len()), "sightings")?;
        present.get_or_insert_with(|| table.clone());
        state.sightings = table.into();
    }
    Ok(bookmark)
}

/// Checks all but the sightings.
fn check(story: &Story, bookmark: &mut Bookmark) -> Result<(), Forgery> {
    // Every other check indexes by the ids.
    ids::check(story, &*bookmark)?;
    let Bookmark { performance, agendas, owed } = bookmark;
    ensure(owed.0.abs() < 1.0, "clock")?;
    ensure(agendas.iter().all(|agenda| agenda.is_sound(story)), "commands")?;
    ensure(performance.is_sound(story), "director")?;
    let names = OptionNames::of(story);
    performance.states_mut().try_for_each(|state| state::check(story, &names, state))
}

/// Whether the clock is far from where it stops, which is after thirteen years.
pub fn is_a_possible_time(now: Ticks) -> bool {
    now.0 < u32::MAX / 2
}

fn shape(story: &Story) -> Shape {
    Shape { cast: story.characters.len(), entities: story.entities.len() }
}
