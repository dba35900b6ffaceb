//! Putting a phrase into words, by filling its placeholders.

use super::placeholder::Argument;
use super::{Noun, Phrase, PhrasePart, PhraseSpec, Phrasebook, capitalised};
use crate::PronounCase;

impl Phrasebook {
    /// A phrase in words. What fills its placeholders is never read for placeholders itself.
    pub fn word(&self, phrase: Phrase<'_>) -> String {
        let (place, arguments) = phrase.taken_apart();
        let Some(forms) = self.forms(place) else { return String::new() };
        let first_name = || arguments.iter().find_map(Argument::is_plural);
        let is_plural = arguments.iter().find_map(Argument::is_many).or_else(first_name).unwrap_or(false);
        let mut words = String::new();
        for part in if is_plural { &forms.many } else { &forms.one } {
            match *part {
                PhrasePart::Words(ref plain) => words.push_str(plain),
                PhrasePart::Placeholder { index, pronoun, has_capital } => {
                    let filling = self.fill(arguments[index], pronoun);
                    words.push_str(&if has_capital { capitalised(&filling) } else { filling });
                }
            }
        }
        words
    }

    /// The id and the words of each phrase whose id starts so, of those that have no placeholders.
    pub fn plain_words_of(&self, prefix: &str) -> impl Iterator<Item = (&'static str, String)> {
        let plain = |part: &PhrasePart| if let PhrasePart::Words(words) = part { words.clone() } else { String::new() };
        let specs = PhraseSpec::ALL.iter().enumerate();
        specs
            .filter(move |(_, spec)| spec.id.starts_with(prefix) && spec.placeholders.is_empty())
            .filter_map(move |(place, spec)| Some((spec.id, self.forms(place)?.one.iter().map(plain).collect())))
    }

    /// The items of a phrase that is a list with commas, in lower case.
    pub fn items(&self, phrase: Phrase<'_>) -> Vec<String> {
        self.word(phrase).split(',').map(|item| item.trim().to_lowercase()).filter(|item| !item.is_empty()).collect()
    }

    fn fill(&self, argument: Argument<'_>, pronoun: Option<PronounCase>) -> String {
        let names = |nouns: &[Noun<'_>]| nouns.iter().map(|noun| noun.name.to_owned()).collect::<Vec<_>>();
        match (argument, pronoun) {
            (Argument::Name(noun), Some(case)) => self.pronoun(noun.pronouns, case),
            (Argument::Name(noun), None) => noun.name.to_owned(),
            (Argument::Names(nouns), _) => self.all_of(&names(nouns)),
            (Argument::Choices(nouns), _) => self.one_of(&names(nouns)),
            (Argument::Words(words), _) => words.to_owned(),
            (Argument::Count(count), _) => count.to_string(),
            (Argument::Time(time), _) => time.to_string(),
        }
    }
}
