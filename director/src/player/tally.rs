//! Counting how often something is so.

use serde::{Deserialize, Serialize};

/// How often something has been so, and how often not. It starts from a guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub yes: f64,
    pub no: f64,
}

impl Tally {
    /// A guess at a share, which is worth so many cases.
    pub fn guess(share: f64, cases: f64) -> Self {
        Self { yes: share * cases, no: (1.0 - share) * cases }
    }

    pub fn share(self) -> f64 {
        self.yes / (self.yes + self.no)
    }

    /// Counts one more case, which is so to a degree from 0 to 1.
    pub fn count(&mut self, degree: f64) {
        self.yes += degree;
        self.no += 1.0 - degree;
    }

    /// Settles one more case by luck from 0 to 1, and counts it.
    pub fn draw(&mut self, luck: f64) -> bool {
        let is_so = luck < self.share();
        self.count(f64::from(u8::from(is_so)));
        is_so
    }

    pub fn fade(&mut self, forgetting: f64) {
        self.yes *= 1.0 - forgetting;
        self.no *= 1.0 - forgetting;
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { yes: self.yes + other.yes, no: self.no + other.no }
    }
}
