//! Loading a story.

use std::sync::{Arc, OnceLock};

use callboard_compiler::{DiskFiles, Extras, Library, Source, compile_with};
use callboard_director::Groundwork;
use callboard_model::{CharacterId, EntityId, Mode, Noun, Origin, Part, Phrase, PropertyId, Tuning, VariableId};
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::{Error, StoryError};

/// A compiled story. It is cheap to clone, and any number of dramas can share it.
#[derive(Clone, Debug)]
pub struct Story(pub(crate) Arc<callboard_model::Story>, pub(crate) Arc<OnceLock<Arc<Groundwork>>>);

/// A button on the operator's station.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Control {
    /// Its id.
    pub id: String,
    /// What it says.
    pub label: String,
    /// The heading that it stands under. May be empty.
    pub group: String,
    /// A short way to ask for it.
    pub key: Option<String>,
    /// More that a search should find it by: its own `words`, and the wordings of any line that has its id.
    pub words: Vec<String>,
    /// What it does cannot be undone, so a station should ask first.
    pub confirm: bool,
}

impl Story {
    pub(crate) fn new(compiled: callboard_model::Story) -> Self {
        Self(Arc::new(compiled), Arc::default())
    }

    /// What the director works out about it, which the first of its dramas does for all.
    pub(crate) fn groundwork(&self) -> Arc<Groundwork> {
        self.1.get_or_init(|| Arc::new(Groundwork::of(&self.0))).clone()
    }

    #[doc(hidden)]
    pub fn compile(source: &Source, library: &dyn Library) -> Result<Self, StoryError> {
        Self::compile_in_language(source, library, None)
    }

    /// The same, in a language if one is given.
    #[doc(hidden)]
    pub fn compile_in_language(
        source: &Source,
        library: &dyn Library,
        language: Option<&str>,
    ) -> Result<Self, StoryError> {
        let compiled = compile_with(&DiskFiles, source, library, Extras { language, ..Extras::default() });
        compiled.story.map(Self::new).ok_or(StoryError { diagnostics: compiled.diagnostics })
    }

    /// A gettext template of a story's words.
    #[doc(hidden)]
    pub fn template(source: &Source, library: &dyn Library) -> Result<String, StoryError> {
        callboard_compiler::template(source, library).map_err(|diagnostics| StoryError { diagnostics })
    }

    /// The tables that the compiler made.
    #[doc(hidden)]
    pub fn compiled(&self) -> &callboard_model::Story {
        &self.0
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The tag of the language that it has been translated into, such as `fr` or `pt-BR`. None if it is as it was written.
    pub fn language(&self) -> Option<&str> {
        self.0.translation.tag.as_deref()
    }

    /// A hash of the text of all its files.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.0.fingerprint)
    }

    /// The numbers that it sets for a director.
    #[doc(hidden)]
    pub fn tuning(&self, director: Mode) -> Tuning {
        self.0.tuning(director)
    }

    /// The ids of the characters that players control.
    pub fn players(&self) -> Vec<String> {
        self.0.players.iter().map(|player| self.0.id_of(player.entity())).collect()
    }

    /// What a character, room, door or thing is called in a sentence.
    pub fn name_of(&self, id: &str) -> Option<&str> {
        Some(&self.0.entities[self.0.entity_called(id)?].name)
    }

    /// What an operator can do, in the order written.
    pub fn controls(&self) -> Vec<Control> {
        let control = |control: &callboard_model::Control| {
            let callboard_model::Control { id, label, group, key, mut words, confirm, .. } = control.clone();
            let wordings = self.0.lines.iter().filter(|line| line.id == id).flat_map(|line| &line.wordings);
            let shown = wordings.filter_map(|wording| self.0.template(self.0.translation.shown(wording.text)));
            words.extend(shown.flat_map(|template| &template.parts).filter_map(written_out));
            Control { id, label, group, key, words, confirm }
        };
        self.0.controls.iter().map(control).collect()
    }

    #[doc(hidden)]
    pub fn name_or_id<'a>(&'a self, id: &'a str) -> &'a str {
        self.name_of(id).unwrap_or(id)
    }

    /// A phrase, in this story's words.
    #[doc(hidden)]
    pub fn word(&self, phrase: Phrase<'_>) -> String {
        self.0.word(phrase)
    }

    /// Something with this id, for a phrase.
    #[doc(hidden)]
    pub fn noun<'a>(&'a self, id: &'a str) -> Noun<'a> {
        self.0.noun_called(id)
    }

    pub(crate) fn entity(&self, id: &str) -> Result<EntityId, Error> {
        self.0.entity_called(id).ok_or_else(|| Error::unknown("character, room, door or thing", id))
    }

    pub(crate) fn character(&self, id: &str) -> Result<CharacterId, Error> {
        let character = self.0.entity_called(id).and_then(|entity| self.0.as_character(entity));
        character.ok_or_else(|| Error::unknown("character", id))
    }

    pub(crate) fn variable(&self, name: &str) -> Result<VariableId, Error> {
        // Yarn writes a `$` before each variable.
        let id = name.strip_prefix('$').unwrap_or(name);
        self.0
            .variables
            .find(|variable| variable.id == id && !variable.is_hidden())
            .ok_or_else(|| Error::unknown("variable", name))
    }

    /// An entity, and one of the properties that its kind has.
    pub(crate) fn property(&self, of: &str, name: &str) -> Result<(EntityId, PropertyId), Error> {
        let owner = self.entity(of)?;
        let property = self.0.property_of(owner, name);
        Ok((owner, property.ok_or_else(|| Error::Invalid(format!("`{of}` has no property `{name}`")))?))
    }

    /// The first player, or the one whose character has this id.
    #[doc(hidden)]
    pub fn player(&self, id: Option<&str>) -> Result<CharacterId, Error> {
        let mut players = self.0.players.iter().copied();
        match id {
            None => players.next().ok_or_else(|| Error::Invalid("this story has no player".into())),
            Some(id) => {
                players.find(|who| self.0.entities[who.entity()].id == id).ok_or_else(|| Error::unknown("player", id))
            }
        }
    }
}

fn written_out(part: &Part) -> Option<String> {
    if let Part::Words(words) = part { Some(words.clone()) } else { None }
}

/// Where something is written, as `file:line`.
pub fn source(origin: &Origin) -> String {
    format!("{}:{}", origin.file, origin.line)
}
