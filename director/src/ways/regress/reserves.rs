//! The deeds that were ready in any sketch. They are tried if the best sketch fails.

use callboard_model::{Deed, WayStep};
use rustc_hash::FxHashSet;

use super::sketch::Sketch;

#[derive(Default)]
pub struct Reserves {
    /// Each with the cost of the first sketch that it was ready in.
    steps: Vec<(f64, WayStep)>,
    deeds: FxHashSet<Deed>,
    /// What is being worked out now, with which each new step is marked.
    pub purpose: Purpose,
}

/// What some deeds are for.
#[derive(Clone, Copy, Default)]
pub struct Purpose {
    /// A precondition of the point that is sought, and not of one that comes before it.
    pub precondition: Option<usize>,
    /// To hint at them would give away a secret role.
    pub is_secret: bool,
}

impl Purpose {
    /// Keeping clear of a danger. That is for no one precondition, and must not be put down to one of some other point.
    pub const SAFETY: Self = Self { precondition: Some(0), is_secret: false };

    pub fn mark(self, step: &mut WayStep) {
        step.precondition = self.precondition.unwrap_or(step.precondition);
        step.is_secret |= self.is_secret;
    }

    /// The same, on the way to an `outer` one.
    pub fn within(self, outer: Self) -> Self {
        Self { precondition: outer.precondition.or(self.precondition), is_secret: outer.is_secret || self.is_secret }
    }
}

impl Reserves {
    pub fn keep(&mut self, sketch: &Sketch) {
        for lead in sketch.leads.iter().filter(|lead| lead.is_ready && self.deeds.insert(lead.step.deed)) {
            let mut step = lead.step;
            self.purpose.mark(&mut step);
            self.steps.push((sketch.cost, step));
        }
    }

    /// Those of the cheapest sketches first.
    pub fn into_steps(mut self) -> impl Iterator<Item = WayStep> {
        self.steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.steps.into_iter().map(|(_, step)| step)
    }
}
