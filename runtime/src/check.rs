//! Checking a story or a world.

use callboard_compiler::{Diagnostic, Library, Source, compile};
use callboard_director::{Mode, impossible_points};
use callboard_engine::{Workspace, opening_state};
use callboard_model::{Aim, Attendance, PlotPoint};
use serde::Serialize;

/// What checking a story or a world found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether it has no errors, and no sought ending that cannot be reached.
    pub ok: bool,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
    /// The size of its world, if it has no errors.
    pub world: Option<WorldSize>,
    /// A story's endings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endings: Option<Vec<Ending>>,
}

/// The size of a world.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorldSize {
    /// In cells.
    pub width: usize,
    /// In cells.
    pub height: usize,
    /// How many cells can be stood on.
    pub walkable: usize,
    /// How many rooms it has.
    pub rooms: usize,
    /// For a Tiled map, how many cells are not empty, summed over its layers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<usize>,
    /// For a Tiled map, how many objects it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<usize>,
}

/// One of a story's endings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// Its plot point.
    pub id: String,
    /// Whether the director seeks it.
    pub sought: bool,
    /// Whether it can be reached.
    pub reachable: Reachable,
    /// Why it cannot.
    pub reason: Option<String>,
    /// A run that reaches it.
    pub witness: Option<Witness>,
}

/// Whether an ending can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reachable {
    /// A run has reached it.
    Yes,
    /// No effect and no input could bring it about.
    No,
    /// Neither has been shown.
    Unknown,
}

/// The flags of a `callboard run` that reaches an ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// Its seed.
    pub seed: u64,
    /// Its test player.
    pub player: String,
    /// Its director.
    pub director: String,
}

impl Witness {
    #[doc(hidden)]
    pub fn new(seed: u64, player: &str, director: Mode) -> Self {
        Self { seed, player: player.into(), director: director.name().into() }
    }
}

impl Check {
    #[doc(hidden)]
    pub fn of(source: &Source, library: &dyn Library) -> Self {
        let compiled = compile(source, library);
        let world = compiled.story.as_ref().map(|story| &story.map).map(|map| WorldSize {
            width: map.width,
            height: map.height,
            walkable: map.walkable(),
            rooms: map.areas.len(),
            tiles: compiled.tiles,
            objects: compiled.objects,
        });
        let endings = compiled.story.as_ref().filter(|_| !compiled.is_world).map(endings);
        let is_lost = |ending: &Ending| ending.sought && ending.reachable == Reachable::No;
        let ok = compiled.story.is_some() && !endings.iter().flatten().any(is_lost);
        Self { ok, diagnostics: compiled.diagnostics, world, endings }
    }
}

/// Each ending, with the reason that it cannot be reached, if there is one whatever the seed.
fn endings(story: &callboard_model::Story) -> Vec<Ending> {
    let state = opening_state(story, 0, Attendance::Host, &mut Workspace::default());
    let verdicts = impossible_points(story, &state);
    let ending = |(point, reason): (&PlotPoint, &Option<String>)| Ending {
        id: point.id.clone(),
        sought: point.aim == Aim::Seek,
        reachable: if reason.is_some() { Reachable::No } else { Reachable::Unknown },
        reason: reason.clone(),
        witness: None,
    };
    story.plot.iter().zip(verdicts.iter()).filter(|(point, _)| point.ending).map(ending).collect()
}
