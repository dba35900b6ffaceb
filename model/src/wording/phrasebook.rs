//! A story's words for each phrase.

use super::{Cases, Joining, PluralRule};
use crate::PronounCase;

/// The words for every phrase, and the rules of the language that they are in.
#[derive(Clone, Debug, Default)]
pub struct Phrasebook {
    /// In the order of [`PhraseSpec::ALL`](super::PhraseSpec::ALL).
    pub(super) phrases: Vec<PhraseForms>,
    pub joining: Joining,
    pub plurals: PluralRule,
}

/// One phrase's words, for each grammatical number. Its first list or count chooses, or else its first name.
#[derive(Clone, Debug, Default)]
pub struct PhraseForms {
    pub one: Vec<PhrasePart>,
    pub many: Vec<PhrasePart>,
    /// A translation, which is used in place of those: one text, or one for each of its language's plural forms.
    pub translated: Vec<Vec<PhrasePart>>,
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
    /// In a translation, a name or a list in another form.
    InForm {
        index: usize,
        form: String,
        has_capital: bool,
    },
    /// In a translation, the words that agree with a name, a list or a count.
    Agreeing {
        index: usize,
        cases: Cases<Vec<PhrasePart>>,
    },
}

impl Phrasebook {
    /// The same phrases in the story's own language.
    pub fn untranslated(&self) -> Self {
        let original = |forms: &PhraseForms| PhraseForms {
            one: forms.one.clone(),
            many: forms.many.clone(),
            translated: Vec::new(),
        };
        self.phrases.iter().map(original).collect()
    }
}

impl FromIterator<PhraseForms> for Phrasebook {
    fn from_iter<Forms: IntoIterator<Item = PhraseForms>>(forms: Forms) -> Self {
        Self { phrases: forms.into_iter().collect(), ..Self::default() }
    }
}
