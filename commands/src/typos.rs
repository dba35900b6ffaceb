//! Correcting a mistyped word, when only one correction makes sense.

use callboard_model::{Duty, ReplyStatus, SceneryId, Tree, Word, WordId};

use crate::interpreter::interpret;
use crate::tokens::Token;
use crate::{Awareness, Correction, Discourse, Situation, Understanding};

/// The most words that are corrected in one command, and the most corrections that are tried for each.
const TYPO_LIMIT: usize = 3;
const TRIAL_LIMIT: usize = 4;

/// A reading that rests on corrections, which are in the order typed.
type Corrected = (Understanding, Vec<Correction>);

/// What a command means with its evident typos corrected, if it stumbled on any. The reply shows the corrections.
pub fn correct(
    situation: &dyn Situation,
    discourse: &Discourse,
    tokens: &[Token],
    as_typed: &Understanding,
) -> Option<Understanding> {
    let (mut understanding, corrections) =
        correct_at(situation, discourse, tokens, as_typed.unknown_word_at?, TYPO_LIMIT)?;
    understanding.reply.message = situation.word_corrections(&corrections, &understanding.reply.message);
    Some(understanding)
}

fn correct_at(
    situation: &dyn Situation,
    discourse: &Discourse,
    tokens: &[Token],
    place: usize,
    allowed: usize,
) -> Option<Corrected> {
    let allowed = allowed.checked_sub(1)?;
    let typed = &tokens[place].typed;
    let attempt = |spelling: &str| {
        let mut tokens = tokens.to_vec();
        tokens[place] = Token { is_guess: true, ..Token::new(&situation.story().language, spelling.to_owned()) };
        tokens.retain(|token| token.duty != Duty::Ignored);
        let understanding = interpret(situation, discourse, &tokens);
        let further =
            understanding.unknown_word_at.and_then(|next| correct_at(situation, discourse, &tokens, next, allowed));
        let (understanding, mut corrections) = further.unwrap_or((understanding, Vec::new()));
        corrections.insert(0, Correction { typed: typed.clone(), taken: spelling.to_owned() });
        let makes_sense =
            understanding.reply.status != ReplyStatus::Unclear || understanding.discourse.question.is_some();
        makes_sense.then_some((understanding, corrections))
    };
    let mut attempts: Vec<_> = near_spellings(situation, typed).take(TRIAL_LIMIT).filter_map(attempt).collect();
    attempts.sort_by_key(|(understanding, _)| std::cmp::Reverse(understanding.merit()));
    let is_evident = match &attempts[..] {
        [(best, _), (next, _), ..] => best.merit() > next.merit() || best.reply == next.reply,
        _ => true,
    };
    attempts.into_iter().next().filter(|_| is_evident)
}

/// The spellings that a slip could have made this from. None names only what the player has yet to find.
fn near_spellings<'a>(situation: &'a dyn Situation, typed: &'a str) -> impl Iterator<Item = &'a str> {
    let language = &situation.story().language;
    let mut initials: Vec<_> = typed.chars().take(2).collect();
    initials.dedup();
    let alike = initials.into_iter().flat_map(|initial| {
        language.spellings.range(initial.to_string()..).take_while(move |(spelling, _)| spelling.starts_with(initial))
    });
    let is_plausible = move |(spelling, word): &(&String, &WordId)| {
        let Word { names, scenery, trees, .. } = &language.words[**word];
        let is_known = |entity| situation.awareness(entity) > Awareness::Unknown;
        let is_here = |&(it, _): &(SceneryId, _)| situation.has_scenery(it);
        let is_noun = (!names.is_empty() || !scenery.is_empty())
            && trees.iter().all(|&tree| tree == Tree::NOUN || tree == Tree::MODIFIER);
        is_slip(typed, spelling, is_noun)
            && (!is_noun || names.iter().any(|naming| is_known(naming.entity)) || scenery.iter().any(is_here))
    };
    alike.filter(is_plausible).map(|(spelling, _)| spelling.as_str())
}

/// Short words are one letter from many real ones, so the shorter the word, the fewer slips count as evident.
fn is_slip(typed: &str, spelling: &str, is_noun: bool) -> bool {
    if typed.len().abs_diff(spelling.len()) > 2 {
        return false;
    }
    let (length, meant) = (typed.chars().count(), spelling.chars().count());
    let occurs_equally = |letter: char| typed.matches(letter).count() == spelling.matches(letter).count();
    let is_swap = || length == meant && typed.chars().all(occurs_equally);
    let is_likely = match length {
        _ if meant < 3 => false,
        _ if typed.chars().next() != spelling.chars().next() => is_swap(),
        0..=2 => false,
        3 => is_swap() || (meant > length && !is_noun),
        4 => is_swap() || meant != length,
        _ => true,
    };
    let slips = if length.min(meant) >= 8 { 2 } else { 1 };
    is_likely && length.abs_diff(meant) <= slips && strsim::osa_distance(typed, spelling) <= slips
}
