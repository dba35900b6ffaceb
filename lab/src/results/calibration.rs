//! Whether the forecasts come true.
//!
//! A forecast is the risk of a missed deadline if the story is left alone, so it is scored under `shadow`, which
//! leaves it alone. Every forecast counts once, in the base rates too: a point that is going to be missed stays open
//! longer and is forecast more often, so a base rate taken over runs would be too easy to beat.

use callboard_runtime::Mode;
use serde::Serialize;

use super::{Evidence, Run};
use crate::experiment::{Point, PointRecord};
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
    pub reference: Option<f64>,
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

/// Of some forecasts: their number, the number whose deadline was missed, their squared errors, and their risks.
type Tally = [f64; 4];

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
            let of_point = |point: &Point| tally(run.record.points.get(&point.id), |_| true);
            (run.trial.round, plot.iter().flat_map(of_point).collect::<Vec<_>>())
        };
        let sample = |statistic: fn(&[f64]) -> f64| Jackknife::of_totals(runs.iter().map(tallies), statistic);
        let brier = sample(|totals| sum(totals, |tally| tally[2]) / sum(totals, |tally| tally[0]));
        let reference = sample(|totals| sum(totals, base_rates_errors) / sum(totals, |tally| tally[0]));
        let skill = brier.with(&reference, |brier, reference| 1.0 - brier / reference);
        Self {
            forecasts: sample(|totals| sum(totals, |tally| tally[0])).value().unwrap_or_default() as usize,
            seeds: brier.seeds(),
            base_rate: sample(|totals| sum(totals, |it| it[1]) / sum(totals, |it| it[0])).value().map(rounded),
            brier: Estimate::of(&brier).map(|brier| brier.within(0.0, 1.0)),
            reference: reference.value().map(rounded),
            skill: Estimate::of(&skill).map(|skill| skill.within(f64::NEG_INFINITY, 1.0)),
        }
    }
}

impl Band {
    fn of(runs: &[Run<'_>], band: usize) -> Option<Self> {
        let is_inside = |risk: f64| ((risk * BANDS as f64 + 1e-9) as usize).min(BANDS - 1) == band;
        let of_run = |run: &Run<'_>| {
            let tallies = run.record.points.values().map(|point| tally(Some(point), is_inside));
            tallies.filter(|tally| tally[0] > 0.0).map(|tally| (run.trial.round, tally.to_vec())).collect::<Vec<_>>()
        };
        // A point's forecasts in one run share one outcome, so together they are worth one trial at most.
        let trials: Vec<_> = runs.iter().flat_map(of_run).collect();
        let sample = |statistic: fn(&[f64]) -> f64| Jackknife::of_totals(trials.clone(), statistic);
        Some(Self {
            from: band as f64 / BANDS as f64,
            to: (band + 1) as f64 / BANDS as f64,
            forecasts: sample(|tally| tally[0]).value()? as usize,
            risk: rounded(sample(|tally| tally[3] / tally[0]).value()?),
            missed: Estimate::of_share(&sample(|tally| tally[1] / tally[0]), trials.len())?,
        })
    }
}

fn tally(point: Option<&PointRecord>, counts: impl Fn(f64) -> bool) -> Tally {
    let mut tally = Tally::default();
    let Some(point) = point else { return tally };
    for &(risk, times) in point.forecasts.iter().filter(|(risk, _)| counts(*risk)) {
        let outcome = f64::from(point.missed);
        let parts = [1.0, outcome, (risk - outcome) * (risk - outcome), risk];
        tally.iter_mut().zip(parts).for_each(|(total, part)| *total += part * times as f64);
    }
    tally
}

/// Sums something over the points, whose tallies lie end to end.
fn sum(totals: &[f64], of_point: fn(&[f64]) -> f64) -> f64 {
    totals.chunks(Tally::default().len()).map(of_point).sum()
}

/// The squared errors of forecasting a point's base rate every time.
fn base_rates_errors(tally: &[f64]) -> f64 {
    if tally[0] > 0.0 { tally[1] * (1.0 - tally[1] / tally[0]) } else { 0.0 }
}
