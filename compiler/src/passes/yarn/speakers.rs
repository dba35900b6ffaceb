//! The names by which a line of Yarn can be given to a character.

use std::collections::BTreeMap;

use callboard_model::{CharacterId, Phrasebook, Story};

use crate::note::Mention;

/// Each character by their id and by their name, with or without its article. The first to have a spelling keeps it.
pub struct Speakers(BTreeMap<String, (CharacterId, Mention)>);

impl Speakers {
    /// Speakers are written in the story's own language, so the phrases must be those from before any translation.
    pub fn of(story: &Story, original_phrases: &Phrasebook) -> Self {
        let mut speakers = BTreeMap::new();
        for who in story.characters.ids() {
            let entity = &story.entities[who.entity()];
            let spellings = [
                (&entity.original_name, Mention::SpeakerByName),
                (&original_phrases.bare(&entity.original_name), Mention::SpeakerByName),
                (&entity.id, Mention::Speaker),
            ];
            for (spelling, how) in spellings {
                speakers.entry(as_an_id(spelling)).or_insert((who, how));
            }
        }
        Self(speakers)
    }

    /// The character that a spelling from [`as_an_id`] means, and whether it is their name or their id.
    pub fn get(&self, spelling: &str) -> Option<(CharacterId, Mention)> {
        self.0.get(spelling).copied()
    }
}

/// A speaker's name in lower case, with underscores for spaces.
pub fn as_an_id(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}
