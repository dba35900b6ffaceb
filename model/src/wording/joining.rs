//! How a language runs two words together, where its own words meet a name.

use super::capitalised;
use crate::without_accents;

/// A translation's rules for that. The original has none.
#[derive(Clone, Debug, Default)]
pub struct Joining {
    pub contractions: Vec<Contraction>,
    pub elisions: Vec<Elision>,
    /// What a word must start with to bring an elision about, in lower case and without accents.
    pub vowels: Vec<String>,
}

/// Two words that become one, as "de" and "le" become "du".
#[derive(Clone, Debug)]
pub struct Contraction {
    pub first: String,
    pub second: String,
    pub joined: String,
}

/// A word that is cut short before a vowel, as "de" becomes "d'".
#[derive(Clone, Debug)]
pub struct Elision {
    pub whole: String,
    pub short: String,
}

impl Joining {
    pub fn is_empty(&self) -> bool {
        self.contractions.is_empty() && self.elisions.is_empty()
    }

    /// Adds a name, or whatever else fills a placeholder, to the words before it.
    pub fn push(&self, words: &mut String, next: &str) {
        let rest = self.join(words, next);
        words.push_str(rest);
    }

    /// Changes the last of some words to suit what comes `next`, and gives as much of that as is left to add.
    pub fn join<'n>(&self, words: &mut String, next: &'n str) -> &'n str {
        let Some(before) = words.strip_suffix(' ').filter(|_| !self.is_empty()) else { return next };
        let start = before.trim_end_matches(char::is_alphabetic).len();
        let last = before[start..].to_lowercase();
        let has_capital = before[start..].starts_with(char::is_uppercase);
        let Some((replacement, rest)) = self.contracted(&last, next).or_else(|| self.elided(&last, next)) else {
            return next;
        };
        words.truncate(start);
        words.push_str(&if has_capital { capitalised(replacement) } else { replacement.to_owned() });
        rest
    }

    /// An article with a capital is part of a proper name, and is left alone.
    fn contracted<'n>(&self, last: &str, next: &'n str) -> Option<(&str, &'n str)> {
        self.contractions.iter().filter(|rule| rule.first == last).find_map(|rule| {
            let rest = next.strip_prefix(&rule.second).filter(|rest| rest.starts_with(' '))?;
            Some((rule.joined.as_str(), rest))
        })
    }

    fn elided<'n>(&self, last: &str, next: &'n str) -> Option<(&str, &'n str)> {
        let rule = self.elisions.iter().find(|rule| rule.whole == last)?;
        let plain = without_accents(&next.to_lowercase());
        self.vowels.iter().any(|vowel| plain.starts_with(vowel)).then_some((rule.short.as_str(), next))
    }
}
