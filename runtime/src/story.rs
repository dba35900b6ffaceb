//! Loading and checking a story.

use std::sync::Arc;

use callboard_compiler::{Diagnostic, Library, Source, compile};
use serde::Serialize;

use crate::StoryError;

/// A compiled story. It is cheap to clone, and any number of dramas can share it.
#[derive(Clone, Debug)]
pub struct Story(pub(crate) Arc<callboard_model::Story>);

impl Story {
    #[doc(hidden)]
    pub fn compile(source: &Source, library: &dyn Library) -> Result<Self, StoryError> {
        let compiled = compile(source, library);
        compiled.story.map(|story| Self(Arc::new(story))).ok_or(StoryError { diagnostics: compiled.diagnostics })
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The ids of the characters that players control.
    pub fn players(&self) -> Vec<String> {
        self.0.players.iter().map(|player| self.0.id_of(player.entity())).collect()
    }

    /// What a character, room, door or thing is called in a sentence.
    pub fn name_of(&self, id: &str) -> Option<&str> {
        Some(&self.0.entities[self.0.entity_called(id)?].name)
    }
}

/// What checking a story or a world found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether it has no errors.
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
}

/// One of a story's endings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// Its plot point.
    pub id: String,
    /// `yes`, `no` or `unknown`.
    pub reachable: &'static str,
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
        });
        let endings = compiled.story.as_ref().filter(|_| !compiled.is_world).map(|story| {
            let endings = story.plot.iter().filter(|point| point.ending);
            endings.map(|point| Ending { id: point.id.clone(), reachable: "unknown" }).collect()
        });
        Self { ok: compiled.story.is_some(), diagnostics: compiled.diagnostics, world, endings }
    }
}
