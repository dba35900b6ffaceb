//! Each director's measures, and how they differ from another's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Evidence, Measure, Run};
use crate::experiment::{Swept, Trial};
use crate::statistics::{Estimate, Jackknife};

/// An estimate for each of some measures, where there are runs enough to give one.
#[derive(Clone, Debug, Serialize)]
pub struct Measures(BTreeMap<Measure, Option<Estimate>>);

/// One director's results with one player, or with all.
#[derive(Clone, Debug, Serialize)]
pub struct Cell {
    pub director: String,
    pub player: String,
    /// The runs that the figures rest on, which leaves out those that failed.
    pub runs: usize,
    pub failed: usize,
    pub seeds: usize,
    #[serde(flatten)]
    pub measures: Measures,
    /// How many different plots were told.
    pub plots: usize,
    /// The share of runs that reached each ending.
    pub endings: BTreeMap<String, Option<Estimate>>,
}

/// One director's measures less another's, over the players and seeds on which neither failed.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub director: String,
    pub against: String,
    pub player: String,
    pub pairs: usize,
    pub seeds: usize,
    #[serde(flatten)]
    pub measures: Measures,
    /// The one's means over the other's.
    pub ratios: Measures,
}

/// A director's pooled results as one of its knobs is turned.
#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub director: String,
    pub knob: String,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub value: f64,
    #[serde(flatten)]
    pub cell: Cell,
}

impl Measures {
    fn of(measures: &[Measure], estimate: impl Fn(Measure) -> Option<Estimate>) -> Self {
        Self(measures.iter().map(|&measure| (measure, estimate(measure))).collect())
    }

    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        *self.0.get(&measure)?
    }
}

impl Cell {
    pub(super) fn of(evidence: Evidence<'_>, arm: usize, player: Option<usize>) -> Self {
        let runs = evidence.of(arm, player);
        let share = |ending: &String| {
            let is_it =
                |run: &Run<'_>| (run.trial.round, f64::from(run.record.summary.ending.as_ref() == Some(ending)));
            Estimate::of_share(&Jackknife::of_mean(runs.iter().map(is_it)), runs.len())
        };
        let endings = evidence.design.plot.iter().filter(|point| point.ending);
        Self {
            director: evidence.design.arm(arm).director.clone(),
            player: evidence.player_name(player),
            runs: runs.len(),
            failed: evidence.failed(arm, player),
            seeds: seeds(&runs),
            measures: Measures::of(&Measure::ALL, |measure| measure.level(&runs)),
            plots: runs.iter().map(|run| &run.record.plot).collect::<BTreeSet<_>>().len(),
            endings: endings.map(|ending| (ending.id.clone(), share(&ending.id))).collect(),
        }
    }
}

impl Difference {
    const RATIOS: [Measure; 3] = [Measure::Violations, Measure::Intrusiveness, Measure::IntrusivenessPerMinute];

    pub(super) fn all(evidence: Evidence<'_>) -> Vec<Self> {
        let subject = evidence.design.subject();
        let mut arms: Vec<_> = (0..evidence.design.directors.len()).filter(|&arm| arm != subject).collect();
        arms.push(subject);
        let mut differences = Vec::new();
        while let Some(arm) = arms.pop() {
            for &against in &arms {
                let players = std::iter::once(None).chain((0..evidence.design.players.len()).map(Some));
                differences.extend(players.map(|player| Self::of(evidence, arm, against, player)));
            }
        }
        differences
    }

    fn of(evidence: Evidence<'_>, arm: usize, against: usize, player: Option<usize>) -> Self {
        let with_twin = |run: Run<'_>| {
            let trial = Trial { arm: against, ..run.trial };
            Some(Run { trial, record: evidence.runs.get(&trial)?.as_ref().ok()? })
        };
        let (one, other): (Vec<_>, Vec<_>) =
            evidence.of(arm, player).into_iter().filter_map(|run| Some((run, with_twin(run)?))).unzip();
        Self {
            director: evidence.design.arm(arm).director.clone(),
            against: evidence.design.arm(against).director.clone(),
            player: evidence.player_name(player),
            pairs: one.len(),
            seeds: seeds(&one),
            measures: Measures::of(&Measure::ALL, |measure| measure.difference(&one, &other)),
            ratios: Measures::of(&Self::RATIOS, |measure| measure.ratio(&one, &other)),
        }
    }
}

impl Curve {
    pub(super) fn all(evidence: Evidence<'_>) -> Vec<Self> {
        let mut curves = Vec::<Self>::new();
        for (index, arm) in evidence.design.arms().enumerate() {
            let Some(Swept { knob, value }) = arm.swept.clone() else { continue };
            let setting = Setting { value, cell: Cell::of(evidence, index, None) };
            match curves.last_mut().filter(|curve| curve.director == arm.director) {
                Some(curve) => curve.settings.push(setting),
                None => curves.push(Self { director: arm.director.clone(), knob, settings: vec![setting] }),
            }
        }
        curves
    }
}

fn seeds(runs: &[Run<'_>]) -> usize {
    runs.iter().map(|run| run.trial.round).collect::<BTreeSet<_>>().len()
}
