//! What a search found, and the section of a story that says so.

use std::collections::BTreeSet;

use callboard_runtime::{Mode, Tuning};
use serde::Serialize;
use serde_json::{Map, Value};

use super::entrant::Entrant;
use super::{Effort, TuningSearch};
use crate::Measure;
use crate::experiment::Record;
use crate::output::{Style, Table};
use crate::results::Mishap;
use crate::statistics::{Estimate, Jackknife};

#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    /// Callboard's.
    version: &'static str,
    directors: Vec<Verdict>,
    /// To be pasted into the story. It keeps what the story sets for directors that were not searched.
    section: String,
    effort: Effort,
    runs_per_director: usize,
    /// Where a program failed. That player and seed were left out for every setting.
    failures: BTreeSet<Mishap>,
    price: f64,
    wreck_price: f64,
    first_seed: u64,
    last_seed: u64,
}

/// A director's setting before and after, each measured on seeds that the search did not choose by.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    director: &'static str,
    before: Standing,
    after: Standing,
    /// After less before, paired by seed.
    cost_change: Option<Estimate>,
    #[serde(skip)]
    tuning: Tuning,
}

/// The figures are means for a run.
#[derive(Clone, Debug, Serialize)]
struct Standing {
    tuning: Map<String, Value>,
    cost: Option<f64>,
    violations: Option<f64>,
    intrusiveness: Option<f64>,
    completion: Option<f64>,
    wrecked: Option<f64>,
}

impl Verdict {
    pub(super) fn of(search: &TuningSearch, director: Mode, [before, after]: &[Entrant; 2]) -> Self {
        let sample = |entrant: &Entrant, of: &dyn Fn(&Record) -> Option<f64>| {
            let seed_and_value = |(place, run): (usize, &Option<Record>)| {
                Some((place / search.conditions.players.len(), of(run.as_ref()?)?))
            };
            Jackknife::of_mean(entrant.runs.iter().enumerate().filter_map(seed_and_value))
        };
        let cost = |entrant| sample(entrant, &|run| Some(search.cost(run)));
        let standing = |entrant| {
            let mean = |measure: Measure| Some(Estimate::of(&sample(entrant, &|run| measure.of_run(run)))?.mean);
            Standing {
                tuning: values(director, &entrant.tuning).map(|(name, value)| (name.into(), value.into())).collect(),
                cost: Estimate::of(&cost(entrant)).map(|cost| cost.mean),
                violations: mean(Measure::Violations),
                intrusiveness: mean(Measure::Intrusiveness),
                completion: mean(Measure::Completion),
                wrecked: mean(Measure::Wrecked),
            }
        };
        Self {
            director: director.name(),
            before: standing(before),
            after: standing(after),
            cost_change: Estimate::of(&cost(after).with(&cost(before), |after, before| after - before)),
            tuning: after.tuning,
        }
    }

    /// A warning, if the setting is a new one and was not shown to be better.
    fn doubt(&self, seeds: usize) -> Option<String> {
        let (director, change) = (self.director, self.cost_change.filter(|_| self.before.tuning != self.after.tuning)?);
        if change.mean >= 0.0 {
            Some(format!("The new setting for `{director}` did no better than the old. Keep the old, or raise --runs."))
        } else if change.high >= 0.0 || seeds < 2 {
            Some(format!("The gain for `{director}` could be chance. Raise --runs to tell."))
        } else {
            None
        }
    }
}

impl Tuned {
    pub(super) fn new(search: &TuningSearch, directors: Vec<Verdict>, failures: BTreeSet<Mishap>) -> Self {
        let line = |&mode: &Mode| {
            let found = directors.iter().find(|verdict| verdict.director == mode.name()).map(|verdict| verdict.tuning);
            let kept = Some(search.conditions.story.tuning(mode)).filter(|tuning| *tuning != Tuning::default());
            let knobs: Vec<_> =
                values(mode, &found.or(kept)?).map(|(name, value)| format!("{name}: {value}")).collect();
            (!knobs.is_empty()).then(|| format!("    \"{}\": ({}),\n", mode.name(), knobs.join(", ")))
        };
        let seeds = (search.effort.passes + 1) * search.effort.seeds_a_pass();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            section: format!("tuning: {{\n{}}},", Mode::ALL.iter().filter_map(line).collect::<String>()),
            directors,
            effort: search.effort,
            runs_per_director: search.runs_a_director(),
            failures,
            price: search.price,
            wreck_price: search.wreck_price,
            first_seed: search.seed,
            last_seed: search.seed.wrapping_add(seeds as u64 - 1),
        }
    }

    /// That a program failed, if one did.
    pub fn objection(&self) -> Option<String> {
        Mishap::among(self.failures.iter())
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// The section, under comments that say how it was found. All of it can be pasted.
    pub fn to_text(&self) -> String {
        let mut table = Table::new(
            1,
            ["director", "violations", "intrusiveness", "completion", "wrecked", "cost", "change in cost"],
        );
        for Verdict { director, before, after, cost_change, .. } in &self.directors {
            let both = |of: fn(&Standing) -> Option<f64>, style: Style| {
                format!("{} -> {}", style.number(of(before)), style.number(of(after)))
            };
            let (plain, share) = (Style::of(Measure::Intrusiveness), Style::of(Measure::Completion));
            table.rows.push(vec![
                director.to_string(),
                both(|it| it.violations, plain),
                both(|it| it.intrusiveness, plain),
                both(|it| it.completion, share),
                both(|it| it.wrecked, share),
                both(|it| it.cost, plain),
                plain.signed().interval(*cost_change, self.effort.seeds_a_pass()),
            ]);
        }
        let Self { runs_per_director: runs, first_seed, last_seed, price, wreck_price, .. } = self;
        let notes = format!(
            "Each director had {runs} runs, on seeds {first_seed} to {last_seed}. Cost is intrusiveness, plus {price} for \
             each violation and {wreck_price} for a wrecked run.\nThe old and new settings, on seeds that chose nothing, with a 95% interval:\n{}",
            table.to_text()
        );
        let doubts = self.directors.iter().filter_map(|verdict| verdict.doubt(self.effort.seeds_a_pass()));
        let lines = notes.lines().map(String::from).chain(doubts);
        lines.map(|line| format!("// {line}\n")).chain([self.section.clone()]).collect()
    }
}

fn values(director: Mode, tuning: &Tuning) -> impl Iterator<Item = (&'static str, f64)> {
    director.knobs().iter().filter_map(|knob| Some((knob.name, tuning.get(knob.name)?)))
}
