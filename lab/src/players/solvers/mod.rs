//! Test players who can solve a puzzle: by knowing its walkthrough, or by doing as hints say.
//!
//! Each has only what a person at the keyboard has: the view, the replies to commands, `help`, and the events that
//! its character witnesses.

mod errand;
mod hints;
mod newcomer;
mod pottering;
mod retry;
mod verbs;
mod walker;

use callboard_runtime::{Drama, Event, EventKind};

pub(super) use errand::Errand;
pub(super) use hints::HintTaker;
pub use newcomer::Newcomer;
pub(super) use pottering::explore;
pub(super) use verbs::on_a_whim;
pub use walker::{Manner, Walker};

/// A test player who types commands and reads the replies.
pub trait Solver {
    /// The id of the player whose place it is in.
    fn who(&self) -> &str;

    /// Called once a second, with what its character has witnessed since the last call.
    fn take_turn(&mut self, keyboard: &mut Keyboard<'_>, now: f64, news: News);
}

/// One player's side of a drama, which shows nothing that is hidden from them.
pub type Keyboard<'a> = callboard_runtime::Player<'a>;

/// What a player has noticed lately.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    /// They have seen or heard something, which may be a hint.
    pub is_eventful: bool,
    /// They have been told that their command failed on the way.
    pub has_failed: bool,
}

/// A solver, and what it has yet to be told.
pub struct Seat {
    solver: Box<dyn Solver>,
    news: News,
}

impl Seat {
    pub fn new(solver: impl Solver + 'static) -> Self {
        Self { solver: Box::new(solver), news: News::default() }
    }

    pub fn witness(&mut self, events: &[Event]) {
        let who = self.solver.who();
        for event in events.iter().filter(|event| event.witnesses.iter().any(|witness| witness == who)) {
            match event.kind {
                EventKind::DirectionFailed { .. } => self.news.has_failed = true,
                EventKind::Narration { .. } | EventKind::Say { .. } | EventKind::Action { .. } => {
                    self.news.is_eventful = true;
                }
                _ => {}
            }
        }
    }

    pub fn take_turn(&mut self, drama: &mut Drama) {
        let now = drama.now().0;
        if let Ok(mut keyboard) = drama.player(Some(self.solver.who())) {
            self.solver.take_turn(&mut keyboard, now, std::mem::take(&mut self.news));
        }
    }
}
