//! Saving a drama, and loading it again.
//!
//! A save holds the drama twice. The exact part is its raw state, which means something only to the same story under
//! the same version. The named part holds what a writer would recognise, and loads after either has changed. Who has
//! seen whom grows with the square of the cast, so the two share one packed table of it.

mod adapt;
mod doors;
mod exact;
mod format_one;
mod named;
mod old_doors;
mod option_names;
mod packing;
mod sightings;
mod unloadable;

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{Phrase, Story, stream_key};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::simulation::Simulation;
use adapt::Details;
use named::Named;
use packing::{Packed, Part};
use unloadable::Unloadable;

/// The version of the save format, which changes apart from the story language's.
const FORMAT: u64 = 2;
/// What a save starts with, before its format's number.
const MARK: &str = "callboard save ";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What follows the first line.
#[derive(Serialize, Deserialize)]
struct Contents {
    title: String,
    /// The version that wrote it, and a hash of the story's files.
    version: String,
    fingerprint: u64,
    /// The tag of the translation that was being played, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    language: Option<String>,
    named: Part,
    exact: Option<Part>,
    /// The present's, and then those of each copy of the state that the director is working on.
    #[serde(default)]
    sightings: Vec<Packed>,
}

/// Why a save that has the right checksum cannot be one that Callboard wrote: the part of it that makes no sense.
#[derive(Debug)]
struct Forgery(&'static str);

impl From<Forgery> for Unloadable {
    fn from(Forgery(part): Forgery) -> Self {
        Self::Altered { part }
    }
}

fn ensure(is_sound: bool, part: &'static str) -> Result<(), Forgery> {
    is_sound.then_some(()).ok_or(Forgery(part))
}

/// The drama as it is now, as text.
pub fn write(simulation: &Simulation) -> String {
    let story = &simulation.story.0;
    let (exact, sightings) = exact::write(simulation);
    let contents = Contents {
        title: story.title.clone(),
        version: VERSION.into(),
        fingerprint: story.fingerprint,
        language: story.translation.tag.clone(),
        named: Part::of(&Named::of(simulation), packing::unpacked_limit(story)),
        exact,
        sightings,
    };
    let body = serde_json::to_string(&contents).expect("a save holds only text, numbers and lists");
    format!("{MARK}{FORMAT} {:016x}\n{body}\n", stream_key(&body))
}

/// Takes up a save, and gives what had to be adapted. If it cannot, nothing has changed.
pub fn restore(simulation: &mut Simulation, save: &str) -> Result<Vec<String>, Error> {
    take_up(simulation, save).map_err(|why| Error::Save(simulation.story.word(why.phrase())))
}

fn take_up(simulation: &mut Simulation, save: &str) -> Result<Vec<String>, Unloadable> {
    let (format, contents) = open(save)?;
    let story = simulation.story.0.clone();
    let is_unchanged = format == FORMAT && contents.version == VERSION && contents.fingerprint == story.fingerprint;
    if let Some(exact) = contents.exact.as_ref().filter(|_| is_unchanged) {
        let bookmark = exact::read(&story, exact, &contents.sightings)?;
        if bookmark.performance.state().attendance == simulation.attendance() {
            simulation.resume(bookmark);
            return Ok(Vec::new());
        }
    }
    let limit = packing::unpacked_limit(&story);
    let named: Named = contents.named.read(limit)?;
    if contents.title != story.title && !named.is_mostly_in(&story) {
        return Err(Unloadable::OfAnotherStory { title: contents.title });
    }
    ensure(exact::is_a_possible_time(named.now), "clock")?;
    let details = if format == 1 {
        // What was under way is a bonus. What it names loads without them.
        Details::FormatOne(contents.exact.as_ref().and_then(|exact| exact.read(limit).ok()))
    } else {
        let packed = contents.sightings.first().ok_or(Forgery("sightings"))?;
        let shape = sightings::Shape { cast: named.cast_size, entities: named.order.len() };
        Details::Sightings(sightings::unpack(packed, shape, None, limit)?)
    };
    let why = match contents.exact {
        _ if contents.language != story.translation.tag => Phrase::LoadOtherLanguage,
        _ if !is_unchanged => Phrase::LoadChanged,
        Some(_) => Phrase::LoadAttendedOtherwise,
        None => Phrase::LoadInexact,
    };
    let door_ids = new_door_ids(&contents, &named, &story);
    let doubt = door_ids.is_none().then_some(Phrase::LoadDoorsByOrder);
    let changes = adapt::resume(simulation, named, &details, door_ids.unwrap_or_default());
    Ok([why].into_iter().chain(doubt).map(|phrase| story.word(phrase)).chain(changes).collect())
}

/// The id that each of a save's unnamed doors now has, for those whose id has changed. None if that cannot be told.
fn new_door_ids(contents: &Contents, named: &Named, story: &Story) -> Option<BTreeMap<String, String>> {
    if let Some(saved) = &named.unnamed_doors {
        return Some(doors::new_ids(saved, story, false));
    }
    let saved_ids: BTreeSet<_> = named.entities.keys().map(String::as_str).collect();
    if contents.fingerprint == story.fingerprint || !saved_ids.iter().any(|id| id.starts_with(doors::UNNAMED)) {
        return Some(BTreeMap::new());
    }
    Some(doors::new_ids(&old_doors::sites(contents.exact.as_ref()?.as_written(), &saved_ids, story)?, story, true))
}

/// A save's format and contents.
fn open(save: &str) -> Result<(u64, Contents), Unloadable> {
    let damaged = || Unloadable::Damaged;
    let Some(after_mark) = save.trim_start_matches('\u{feff}').strip_prefix(MARK) else {
        return Err(if is_wrapped(save) { Unloadable::SavedGame } else { Unloadable::NotASave });
    };
    let (heading, body) = after_mark.split_once('\n').ok_or_else(damaged)?;
    let (format, checksum) = heading.trim().split_once(' ').ok_or_else(damaged)?;
    let format = format.parse::<u64>().map_err(|_| damaged())?;
    if format > FORMAT {
        return Err(Unloadable::Newer);
    }
    if u64::from_str_radix(checksum, 16) != Ok(stream_key(body.trim())) {
        return Err(damaged());
    }
    Ok((format, serde_json::from_str(body).map_err(|_| damaged())?))
}

/// Whether some text is JSON with a save in its `drama` field.
fn is_wrapped(text: &str) -> bool {
    let json: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
    json["drama"].as_str().is_some_and(|save| save.starts_with(MARK))
}
