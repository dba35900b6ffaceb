//! Fitting the director's model of players to recorded plays, and judging the fit on plays that it has not seen.
//!
//! The recordings are dealt into folds. Each fold is judged by a model that was fitted to the others, so every recording
//! counts toward the gain and none judges a fit that it had a part in. What is printed is then fitted to them all.

mod fit;
mod summary;

use std::collections::BTreeMap;

use callboard_runtime::{PlayRecord, Recording, Story, Suppositions};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::Error;
use fit::CONFIDENCES;
pub use summary::Learned;

const MOST_FOLDS: usize = 5;
/// With fewer recordings than this, or fewer unprompted commands in all, the fit is not judged and its confidence is left
/// as it was.
const FEWEST_RECORDINGS: usize = 3;
const FEWEST_COMMANDS: usize = 20;
/// If a greater share of a recording's commands and directions go otherwise than they did, it shows the edit and not the player.
const MOST_PLAYED_OTHERWISE: f64 = 0.2;

/// Why a recording is of no use.
#[derive(Clone, Copy, Debug)]
pub enum PassedOver {
    /// The story carries out none of its commands, and gives it no hint.
    ShowsNothing,
    /// This share of its commands and directions now go otherwise than they did.
    PlaysOtherwise(f64),
    /// It shows the model just what the recording with this index does.
    SamePlayAs(usize),
}

/// Plays each recording twice: once to see how its players play, and once to judge the fitted models.
/// `translations` has the story in each language that a recording names, since its commands are in that.
/// `pass_over` is told the index of each recording that is of no use, and why.
///
/// # Errors
/// If every recording is passed over.
pub fn learn(
    story: &Story,
    translations: &BTreeMap<String, Story>,
    recordings: &[Recording],
    mut pass_over: impl FnMut(usize, PassedOver),
) -> Result<Learned, Error> {
    let own = Suppositions::of(story);
    let played_in = |recording: &Recording| recording.language().and_then(|it| translations.get(it)).unwrap_or(story);
    let watch = |recordings: &[&Recording], models: &[Suppositions]| -> Vec<Vec<PlayRecord>> {
        recordings.par_iter().map(|recording| recording.watched_by(played_in(recording), models)).collect()
    };
    let given: Vec<_> = recordings.iter().collect();
    let records: Vec<_> = watch(&given, std::slice::from_ref(&own)).into_iter().flatten().collect();
    let (mut recordings, mut before) = (Vec::new(), Vec::new());
    for (index, record) in records.iter().enumerate() {
        match fault_of(given[index], played_in(given[index]), record, &records[..index]) {
            Some(why) => pass_over(index, why),
            None => {
                recordings.push(given[index]);
                before.push(record.clone());
            }
        }
    }
    if recordings.is_empty() {
        return Err(Error::Invalid("there is nothing to learn from: every recording was passed over".into()));
    }
    let commands: f64 = before.iter().map(|record| record.commands).sum();
    let is_enough = recordings.len() >= FEWEST_RECORDINGS && commands >= FEWEST_COMMANDS as f64;
    let confidences = if is_enough { &CONFIDENCES[..] } else { &[own.traits.confidence] };

    // One fold more than is dealt leaves nothing out, and so is the fit to them all.
    let folds = recordings.len().min(MOST_FOLDS);
    let outside = |fold: usize| (0..recordings.len()).filter(move |index| index % folds != fold);
    let fitted = |fold| fit::to_plays(&own, &outside(fold).map(|index| before[index].clone()).sum());
    let with_each_confidence = |it| confidences.iter().map(move |&confidence| fit::with_confidence(&it, confidence));
    let candidates: Vec<_> = (0..=folds).map(fitted).flat_map(with_each_confidence).collect();
    let watched = watch(&recordings, &candidates);
    let best_for = |fold: usize| {
        let surprise =
            |&candidate: &usize| outside(fold).map(|index| watched[index][candidate].surprise()).sum::<f64>();
        let of_this_fold = fold * confidences.len()..(fold + 1) * confidences.len();
        of_this_fold.min_by(|a, b| surprise(a).total_cmp(&surprise(b))).unwrap_or_default()
    };
    let judged = (0..recordings.len()).filter(|_| is_enough);
    let after: Vec<_> = judged.map(|index| watched[index][best_for(index % folds)].clone()).collect();
    Ok(Learned::new(&candidates[best_for(folds)], &before, &after, given.len() - recordings.len()))
}

/// Why a recording is of no use, given its `record` and those of the recordings before it.
fn fault_of(recording: &Recording, story: &Story, record: &PlayRecord, earlier: &[PlayRecord]) -> Option<PassedOver> {
    let changed = recording.doubts(story).and_then(|_| recording.share_played_otherwise(story));
    match changed.filter(|&share| share > MOST_PLAYED_OTHERWISE) {
        Some(share) => Some(PassedOver::PlaysOtherwise(share)),
        None if !record.shows_anything() => Some(PassedOver::ShowsNothing),
        // A play that came twice would judge a fit to itself.
        None => earlier.iter().position(|it| it == record).map(PassedOver::SamePlayAs),
    }
}
