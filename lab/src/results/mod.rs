//! What an experiment found. These types are the JSON of `eval` and `report`.

mod calibration;
mod cells;
mod gate;
mod measure;
mod points;

use serde::Serialize;

use crate::experiment::{Design, Record, Runs, Shard, Trial};
pub use calibration::{Calibration, Named};
pub use cells::{Cell, Curve, Difference, Measures};
pub use gate::Gate;
pub use measure::Measure;
pub use points::{Fate, PointResult};

/// In place of a player's name, for all of them together.
pub const POOLED: &str = "all";

#[derive(Clone, Debug, Serialize)]
pub struct Results {
    /// For each director and player.
    pub(crate) cells: Vec<Cell>,
    /// For each director, all the players' runs together.
    pub(crate) pooled: Vec<Cell>,
    /// The director under test, which the gates judge.
    pub(crate) subject: String,
    /// For each pair of directors, those with the subject first: pooled, and then with each player.
    pub(crate) differences: Vec<Difference>,
    /// If `shadow` is among the directors.
    pub(crate) calibration: Option<Calibration>,
    pub(crate) sweep: Vec<Curve>,
    pub(crate) points: Vec<PointResult>,
    /// The runs that are in no figure, because a program failed.
    pub(crate) failures: Vec<Mishap>,
    /// The runs in which part of the story ran away and was stopped. They are in the figures.
    pub(crate) faults: Vec<Mishap>,
    /// If these are the results of only a part of the experiment.
    pub(crate) shard: Option<Shard>,
    pub(crate) experiment: Design,
}

/// Something that went wrong in a run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Mishap {
    pub director: String,
    pub player: String,
    pub seed: u64,
    pub message: String,
}

/// A run that did not fail.
#[derive(Clone, Copy)]
struct Run<'a> {
    trial: Trial,
    record: &'a Record,
}

/// An experiment's runs, to be picked from.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    design: &'a Design,
    runs: &'a Runs,
}

impl Results {
    pub(crate) fn of(design: &Design, shard: Shard, runs: &Runs) -> Self {
        let (evidence, directors) = (Evidence { design, runs }, 0..design.directors.len());
        let cells = |arm| (0..design.players.len()).map(move |player| Cell::of(evidence, arm, Some(player)));
        let mishap = |trial: Trial, message: &String| Mishap {
            director: design.arm(trial.arm).director.clone(),
            player: design.players[trial.player].clone(),
            seed: design.seed_of(trial),
            message: message.clone(),
        };
        Self {
            cells: directors.clone().flat_map(cells).collect(),
            pooled: directors.map(|arm| Cell::of(evidence, arm, None)).collect(),
            subject: design.directors[design.subject()].director.clone(),
            differences: Difference::all(evidence),
            calibration: Calibration::of(evidence),
            sweep: Curve::all(evidence),
            points: design.plot.iter().map(|point| PointResult::of(evidence, point)).collect(),
            failures: runs.iter().filter_map(|(&trial, run)| Some(mishap(trial, run.as_ref().err()?))).collect(),
            faults: runs
                .iter()
                .filter_map(|(&trial, run)| Some(mishap(trial, run.as_ref().ok()?.fault.as_ref()?)))
                .collect(),
            shard: Some(shard).filter(|&shard| shard != Shard::WHOLE),
            experiment: design.clone(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl<'a> Evidence<'a> {
    /// An arm's runs that did not fail, with one player or with all.
    fn of(self, arm: usize, player: Option<usize>) -> Vec<Run<'a>> {
        let run = |(&trial, outcome): (&Trial, &'a Result<_, _>)| Some(Run { trial, record: outcome.as_ref().ok()? });
        self.runs.range(Self::span(arm, player)).filter_map(run).collect()
    }

    fn failed(self, arm: usize, player: Option<usize>) -> usize {
        self.runs.range(Self::span(arm, player)).filter(|(_, outcome)| outcome.is_err()).count()
    }

    fn span(arm: usize, player: Option<usize>) -> std::ops::RangeInclusive<Trial> {
        let first = Trial { arm, player: player.unwrap_or(0), round: 0 };
        first..=Trial { arm, player: player.unwrap_or(usize::MAX), round: usize::MAX }
    }

    fn player_name(self, player: Option<usize>) -> String {
        player.map_or(POOLED, |player| &self.design.players[player]).to_owned()
    }
}
