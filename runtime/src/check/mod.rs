//! Checking a story or a world.

mod casts;
mod endings;
mod progress;

use callboard_compiler::{Coverage, Diagnostic, DiskFiles, Extras, Library, Source, compile_with};
use serde::Serialize;

use crate::Story;
pub use endings::{CastReach, EndingReach, Reachable, Witness};
pub use progress::{Goal, NextStep};

/// What checking a story or a world found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether it has no errors, no sought ending that cannot be reached, and no opening cast that rules them all out.
    pub ok: bool,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
    /// The size of its world, if it has no errors.
    pub world: Option<WorldSize>,
    /// A story's endings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endings: Option<Vec<EndingReach>>,
    /// How much of the story its translation covers, if one was checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translation: Option<Coverage>,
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

impl Check {
    #[doc(hidden)]
    pub fn of(source: &Source, library: &dyn Library) -> Self {
        Self::in_language(source, library, None)
    }

    #[doc(hidden)]
    pub fn in_language(source: &Source, library: &dyn Library, language: Option<&str>) -> Self {
        let extras = Extras { language, checks_translation: true, ..Extras::default() };
        let compiled = compile_with(&DiskFiles, source, library, extras);
        let world = compiled.story.as_ref().map(|story| &story.map).map(|map| WorldSize {
            width: map.width,
            height: map.height,
            walkable: map.walkable(),
            rooms: map.areas.len(),
            tiles: compiled.tiles,
            objects: compiled.objects,
        });
        let is_sound = compiled.story.is_some();
        let story = compiled.story.filter(|_| !compiled.is_world).map(Story::new);
        let endings = story.as_ref().map(endings::of);
        let ok = is_sound && endings.as_deref().is_none_or(endings::can_complete);
        Self { ok, diagnostics: compiled.diagnostics, world, endings, translation: compiled.coverage }
    }
}
