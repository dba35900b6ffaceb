//! Working backwards in a story that is too large to go through every cause of everything.
//!
//! A hasty regression tries each wish first with only the causes that lack nothing, then with those that lack one thing,
//! and only then with the rest. It settles for the best of the first few that would do.

use super::sketch::Sketch;

/// The most unmet requirements that a cause may have, in each round.
const ROUNDS: [usize; 3] = [0, 1, usize::MAX];
/// How many causes that would do are compared.
const ENOUGH: usize = 6;

/// Which causes may be followed up for the wish in hand.
#[derive(Clone, Copy, Default)]
pub struct Haste {
    most_unmet: usize,
    found: usize,
}

impl Haste {
    pub fn rounds() -> impl Iterator<Item = Self> {
        ROUNDS.into_iter().map(|most_unmet| Self { most_unmet, found: 0 })
    }

    pub fn is_last_round(self) -> bool {
        self.most_unmet == usize::MAX
    }

    /// Whether a cause may be, given whether each of its requirements is met.
    pub fn allows(self, are_met: impl Iterator<Item = bool>) -> bool {
        self.found < ENOUGH
            && (self.is_last_round() || are_met.filter(|&is_met| !is_met).nth(self.most_unmet).is_none())
    }

    pub fn note_found(&mut self, sketch: &Sketch) {
        self.found += usize::from(!sketch.is_makeshift);
    }
}
