//! The after-action review, as one page and as CSV. This crate is internal: use `callboard review`.
//!
//! A [`Review`] is made from a [`Chronicle`] alone, and needs no story. Each play in the chronicle becomes an `Attempt`,
//! with its `sheet` of marks, its `timeline` and its tracks, and `page` and `spreadsheet` write those out.

mod attempt;
mod page;
mod row;
mod sheet;
mod spreadsheet;
mod timeline;

use callboard_runtime::Chronicle;

use attempt::Attempt;
pub use page::POLICY;

/// What happened in an exercise.
#[derive(Debug)]
pub struct Review {
    /// Never empty.
    attempts: Vec<Attempt>,
    caveats: Vec<String>,
}

impl Review {
    pub fn of(chronicle: &Chronicle) -> Self {
        let forgotten = "The oldest lines and tracks were dropped to save memory. A recording keeps them all.";
        Self {
            attempts: attempt::all_in(chronicle),
            caveats: chronicle.has_forgotten().then(|| forgotten.to_owned()).into_iter().collect(),
        }
    }

    /// Adds a sentence about how far it can be trusted.
    pub fn add_caveat(&mut self, sentence: impl Into<String>) {
        self.caveats.push(sentence.into());
    }

    /// One page of HTML, which has no script and loads nothing.
    pub fn page(&self) -> String {
        page::whole(&self.attempts, &self.caveats).into_string()
    }

    /// All that the page has, as one table.
    pub fn csv(&self) -> Vec<u8> {
        spreadsheet::csv(&self.attempts, &self.caveats)
    }
}
