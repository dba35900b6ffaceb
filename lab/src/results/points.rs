//! How each plot point fared, and where players got stuck.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Evidence;
use crate::DEFAULT_HINTS;
use crate::experiment::{Design, Point, PointRecord, Trial};
use crate::statistics::rounded;

#[derive(Clone, Debug, Serialize)]
pub struct PointResult {
    #[serde(flatten)]
    pub point: Point,
    /// In the order of the directors, each pooled over the players.
    pub directors: Vec<Fate>,
}

/// A point under one director. The counts are of runs, and the means are over those in which it opened.
#[derive(Clone, Debug, Serialize)]
pub struct Fate {
    pub director: String,
    pub runs: usize,
    pub opened: usize,
    pub reached: usize,
    pub missed: usize,
    /// It has no deadline, and was still awaited when the run was stopped.
    pub stalled: usize,
    pub lateness: Option<f64>,
    pub directions: Option<f64>,
    pub intrusiveness: Option<f64>,
    pub stuck: Option<Trouble>,
}

/// The commonest way in which a point was missed or stalled.
#[derive(Clone, Debug, Serialize)]
pub struct Trouble {
    /// The precondition that failed first, if that is known.
    pub blame: Option<String>,
    /// In how many runs it did.
    pub runs: usize,
    /// The player to whom that happened most, and the first seed on which it did.
    pub player: String,
    pub seed: u64,
    /// The shell command that plays that run again.
    pub replay: String,
}

impl PointResult {
    pub(super) fn of(evidence: Evidence<'_>, point: &Point) -> Self {
        let fates = (0..evidence.design.directors.len()).map(|arm| Fate::of(evidence, arm, point));
        Self { point: point.clone(), directors: fates.collect() }
    }

    /// The trouble that a writer should hear of: under the director being tested if it had any, or else under the
    /// one that had most.
    pub fn trouble(&self, subject: &str) -> Option<(&Fate, &Trouble)> {
        let troubles = self.directors.iter().filter_map(|fate| Some((fate, fate.stuck.as_ref()?)));
        troubles.min_by_key(|(fate, _)| Reverse((fate.director == subject, fate.stuck_in())))
    }
}

impl Fate {
    fn of(evidence: Evidence<'_>, arm: usize, point: &Point) -> Self {
        let runs = evidence.of(arm, None);
        let opened: Vec<_> =
            runs.iter().filter_map(|run| Some((run.trial, run.record.points.get(&point.id)?))).collect();
        let count = |is_so: fn(&PointRecord) -> bool| opened.iter().filter(|(_, record)| is_so(record)).count();
        let mean = |of: fn(&PointRecord) -> f64| {
            let sum: f64 = opened.iter().map(|(_, record)| of(record)).sum();
            (!opened.is_empty()).then(|| rounded(sum / opened.len() as f64))
        };
        Self {
            director: evidence.design.arm(arm).director.clone(),
            runs: runs.len(),
            opened: opened.len(),
            reached: count(|record| record.reached),
            missed: count(|record| record.missed),
            stalled: count(|record| record.stalled),
            lateness: mean(|record| record.lateness),
            directions: mean(|record| record.directions as f64),
            intrusiveness: mean(|record| record.intrusiveness),
            stuck: Trouble::among(evidence.design, &opened),
        }
    }

    /// In how many runs players got stuck on it.
    pub fn stuck_in(&self) -> usize {
        self.missed + self.stalled
    }
}

impl Trouble {
    fn among(design: &Design, runs: &[(Trial, &PointRecord)]) -> Option<Self> {
        let stuck = runs.iter().filter(|(_, record)| record.missed || record.stalled);
        let blamed = commonest(stuck, |(_, record)| record.blame.clone());
        let &&(trial, record) = commonest(blamed.iter().copied(), |(trial, _)| trial.player).first()?;
        Some(Self {
            blame: record.blame.clone(),
            runs: blamed.len(),
            player: design.players[trial.player].clone(),
            seed: design.seed_of(trial),
            replay: replay(design, trial),
        })
    }
}

/// The largest group of items with one key. A tie goes to the lowest key.
fn commonest<T, Key: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> Key) -> Vec<T> {
    let mut groups = BTreeMap::<Key, Vec<T>>::new();
    items.for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values().min_by_key(|group| Reverse(group.len())).unwrap_or_default()
}

fn replay(design: &Design, trial: Trial) -> String {
    let quoted = |word: &str| shlex::try_quote(word).map_or_else(|_| "''".into(), String::from);
    let (director, player) = (quoted(&design.arm(trial.arm).director), quoted(&design.players[trial.player]));
    let hints = if design.hints == DEFAULT_HINTS { String::new() } else { format!(" --hints {}", design.hints) };
    let (story, seed, seconds) = (quoted(&design.story), design.seed_of(trial), design.time_limit.0);
    let limit = if seconds % 60.0 == 0.0 { format!("{}m", seconds / 60.0) } else { format!("{seconds}s") };
    format!("callboard run {story} --director {director} --player {player} --seed {seed} --for {limit}{hints}")
}
