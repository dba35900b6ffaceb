//! Whether each ending can be reached, with each opening cast.

use std::collections::BTreeMap;
use std::convert::Infallible;

use callboard_director::Barriers;
use callboard_engine::{Workspace, opening_state};
use callboard_model::{Aim, Attendance, PointId, Seconds, Table};
use serde::Serialize;

use super::casts::{self, Cast};
use crate::{Recording, Story};

/// One of a story's endings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EndingReach {
    /// Its plot point.
    pub id: String,
    /// Whether the director seeks it.
    pub sought: bool,
    /// Whether it can be reached with any opening cast.
    pub reachable: Reachable,
    /// Why it cannot.
    pub reason: Option<String>,
    /// The answer for each opening cast, in the same order for every ending.
    pub casts: Vec<CastReach>,
}

/// Whether an ending can be reached with one opening cast.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CastReach {
    /// Who holds each secret role. It is empty if the story has none.
    pub cast: BTreeMap<String, String>,
    /// The first seeds that give this cast.
    pub seeds: Vec<u64>,
    /// Whether it can be reached.
    pub reachable: Reachable,
    /// Why it cannot.
    pub reason: Option<String>,
    /// Whether a play that reaches it was looked for, which only the command does.
    #[doc(hidden)]
    pub searched: bool,
    /// A play that reaches it.
    #[doc(hidden)]
    pub witness: Option<Witness>,
}

/// Whether an ending can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reachable {
    /// A recording replays to it. Only `callboard check` looks for one.
    Yes,
    /// No effect and no input could bring it about.
    No,
    /// Neither has been shown.
    Unknown,
}

/// A play that has been replayed, and that reached an ending.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// Its seed.
    pub seed: u64,
    /// Its director.
    pub director: String,
    /// Whether that gave any direction, without which the ending might not have come.
    pub was_directed: bool,
    /// How long it lasts.
    pub seconds: Seconds,
    /// The file that its recording has been written to, if it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The walkthrough that it follows, if it was not found by a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<String>,
    /// Its recording, which parses as a [`Recording`].
    #[serde(skip)]
    pub recording: String,
}

impl Witness {
    /// Replays a recording, which is a witness only if it comes to the ending.
    pub fn verified(story: &Story, ending: &str, recording: String) -> Option<Self> {
        let read: Recording = recording.parse().ok()?;
        let mut drama = read.drama(story);
        let Ok(()) = read.play(&mut drama, |_| Ok::<_, Infallible>(()));
        (drama.summary().ending? == ending).then(|| Self {
            seed: drama.seed(),
            director: drama.director().name().into(),
            was_directed: drama.summary().directions > 0,
            seconds: drama.now(),
            file: None,
            walk: None,
            recording,
        })
    }
}

/// Each ending, as `no` where that can be shown without playing, and otherwise as `unknown`.
pub fn of(story: &Story) -> Vec<EndingReach> {
    let (plot, casts) = (&story.0.plot, casts::of(story));
    let (barriers, mut state) =
        (Barriers::of(&story.0), opening_state(&story.0, 0, Attendance::Host, &mut Workspace::default()));
    let whoever_is_cast = barriers.impossible_points(&state);
    let obstacles = |(cast, _): &(Cast, _)| {
        cast.iter().for_each(|&(role, holder)| state.cast[role].holder = holder);
        barriers.impossible_points(&state)
    };
    let by_cast: Vec<_> = casts.found.iter().map(obstacles).collect();
    let verdict = |reason: &Option<String>| if reason.is_some() { Reachable::No } else { Reachable::Unknown };
    let ending = |id: PointId| {
        let with_cast = |((cast, seeds), obstacles): (&(Cast, Vec<u64>), &Table<PointId, _>)| CastReach {
            cast: named(story, cast),
            seeds: seeds.clone(),
            reachable: verdict(&obstacles[id]),
            reason: obstacles[id].clone(),
            searched: false,
            witness: None,
        };
        let each: Vec<_> = casts.found.iter().zip(&by_cast).map(with_cast).collect();
        let is_always_lost = casts.is_complete && each.iter().all(|with| with.reason.is_some());
        let reason = whoever_is_cast[id].clone().or_else(|| each.first().filter(|_| is_always_lost)?.reason.clone());
        let sought = plot[id].aim == Aim::Seek;
        EndingReach { id: plot[id].id.clone(), sought, reachable: verdict(&reason), reason, casts: each }
    };
    plot.ids().filter(|&id| plot[id].ending).map(ending).collect()
}

/// Whether no sought ending is ruled out, and every opening cast is left with one of them.
pub fn can_complete(endings: &[EndingReach]) -> bool {
    let sought: Vec<_> = endings.iter().filter(|ending| ending.sought).collect();
    let has_an_ending = |cast: usize| sought.iter().any(|ending| ending.casts[cast].reachable != Reachable::No);
    sought.iter().all(|ending| ending.reachable != Reachable::No && (0..ending.casts.len()).all(has_an_ending))
}

fn named(Story(story, ..): &Story, cast: &Cast) -> BTreeMap<String, String> {
    cast.iter().filter_map(|&(role, holder)| Some((story.roles[role].id.clone(), story.id_of(holder?)))).collect()
}
