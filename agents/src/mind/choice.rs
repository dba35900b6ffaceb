//! The weighted reasoner's four-step choice.

use callboard_engine::Dice;
use callboard_model::{Bindings, PendingChoice};

/// How a branch stands in a choice.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub branch: usize,
    pub force: f64,
    pub weight: f64,
    /// With its targets picked: a choice is of an option and its targets together.
    pub bindings: Bindings,
    pub verdict: Verdict,
}

impl From<Score> for PendingChoice {
    fn from(score: Score) -> Self {
        Self { branch: score.branch, bindings: score.bindings }
    }
}

/// The step that removed a branch, if any did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Weightless,
    Outforced,
    Outweighed,
    Standing,
}

/// The branches in one choice.
#[derive(Clone, Debug, Default)]
pub struct Scores(pub Vec<Score>);

impl Scores {
    pub fn choose(&mut self, cutoff: f64, dice: &mut Dice) -> Option<Score> {
        self.narrow(cutoff);
        let weight = |score: &Score| if score.verdict == Verdict::Standing { score.weight } else { 0.0 };
        Some(self.0[dice.by_weight(self.0.iter().map(weight))?])
    }

    /// The three steps that leave nothing to chance: it drops those with no weight, keeps those with the highest force,
    /// and drops those that weigh less than a share of the best.
    pub fn narrow(&mut self, cutoff: f64) {
        let (mut highest, mut best) = (f64::MIN, 0.0);
        for score in self.0.iter().filter(|score| score.weight > 0.0) {
            if (score.force, score.weight) > (highest, best) {
                (highest, best) = (score.force, score.weight);
            }
        }
        for score in &mut self.0 {
            score.verdict = match *score {
                Score { weight, .. } if weight <= 0.0 => Verdict::Weightless,
                Score { force, .. } if force < highest => Verdict::Outforced,
                Score { weight, .. } if weight < best * cutoff => Verdict::Outweighed,
                _ => Verdict::Standing,
            };
        }
    }

    /// The branches that no step has removed.
    pub fn standing(&self) -> impl Iterator<Item = &Score> + Clone {
        self.0.iter().filter(|score| score.verdict == Verdict::Standing)
    }
}
