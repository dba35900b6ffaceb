//! The session, as an exercise that speaks DIS sees it.

use callboard_dis::LinkedDrama;
use callboard_runtime::{Drama, Input};

use crate::session::Session;

impl LinkedDrama for Session<'_> {
    fn drama(&self) -> &Drama {
        self.timeline.drama()
    }

    fn give(&mut self, input: Input) {
        // Whoever set a variable is told what it now is, which shows a refusal.
        let _ = Session::give(self, input);
    }

    fn set_running(&mut self, is_running: bool) {
        self.pace(Some(is_running), None);
    }
}

impl Session<'_> {
    /// Acts on whatever the exercise has sent, and tells it whatever has changed.
    pub fn exchange_with_exercise(&mut self) {
        if let Some(mut link) = self.link.take() {
            link.exchange(self);
            self.link = Some(link);
        }
    }
}
