//! Putting a phrase into words, by filling its placeholders.

use super::placeholder::Argument;
use super::{Feature, Noun, Phrase, PhraseForms, PhrasePart, PhraseSpec, Phrasebook, capitalised};

impl Phrasebook {
    /// A phrase in words. What fills its placeholders is never read for placeholders itself.
    pub fn word(&self, phrase: Phrase<'_>) -> String {
        let (place, arguments) = phrase.taken_apart();
        let Some(forms) = self.phrases.get(place) else { return String::new() };
        let first_name = || arguments.iter().find_map(Argument::count_of_name);
        let count = arguments.iter().find_map(Argument::count).or_else(first_name).unwrap_or(1);
        let translated = forms.translated.get(self.plurals.form_of(count)).or(forms.translated.last());
        let mut words = String::new();
        self.write(translated.unwrap_or(if count == 1 { &forms.one } else { &forms.many }), &arguments, &mut words);
        words
    }

    fn write(&self, parts: &[PhrasePart], arguments: &[Argument<'_>], words: &mut String) {
        let push = |words: &mut String, filling: String, has_capital: bool| {
            self.joining.push(words, &if has_capital { capitalised(&filling) } else { filling });
        };
        for part in parts {
            match *part {
                PhrasePart::Words(ref plain) => words.push_str(plain),
                PhrasePart::Placeholder { index, pronoun, has_capital } => {
                    let filling = match (arguments[index], pronoun) {
                        (Argument::Name(noun), Some(case)) => self.pronoun(noun, case),
                        (argument, _) => self.fill(argument, |noun| noun.name),
                    };
                    push(words, filling, has_capital);
                }
                PhrasePart::InForm { index, ref form, has_capital } => {
                    push(words, self.fill(arguments[index], |noun| noun.in_form(form)), has_capital);
                }
                PhrasePart::Agreeing { index, ref cases } => {
                    if let Some(parts) = cases.choose(|feature| self.has(arguments[index], feature)) {
                        self.write(parts, arguments, words);
                    }
                }
            }
        }
    }

    /// A list of several is plural, and has any other feature if all of its names do.
    fn has(&self, argument: Argument<'_>, feature: &str) -> bool {
        match argument {
            Argument::Name(noun) => noun.has(feature),
            Argument::Names(nouns) | Argument::Choices(nouns) => {
                (feature == Feature::PLURAL && nouns.len() > 1) || nouns.iter().all(|noun| noun.has(feature))
            }
            Argument::Count(count) => self.plurals.has(count as f64, feature),
            Argument::Words(_) | Argument::Time(_) => false,
        }
    }

    /// The id and the words of each phrase whose id starts so, of those that have no placeholders.
    pub fn plain_words_of(&self, prefix: &str) -> impl Iterator<Item = (&'static str, String)> {
        let plain = |part: &PhrasePart| if let PhrasePart::Words(words) = part { words.clone() } else { String::new() };
        let words =
            move |forms: &PhraseForms| forms.translated.first().unwrap_or(&forms.one).iter().map(plain).collect();
        let specs = PhraseSpec::ALL.iter().zip(&self.phrases);
        specs
            .filter(move |(spec, _)| spec.id.starts_with(prefix) && spec.placeholders.is_empty())
            .map(move |(spec, forms)| (spec.id, words(forms)))
    }

    /// The items of a phrase that is a list with commas, in lower case.
    pub fn items(&self, phrase: Phrase<'_>) -> Vec<String> {
        self.word(phrase).split(',').map(|item| item.trim().to_lowercase()).filter(|item| !item.is_empty()).collect()
    }

    fn fill<'a>(&self, argument: Argument<'a>, name: impl Fn(&Noun<'a>) -> &'a str) -> String {
        let names = |nouns: &[Noun<'a>]| nouns.iter().map(|noun| name(noun).to_owned()).collect::<Vec<_>>();
        match argument {
            Argument::Name(noun) => name(&noun).to_owned(),
            Argument::Names(nouns) => self.all_of(&names(nouns)),
            Argument::Choices(nouns) => self.one_of(&names(nouns)),
            Argument::Words(words) => words.to_owned(),
            Argument::Count(count) => count.to_string(),
            Argument::Time(time) => time.to_string(),
        }
    }
}
