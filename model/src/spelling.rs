//! Splitting text into words, in the same way for what a writer names and what a player types.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// One word of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpelledWord {
    /// In lower case, without apostrophes or a possessive "s".
    pub spelling: String,
    /// As it was written, with any spaces and marks between it and the word before.
    pub written: String,
}

pub fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '\u{2018}' | '\u{2019}' | '\u{2bc}')
}

/// The words of some text. A comma is the word ",", "&" is "and", and whatever ends a sentence is the word ".".
pub fn split_words(text: &str) -> Vec<SpelledWord> {
    let text: String = text.nfkc().collect();
    let (mut words, mut taken, mut at) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let (spelling, length) = match first {
            ',' => (",".to_owned(), 1),
            '&' => ("and".to_owned(), 1),
            '.' | ';' | '!' | '?' | '\n' => (".".to_owned(), 1),
            _ if first.is_alphanumeric() && !is_apostrophe(first) => first_word(&text[at..]),
            _ => (String::new(), first.len_utf8()),
        };
        at += length;
        if !spelling.is_empty() {
            words.push(SpelledWord { spelling, written: text[taken..at].to_owned() });
            taken = at;
        }
    }
    words
}

/// The spelling of the word that some text starts with, and how many bytes it is written in.
fn first_word(text: &str) -> (String, usize) {
    let is_inside = |letter: char| letter.is_alphanumeric() || is_combining_mark(letter) || is_apostrophe(letter);
    let written = text.split(|letter| !is_inside(letter)).next().unwrap_or_default();
    let word = written.trim_end_matches(is_apostrophe);
    let owner = word.strip_suffix(['s', 'S']).and_then(|rest| rest.strip_suffix(is_apostrophe));
    let letters = owner.unwrap_or(word).chars().filter(|&letter| !is_apostrophe(letter));
    (letters.flat_map(char::to_lowercase).collect(), written.len())
}

/// The spellings of the words of some text.
pub fn spell_out(text: &str) -> Vec<String> {
    split_words(text).into_iter().map(|word| word.spelling).collect()
}

/// A word in lower case, as it would be typed on a keyboard that has no accents.
pub fn without_accents(spelling: &str) -> String {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let mut plain = String::new();
    for letter in spelling.nfd().filter(|letter| !is_accent(letter)).nfc() {
        match letter {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            _ => plain.push(letter),
        }
    }
    plain
}
