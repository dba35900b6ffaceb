//! Finding each director's best settings for a story, by one search that favours none of them.

mod entrant;
mod race;
mod space;
mod summary;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use callboard_runtime::Mode;

use crate::experiment::{Record, plot_of};
use crate::results::Mishap;
use crate::{Conditions, Error, Progress};
use race::Race;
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
    /// What a wrecked run costs. Without it, a setting could save on both by letting the story end badly and early.
    pub wreck_price: f64,
    /// The first seed. The search takes those that follow as it needs them.
    pub seed: u64,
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
    /// Each director must have knobs.
    ///
    /// # Errors
    /// If there is no seed and player on which all its settings could be played.
    pub fn run(&self, progress: Progress<'_>) -> Result<Tuned, Error> {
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
        let is_wrecked = record.harm.is_some_and(|harm| harm.wrecked);
        record.summary.intrusiveness
            + self.price * record.summary.violations as f64
            + self.wreck_price * f64::from(is_wrecked)
    }
}
