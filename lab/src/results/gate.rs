//! Bounds that the results must keep to.

use super::{Measure, Mishap, Results};

/// A bound on the mean of the director under test, pooled over the players.
#[derive(Clone, Copy, Debug)]
pub enum Gate {
    AtMost(Measure, f64),
    AtLeast(Measure, f64),
}

impl Results {
    /// Every reason not to pass: the gates that were not met, and any failed runs.
    pub fn objections(&self, gates: &[Gate]) -> Vec<String> {
        let cell = &self.pooled[self.experiment.subject()];
        let objection = |gate: &Gate| {
            let (Gate::AtMost(measure, bound) | Gate::AtLeast(measure, bound)) = *gate;
            let (name, director) = (measure.name(), &cell.director);
            match (gate, cell.measures.get(measure).map(|estimate| estimate.mean)) {
                (_, None) => Some(format!("`{director}` has no runs by which to judge its {name}")),
                (Gate::AtMost(..), Some(mean)) if mean > bound => {
                    Some(format!("`{director}` has {name} of {mean}, and the most allowed is {bound}"))
                }
                (Gate::AtLeast(..), Some(mean)) if mean < bound => {
                    Some(format!("`{director}` has {name} of {mean}, and the least allowed is {bound}"))
                }
                _ => None,
            }
        };
        gates.iter().filter_map(objection).chain(Mishap::among(self.failures.iter())).collect()
    }
}

impl Mishap {
    /// How many runs failed, and why the first did.
    pub fn among<'a>(mut failures: impl ExactSizeIterator<Item = &'a Self>) -> Option<String> {
        let count = failures.len();
        let Self { director, player, seed, message } = failures.next()?;
        Some(format!("{count} of the runs failed; in the first ({director}, {player}, seed {seed}), {message}"))
    }
}
