//! Whether the forecasts come true.
//!
//! A forecast is the risk of a missed deadline if the story is left alone, so it is scored under `shadow`, which
//! leaves it alone. Every forecast counts once, in the base rates too: a point that is going to be missed stays open
//! longer and is forecast more often, so a base rate taken over runs would be too easy to beat.

use callboard_runtime::Mode;
use serde::Serialize;

use super::{Evidence, Run};
use crate::experiment::{Forecasts, Point, PointRecord};
use crate::statistics::{Estimate, Jackknife, rounded};

/// How many equal bands of risk the reliability plot has.
const BANDS: usize = 10;

#[derive(Clone, Debug, Serialize)]
pub struct Calibration {
    #[serde(flatten)]
    pub score: Score,
    /// The bands of risk that hold any forecast.
    pub reliability: Vec<Band>,
    /// Each against that player's own base rates, which is harder.
    pub players: Vec<Named>,
    pub points: Vec<Named>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Score {
    pub forecasts: usize,
    pub seeds: usize,
    /// The share of them whose deadline was then missed.
    pub base_rate: Option<f64>,
    /// The mean of the squared errors.
    pub brier: Option<Estimate>,
    /// The same, for always forecasting each point's base rate.
    pub base_rate_brier: Option<f64>,
    /// One less the ratio of those: 1 is perfect, and 0 no better than the base rates. None if they make no error.
    pub skill: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Named {
    pub id: String,
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Clone, Debug, Serialize)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub forecasts: usize,
    /// Their mean.
    pub risk: f64,
    /// The share of them whose deadline was then missed.
    pub missed: Estimate,
}

/// Sums over some forecasts. The jackknife is given tallies as numbers, end to end.
#[derive(Clone, Copy, Default)]
struct Tally {
    forecasts: f64,
    /// Those whose deadline was then missed.
    misses: f64,
    squared_errors: f64,
    risks: f64,
}

impl Calibration {
    pub(super) fn of(evidence: Evidence<'_>) -> Option<Self> {
        let design = evidence.design;
        let shadow = design.directors.iter().position(|arm| arm.director == Mode::Shadow.name())?;
        let runs = evidence.of(shadow, None);
        let player = |(index, id): (usize, &String)| Named {
            id: id.clone(),
            score: Score::of(&evidence.of(shadow, Some(index)), &design.plot),
        };
        let point =
            |point: &Point| Named { id: point.id.clone(), score: Score::of(&runs, std::slice::from_ref(point)) };
        Some(Self {
            score: Score::of(&runs, &design.plot),
            reliability: (0..BANDS).filter_map(|band| Band::of(&runs, band)).collect(),
            players: design.players.iter().enumerate().map(player).collect(),
            points: design.plot.iter().map(point).filter(|point| point.score.forecasts > 0).collect(),
        })
    }
}

impl Score {
    fn of(runs: &[Run<'_>], plot: &[Point]) -> Self {
        let tallies = |run: &Run<'_>| {
            let of_point = |point: &Point| run.record.points.get(&point.id).map(|point| Tally::of(point, |_| true));
            (run.trial.round, plot.iter().flat_map(|point| of_point(point).unwrap_or_default().numbers()).collect())
        };
        let total = |part: fn(Tally) -> f64| Tally::total(runs.iter().map(tallies), part);
        let forecasts = total(|tally| tally.forecasts);
        let mean = |part| total(part).with(&forecasts, |sum, count| sum / count);
        let (brier, base_rate_brier) = (mean(|tally| tally.squared_errors), mean(Tally::squared_errors_of_base_rate));
        let skill = brier.with(&base_rate_brier, |brier, base_rate_brier| 1.0 - brier / base_rate_brier);
        Self {
            forecasts: forecasts.value().unwrap_or_default() as usize,
            seeds: brier.seeds(),
            base_rate: mean(|tally| tally.misses).value().map(rounded),
            brier: Estimate::of(&brier).map(|brier| brier.within(0.0, 1.0)),
            base_rate_brier: base_rate_brier.value().map(rounded),
            skill: Estimate::of(&skill).map(|skill| skill.within(f64::NEG_INFINITY, 1.0)),
        }
    }
}

impl Band {
    fn of(runs: &[Run<'_>], band: usize) -> Option<Self> {
        let is_inside = |risk: f64| ((risk * BANDS as f64 + 1e-9) as usize).min(BANDS - 1) == band;
        let of_run = |run: &Run<'_>| {
            let tallies = run.record.points.values().map(|point| Tally::of(point, is_inside));
            let tallies = tallies.filter(|tally| tally.forecasts > 0.0);
            tallies.map(|tally| (run.trial.round, tally.numbers().to_vec())).collect::<Vec<_>>()
        };
        // A point's forecasts in one run share one outcome, so together they are worth one trial at most.
        let trials: Vec<_> = runs.iter().flat_map(of_run).collect();
        let total = |part: fn(Tally) -> f64| Tally::total(trials.iter().cloned(), part);
        let forecasts = total(|tally| tally.forecasts);
        let mean = |part| total(part).with(&forecasts, |sum, count| sum / count);
        Some(Self {
            from: band as f64 / BANDS as f64,
            to: (band + 1) as f64 / BANDS as f64,
            forecasts: forecasts.value()? as usize,
            risk: rounded(mean(|tally| tally.risks).value()?),
            missed: Estimate::of_share(&mean(|tally| tally.misses), trials.len())?,
        })
    }
}

impl Tally {
    /// Of a point's forecasts in one run, where their risk is one that counts.
    fn of(point: &PointRecord, counts: impl Fn(f64) -> bool) -> Self {
        let (mut tally, outcome) = (Self::default(), f64::from(point.missed));
        for &Forecasts { risk, count } in point.forecasts.iter().filter(|alike| counts(alike.risk)) {
            let count = count as f64;
            tally.forecasts += count;
            tally.misses += outcome * count;
            tally.squared_errors += (risk - outcome) * (risk - outcome) * count;
            tally.risks += risk * count;
        }
        tally
    }

    fn numbers(self) -> [f64; 4] {
        [self.forecasts, self.misses, self.squared_errors, self.risks]
    }

    /// Each item is a seed's number and a row of tallies. Adds the rows up, and then sums `part` along the result.
    fn total(rows: impl Iterator<Item = (usize, Vec<f64>)>, part: fn(Self) -> f64) -> Jackknife {
        let tally =
            |&[forecasts, misses, squared_errors, risks]: &[f64; 4]| Self { forecasts, misses, squared_errors, risks };
        Jackknife::of_totals(rows, |totals| totals.as_chunks().0.iter().map(tally).map(part).sum())
    }

    /// Had every forecast been the share of them that were missed.
    fn squared_errors_of_base_rate(self) -> f64 {
        if self.forecasts > 0.0 { self.misses * (1.0 - self.misses / self.forecasts) } else { 0.0 }
    }
}
