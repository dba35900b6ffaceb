//! One of the settings that a search compares.

use callboard_runtime::Tuning;

use crate::experiment::Record;

/// A setting, with its runs so far in order of seed and then of player. Those that were struck out are empty.
pub struct Entrant {
    pub tuning: Tuning,
    pub runs: Vec<Option<Record>>,
}

impl Entrant {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, runs: Vec::new() }
    }
}
