//! Taking a drama back to an earlier moment, by its history or by a bookmark.

use super::Drama;
use crate::chronicle::Occasion;
use crate::history::{History, Moment};
use crate::simulation::Bookmark;

#[doc(hidden)]
impl Drama {
    /// Remembers everything from now on, in place of any history so far, in about `budget` bytes of bookmarks.
    pub fn keep_history(&mut self, budget: usize) {
        self.carry_on_from_here();
        self.steps_before_history = self.step_of(self.history.now());
        self.history = History::begin(&self.simulation, budget);
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Goes to a moment of its history, earlier or later, with no events waiting. What followed that moment is kept
    /// until time passes or an input has an effect.
    pub fn go_to(&mut self, moment: Moment) {
        self.history.go_to(&mut self.simulation, moment);
    }

    /// If it has been wound back, gives up what had followed.
    pub fn carry_on_from_here(&mut self) {
        if self.history.is_looking_back() {
            self.observe(Occasion::Rewind);
            self.history.forget_future();
            self.record_rewind();
        }
    }

    /// Lets go of the history before a moment.
    pub fn forget_before(&mut self, moment: Moment) {
        self.history.forget_before(moment);
    }

    /// A copy of the present, for a search that tries many plays from one place.
    pub fn bookmark(&self) -> Bookmark {
        self.simulation.bookmark()
    }

    /// The bookmark must be of the same story. Any history is no longer kept, since it does not lead there.
    pub fn go_back(&mut self, bookmark: &Bookmark) {
        self.simulation.resume(bookmark.clone());
        self.steps_before_history = self.step_of(self.history.end());
        self.history = History::default();
        self.record_rewind();
        self.observe(Occasion::Jump);
    }
}
