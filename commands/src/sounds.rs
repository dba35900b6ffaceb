//! How alike two runs of words sound, judged from their English spelling.
//!
//! A phonetic key such as Metaphone's says only "the same" or "different", and has no vowels. What a recogniser makes of a
//! strange name is seldom the same, so this measures how far off it is.

use callboard_model::without_accents;

/// Words that are not said as they are spelled.
const IRREGULAR: [(&str, &str); 6] =
    [("mr", "mister"), ("mrs", "missus"), ("dr", "doctor"), ("colonel", "kernel"), ("one", "wun"), ("two", "too")];

/// Spellings, each with its sounds. The first that fits is taken. `^` and `$` are the ends of a word, and the capitals are
/// the sounds of "church", "ship" and "thin", and a `t` or `d` at the end of a word, which is easily lost.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("^kn", "n"), ("^wr", "r"), ("^wh", "w"), ("^ps", "s"), ("^gh", "g"), ("^h", "h"), ("^y", "i"), ("^", ""),
    ("ched$", "CD"), ("shed$", "SD"), ("ked$", "kD"), ("ped$", "pD"), ("ssed$", "sD"), ("nd$", "nD"), ("st$", "sD"),
    ("mb$", "m"), ("isle", "il"), ("ge$", "j"), ("ce$", "s"), ("que$", "k"), ("tion", "Sun"),
    ("tched$", "CD"), ("tch", "C"), ("sch", "sk"), ("chr", "kr"), ("ch", "C"), ("sh", "S"), ("th", "T"), ("ph", "f"),
    ("dge", "j"), ("gh", ""), ("ng$", "n"), ("ck", "k"), ("qu", "kw"), ("x", "ks"),
    ("ce", "se"), ("ci", "si"), ("cy", "si"), ("c", "k"), ("q", "k"),
    ("aw", "o"), ("ow", "o"), ("ew", "u"), ("oo", "u"), ("y", "i"), ("h", ""), ("$", ""),
];

/// Consonants that are easily taken for one another.
const FAMILIES: [&str; 8] = ["pb", "tdT", "kg", "fv", "sz", "CSj", "mn", "lr"];

/// The sound of some words, with no gaps between them.
///
/// A consonant is written as two marks, its family and itself, and a vowel as one. So an edit distance counts two for a
/// consonant that is lost or quite changed, and one for a vowel or a near miss.
#[derive(Debug)]
pub struct Sound(Vec<u32>);

impl Sound {
    pub fn of(words: &[String]) -> Self {
        let mut sounds: Vec<char> = words.iter().flat_map(|word| sounds_of(word)).collect();
        sounds.dedup_by(|next, first| next == first || (is_vowel(*next) && is_vowel(*first)));
        let marks = |sound: char| {
            let family = FAMILIES.iter().find(|family| family.contains(sound)).and_then(|family| family.chars().next());
            let is_faint = is_vowel(sound) || matches!(sound, 'D' | 'h');
            let family = (!is_faint).then(|| !u32::from(family.unwrap_or(sound)));
            family.into_iter().chain([u32::from(sound)])
        };
        Self(sounds.into_iter().flat_map(marks).collect())
    }

    /// The share of the longer of two sounds that differs, in hundredths, if that is at most `limit`.
    pub fn difference(&self, other: &Self, limit: usize) -> Option<usize> {
        let share = |edits: usize| Some(100 * edits / self.0.len().max(other.0.len()).max(1)).filter(|&it| it <= limit);
        share(self.0.len().abs_diff(other.0.len()))?;
        share(strsim::generic_levenshtein(&self.0, &other.0))
    }
}

fn is_vowel(sound: char) -> bool {
    "aeiou".contains(sound)
}

fn sounds_of(word: &str) -> Vec<char> {
    let regular = IRREGULAR.iter().find(|(written, _)| *written == word).map_or(word, |(_, said)| said);
    let marked = format!("^{}$", without_accents(regular));
    let (mut rest, mut sounds) = (marked.as_str(), Vec::new());
    while let Some(letter) = rest.chars().next() {
        let is_silent_e = rest == "e$" && sounds.iter().copied().any(is_vowel);
        match SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
            Some((spelling, said)) => {
                sounds.extend(said.chars());
                rest = &rest[spelling.len()..];
            }
            None => {
                sounds.extend(Some(letter).filter(|_| !is_silent_e));
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    sounds
}
