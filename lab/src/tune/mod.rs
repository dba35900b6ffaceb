//! Finding each director's best settings for a story, by one search that favours none of them.
//!
//! A pass spreads some settings about the best so far and races them by successive halving: the worse half is
//! dropped, and the rest play as many seeds again. The best so far is never dropped, so it gives way only to a
//! setting that beats it over the pass's every seed. Each pass looks in half the span of the last, on fresh seeds.

mod space;
mod summary;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use callboard_runtime::{Mode, Tuning};
use rayon::prelude::*;

use crate::experiment::{Point, Record, plot_of};
use crate::results::Mishap;
use crate::{Conditions, Director, Error, Progress};
pub use space::turned;
pub use summary::Tuned;

/// How hard each director is tuned.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Effort {
    /// How many settings a pass tries, with the best so far; at least 2.
    pub settings: usize,
    /// The seeds that every setting plays with each player before any is dropped; at least 1.
    pub runs: usize,
    pub passes: usize,
}

#[derive(Clone, Debug)]
pub struct TuningSearch {
    pub conditions: Conditions,
    pub directors: Vec<Mode>,
    pub effort: Effort,
    /// What a violation costs, in units of intrusiveness.
    pub price: f64,
    /// The first seed. The search takes those that follow as it needs them.
    pub seed: u64,
}

/// A setting, with its runs so far in order of seed and then of player. Those that failed are empty.
#[derive(Clone)]
struct Entrant {
    tuning: Tuning,
    runs: Vec<Option<Record>>,
}

/// One director's search.
struct Race<'a> {
    search: &'a TuningSearch,
    director: Mode,
    plot: &'a [Point],
    /// Called after each run, with its failure if it had one.
    report: &'a (dyn Fn(Option<Mishap>) + Sync),
}

impl Effort {
    /// For each heat of a pass, how many settings are in it, and which of the pass's seeds they play.
    fn heats(self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let next = |(field, seeds): &(usize, Range<usize>)| {
            (*field > 2).then(|| (field.div_ceil(2), seeds.end..seeds.end * 2))
        };
        std::iter::successors(Some((self.settings, 0..self.runs)), next)
    }

    fn seeds_a_pass(self) -> usize {
        self.heats().last().map_or(0, |(_, seeds)| seeds.end)
    }

    /// The runs that each director has with each player: the passes, and then the check of two settings.
    fn runs_a_player(self) -> usize {
        self.passes * self.heats().map(|(field, seeds)| field * seeds.len()).sum::<usize>() + 2 * self.seeds_a_pass()
    }
}

impl TuningSearch {
    /// # Errors
    /// If a director has nothing to tune, or there is no seed and player on which all its settings could be played.
    pub fn run(&self, progress: Progress<'_>) -> Result<Tuned, Error> {
        if let Some(director) = self.directors.iter().find(|director| director.knobs().is_empty()) {
            return Err(Error::Invalid(format!("`{}` has nothing to tune", director.name())));
        }
        let (done, failures) = (AtomicUsize::new(0), Mutex::new(BTreeSet::new()));
        let total = self.directors.len() * self.runs_a_director();
        let report = |failure: Option<Mishap>| {
            failures.lock().unwrap_or_else(PoisonError::into_inner).extend(failure);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        };
        progress(0, total);
        let plot = plot_of(&self.conditions.story);
        let tune = |&director: &Mode| Race { search: self, director, plot: &plot, report: &report }.run();
        let verdicts =
            self.conditions.threads()?.install(|| self.directors.iter().map(tune).collect::<Result<_, _>>())?;
        Ok(Tuned::new(self, verdicts, failures.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    fn runs_a_director(&self) -> usize {
        self.effort.runs_a_player() * self.conditions.players.len()
    }

    fn cost(&self, record: &Record) -> f64 {
        record.summary.intrusiveness + self.price * record.summary.violations as f64
    }
}

impl Race<'_> {
    fn run(&self) -> Result<summary::Verdict, Error> {
        let (effort, start) = (self.search.effort, self.search.conditions.story.tuning(self.director));
        let best = (0..effort.passes).try_fold(start, |best, pass| self.pass(best, pass))?;
        // The winner's own runs flatter it, so the gain is measured on seeds that chose nothing.
        let mut pair = [start, best].map(|tuning| Entrant { tuning, runs: Vec::new() });
        self.play(&mut pair, effort.passes, 0..effort.seeds_a_pass())?;
        Ok(summary::Verdict::of(self.search, self.director, &pair))
    }

    fn pass(&self, best: Tuning, pass: usize) -> Result<Tuning, Error> {
        let effort = self.search.effort;
        let settings =
            std::iter::once(best).chain(space::about(best, self.director.knobs(), pass, effort.settings - 1));
        let mut field: Vec<_> = settings.map(|tuning| Entrant { tuning, runs: Vec::new() }).collect();
        let cost = |entrant: &Entrant| entrant.runs.iter().flatten().map(|run| self.search.cost(run)).sum::<f64>();
        for (size, seeds) in effort.heats() {
            field.truncate(size);
            self.play(&mut field, pass, seeds)?;
            field[1..].sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        }
        Ok(field[usize::from(cost(&field[1]) < cost(&field[0]))].tuning)
    }

    /// Plays every entrant on some of a pass's seeds. A run that fails for one is struck out for all.
    fn play(&self, field: &mut [Entrant], pass: usize, seeds: Range<usize>) -> Result<(), Error> {
        let TuningSearch { conditions, effort, seed, .. } = self.search;
        let (first, players) = (seed.wrapping_add((pass * effort.seeds_a_pass()) as u64), conditions.players.len());
        let play = |tuning: Tuning, place: usize| {
            let (setting, seed) =
                ((Director::BuiltIn(self.director), tuning), first.wrapping_add((place / players) as u64));
            let outcome = conditions.play(self.plot, &setting, place % players, seed);
            let (director, player) = (self.director.name().into(), conditions.players[place % players].0.to_string());
            (self.report)(outcome.as_ref().err().map(|why| Mishap { director, player, seed, why: why.clone() }));
            outcome
        };
        let row = |place: usize| field.par_iter().map(|entrant| play(entrant.tuning, place)).collect::<Vec<_>>();
        let rows: Vec<_> =
            (seeds.start * players..seeds.end * players).into_par_iter().with_max_len(1).map(row).collect();
        let mut failure = None;
        for row in rows {
            let records = row.into_iter().collect::<Result<Vec<_>, _>>().map_err(|why| failure = Some(why));
            let mut records = records.unwrap_or_default().into_iter();
            field.iter_mut().for_each(|entrant| entrant.runs.push(records.next()));
        }
        match failure.filter(|_| field[0].runs.iter().all(Option::is_none)) {
            Some(why) => Err(Error::Invalid(format!("every run failed; in the last, {why}"))),
            None => Ok(()),
        }
    }
}
