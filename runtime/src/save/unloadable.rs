//! Why a save cannot be loaded.

use callboard_model::Phrase;

pub enum Unloadable {
    NotASave,
    /// It is a saved game from `play`, which has a save inside it.
    SavedGame,
    Damaged,
    Newer,
    OfAnotherStory {
        title: String,
    },
    /// Its checksum is right, but this part of it makes no sense.
    Altered {
        part: &'static str,
    },
}

impl Unloadable {
    pub fn phrase(&self) -> Phrase<'_> {
        match self {
            Self::NotASave => Phrase::LoadNotASave,
            Self::SavedGame => Phrase::LoadSavedGame,
            Self::Damaged => Phrase::LoadDamaged,
            Self::Newer => Phrase::LoadNewer,
            Self::OfAnotherStory { title } => Phrase::LoadOtherStory { title },
            Self::Altered { part } => Phrase::LoadForged { part },
        }
    }
}
