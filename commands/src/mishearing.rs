//! Finding the names that a speech recogniser has taken for other words: "bear on" for "baron".

use std::cmp::Reverse;
use std::ops::Range;

use callboard_model::{NumberFormat, ReplyStatus, spell_out};

use crate::interpreter::interpret;
use crate::names::known_names;
use crate::sounds::Sound;
use crate::{Correction, Discourse, Situation, Understanding, tokens};

/// The most words that a hypothesis may have.
const WORD_LIMIT: usize = 24;
/// The most words that one name may have been heard as.
const RUN_LIMIT: usize = 4;
/// How many of the closest matches are tried, alone and in pairs.
const TRIAL_LIMIT: usize = 12;
/// How far a sound may be from a name's, in hundredths.
const NEAR: usize = 30;
/// How far it may be if the word beside it is the rest of the name, as "Mr" is in "Mr Botched".
const NEAR_BESIDE_ITS_NAME: usize = 50;

/// A name, or some of its words.
pub struct NamePart {
    words: Vec<String>,
    sound: Sound,
    /// The words on either side of it in the whole name.
    before: Option<String>,
    after: Option<String>,
}

/// A run of the words that were heard, and the name that it sounds like.
struct Match<'n> {
    run: Range<usize>,
    name: &'n [String],
    difference: usize,
}

/// What could have been misheard: each part of each name that the player knows, and the digits that are words of the story.
pub fn name_parts(situation: &dyn Situation) -> Vec<NamePart> {
    let mut parts = Vec::new();
    for name in known_names(situation) {
        parts.extend(runs(name.len()).map(|run| NamePart {
            sound: Sound::of(&name[run.clone()]),
            before: name[..run.start].last().cloned(),
            after: name.get(run.end).cloned(),
            words: name[run].to_vec(),
        }));
    }
    let story = situation.story();
    for digit in (1..=9_u8).filter(|digit| story.language.word_spelled(&digit.to_string()).is_some()) {
        let sound = Sound::of(&spell_out(&story.phrases.formatted(digit.into(), NumberFormat::Words)));
        parts.push(NamePart { words: vec![digit.to_string()], sound, before: None, after: None });
    }
    parts
}

/// What a hypothesis means with one or two names put in place of words that sound like them, and how far off those were.
/// The closest that makes sense is taken, even if the story refuses it. The reply shows what was changed.
pub fn mend(
    situation: &dyn Situation,
    discourse: &Discourse,
    names: &[NamePart],
    hypothesis: &str,
) -> Option<(usize, Understanding)> {
    let heard = Some(spell_out(hypothesis)).filter(|words| words.len() <= WORD_LIMIT)?;
    let matches = closest_matches(situation, names, &heard);
    let pairs = matches.iter().flat_map(|first| {
        matches.iter().filter(move |second| first.run.end <= second.run.start).map(move |second| vec![first, second])
    });
    let attempt = |used: Vec<&Match<'_>>| {
        let mut words = heard.clone();
        for found in used.iter().rev() {
            words.splice(found.run.clone(), found.name.iter().cloned());
        }
        let tokens = tokens::read(&situation.story().language, &words.join(" "));
        let mut understanding = interpret(situation, discourse, &tokens);
        if !makes_sense(&understanding) {
            return None;
        }
        let correction =
            |found: &&Match<'_>| Correction { typed: heard[found.run.clone()].join(" "), taken: found.name.join(" ") };
        let corrections: Vec<_> = used.iter().map(correction).collect();
        understanding.reply.message = situation.word_corrections(&corrections, &understanding.reply.message);
        Some((used.iter().map(|found| found.difference).sum(), understanding))
    };
    let attempts = matches.iter().map(|only| vec![only]).chain(pairs).filter_map(attempt);
    attempts.min_by_key(|(difference, understanding)| (*difference, Reverse(understanding.merit())))
}

/// Whether every word was understood, whatever the story then made of it.
pub fn makes_sense(understanding: &Understanding) -> bool {
    understanding.unknown_word_at.is_none() && understanding.reply.status != ReplyStatus::Unclear
}

fn closest_matches<'n>(situation: &dyn Situation, names: &'n [NamePart], heard: &[String]) -> Vec<Match<'n>> {
    let mut matches = Vec::new();
    for run in runs(heard.len()).filter(|run| may_be_misheard(situation, &heard[run.clone()])) {
        let words = &heard[run.clone()];
        let sound = Sound::of(words);
        // A word that is already right is no part of the mistake.
        for name in names.iter().filter(|it| it.words.first() != words.first() && it.words.last() != words.last()) {
            let is_beside_its_name = (name.before.is_some() && name.before.as_ref() == heard[..run.start].last())
                || (name.after.is_some() && name.after.as_ref() == heard.get(run.end));
            let difference =
                sound.difference(&name.sound, if is_beside_its_name { NEAR_BESIDE_ITS_NAME } else { NEAR });
            matches.extend(difference.map(|difference| Match { run: run.clone(), name: &name.words, difference }));
        }
    }
    matches.sort_by_key(|found| (found.difference, found.run.start, found.run.end, found.name));
    matches.dedup_by(|a, b| a.run == b.run && a.name == b.name);
    matches.truncate(TRIAL_LIMIT);
    matches
}

/// A word that names something, or that the player has just read in a description, was most likely meant.
fn may_be_misheard(situation: &dyn Situation, words: &[String]) -> bool {
    let language = &situation.story().language;
    let [word] = words else { return words.iter().all(|word| word.starts_with(char::is_alphanumeric)) };
    match language.word_spelled(word) {
        Some(known) => word.starts_with(char::is_alphanumeric) && language.words[known].names.is_empty(),
        None => !situation.is_described(word),
    }
}

/// Every run of up to [`RUN_LIMIT`] words, among so many.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).flat_map(move |start| (start + 1..=count.min(start + RUN_LIMIT)).map(move |end| start..end))
}
