//! A story's words for each phrase.

use crate::PronounCase;

/// The words for every phrase, in the order of [`PhraseSpec::ALL`](super::PhraseSpec::ALL).
#[derive(Clone, Debug, Default)]
pub struct Phrasebook(Vec<PhraseForms>);

/// One phrase's words, for each grammatical number. Its first list or count chooses, or else its first name.
#[derive(Clone, Debug, Default)]
pub struct PhraseForms {
    pub one: Vec<PhrasePart>,
    pub many: Vec<PhrasePart>,
}

#[derive(Clone, Debug)]
pub enum PhrasePart {
    Words(String),
    /// The phrase's placeholder with this index or, if it is a name, one of its pronouns.
    Placeholder {
        index: usize,
        pronoun: Option<PronounCase>,
        has_capital: bool,
    },
}

impl FromIterator<PhraseForms> for Phrasebook {
    fn from_iter<Forms: IntoIterator<Item = PhraseForms>>(forms: Forms) -> Self {
        Self(forms.into_iter().collect())
    }
}

impl Phrasebook {
    /// The words of the phrase that has this place among them all.
    pub(super) fn forms(&self, place: usize) -> Option<&PhraseForms> {
        self.0.get(place)
    }
}
