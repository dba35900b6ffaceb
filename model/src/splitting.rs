//! Splitting text into words as a translation's language has them: "du" is two words, and "nord-est" is one.

use crate::{Language, SpelledWord, is_apostrophe, split_words};

impl Language {
    /// The words of some text, which a writer has named or a player has typed.
    pub fn split(&self, text: &str) -> Vec<SpelledWord> {
        let mut words = split_words(text);
        if !self.joining.is_empty() {
            let unelided = words.into_iter().flat_map(|word| self.without_elision(word));
            words = unelided.flat_map(|word| self.without_contraction(word)).collect();
        }
        if self.longest_compound > 1 { self.with_compounds(&words) } else { words }
    }

    /// "L'eau" as "le" and "eau".
    fn without_elision(&self, word: SpelledWord) -> Vec<SpelledWord> {
        let from_first_letter = word.written.trim_start_matches(|it: char| !it.is_alphanumeric() || is_apostrophe(it));
        let parted = from_first_letter.split_once(is_apostrophe).and_then(|(stem, rest)| {
            let stem = stem.to_lowercase();
            let rule = self
                .joining
                .elisions
                .iter()
                .find(|rule| rule.short.strip_suffix(is_apostrophe) == Some(stem.as_str()))?;
            let written = word.written[..word.written.len() - rest.len()].to_owned();
            Some([vec![SpelledWord { spelling: rule.whole.clone(), written }], split_words(rest)].concat())
        });
        parted.unwrap_or_else(|| vec![word])
    }

    /// "Du" as "de" and "le", of which the second is written as nothing.
    fn without_contraction(&self, word: SpelledWord) -> Vec<SpelledWord> {
        match self.joining.contractions.iter().find(|rule| rule.joined == word.spelling) {
            Some(rule) => vec![
                SpelledWord { spelling: rule.first.clone(), written: word.written },
                SpelledWord { spelling: rule.second.clone(), written: String::new() },
            ],
            None => vec![word],
        }
    }

    /// Makes one word of each run that the language has as one, taking the longest first.
    fn with_compounds(&self, mut words: &[SpelledWord]) -> Vec<SpelledWord> {
        let mut joined = Vec::new();
        while let Some(first) = words.first() {
            let mut runs = (2..=self.longest_compound.min(words.len())).rev().map(|length| &words[..length]);
            let run = runs.find(|run| self.word_spelled(&compound_spelling(run)).is_some());
            let run = run.unwrap_or(std::slice::from_ref(first));
            let written = run.iter().map(|word| word.written.as_str()).collect();
            joined.push(SpelledWord { spelling: compound_spelling(run), written });
            words = &words[run.len()..];
        }
        joined
    }
}

/// The spelling of several words that count as one.
pub fn compound_spelling(words: &[SpelledWord]) -> String {
    words.iter().map(|word| word.spelling.as_str()).collect::<Vec<_>>().join(" ")
}
