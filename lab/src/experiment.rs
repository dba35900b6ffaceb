//! Every director against every test player, on the same seeds.

use std::ops::ControlFlow;

use callboard_runtime::{Attendance, Drama, Mode, Seconds, Story, Summary};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Estimate, Habit, play_taking_hints};

#[derive(Clone, Debug)]
pub struct Experiment {
    pub directors: Vec<Mode>,
    pub players: Vec<Habit>,
    /// For each pair of director and player; at least 1.
    pub runs: usize,
    /// The first run's seed. Each later run takes the next.
    pub seed: u64,
    /// A run that has not ended by now is stopped.
    pub limit: Seconds,
    /// The share of hints that test players take, from 0 to 1.
    pub hints: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Results {
    pub cells: Vec<Cell>,
    /// For each director, all the players' runs together.
    pub pooled: Vec<Cell>,
}

/// One director's results with one player. Each is for a run.
#[derive(Clone, Debug, Serialize)]
pub struct Cell {
    pub director: &'static str,
    pub player: &'static str,
    pub runs: usize,
    pub violations: Estimate,
    pub unreached: Estimate,
    pub completion: Estimate,
    pub directions: Estimate,
    pub intrusiveness: Estimate,
}

impl Experiment {
    pub fn total_runs(&self) -> usize {
        self.directors.len() * self.players.len() * self.runs
    }

    /// Runs on `jobs` threads, or one for each core, and calls `progress` after each run. The results do not depend
    /// on the number of threads.
    pub fn run(
        &self,
        story: &Story,
        jobs: Option<usize>,
        progress: impl Fn() + Sync,
    ) -> Result<Results, rayon::ThreadPoolBuildError> {
        let play = |drama: &mut Drama, index: usize| {
            let (cell, seed) = (index / self.runs, self.seed.wrapping_add((index % self.runs) as u64));
            drama.reset(seed, self.directors[cell / self.players.len()]);
            play_taking_hints(drama, self.players[cell % self.players.len()], self.hints, seed, self.limit, |_| {
                ControlFlow::Continue(())
            });
            progress();
            drama.summary()
        };
        let fresh = || Drama::new(story, 0, Mode::None).attended(Attendance::Nobody);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or_default()).build()?;
        let summaries: Vec<_> =
            pool.install(|| (0..self.total_runs()).into_par_iter().with_max_len(8).map_init(fresh, play).collect());
        let by_director = || self.directors.iter().zip(summaries.chunks(self.runs * self.players.len()));
        let cells = by_director().flat_map(|(&director, runs)| {
            self.players
                .iter()
                .zip(runs.chunks(self.runs))
                .map(move |(player, runs)| Cell::of(director, player.name(), runs))
        });
        Ok(Results {
            cells: cells.collect(),
            pooled: by_director().map(|(&director, runs)| Cell::of(director, "all", runs)).collect(),
        })
    }
}

impl Cell {
    fn of(director: Mode, player: &'static str, runs: &[Summary]) -> Self {
        let amount = |measure: fn(&Summary) -> f64| Estimate::of_amount(&runs.iter().map(measure).collect::<Vec<_>>());
        Self {
            director: director.name(),
            player,
            runs: runs.len(),
            violations: amount(|run| run.violations as f64),
            unreached: amount(|run| run.unreached as f64),
            completion: Estimate::of_share(runs.iter().filter(|run| run.completed).count(), runs.len()),
            directions: amount(|run| run.directions as f64),
            intrusiveness: amount(|run| run.intrusiveness),
        }
    }
}
