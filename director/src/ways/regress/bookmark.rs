//! Putting a regression down half way, so that no tick has to do the whole of a long one.
//!
//! A regression is deeply recursive, so it cannot be left standing. It is unwound, and later begun again from the top.
//! All that it had finished is remembered, so it comes back to the same place for little work, and it must count and note
//! nothing on the way there.

/// How much [work](crate::work) a regression does before it is put down.
const WORK_AT_A_TIME: u32 = 300;

/// Where a regression has got to.
pub struct Bookmark {
    /// How many turns have been taken by the wishes that are still being worked on. Those of a finished wish do not
    /// count, since it is not gone through again.
    turn: u32,
    phase: Phase,
}

#[derive(Clone, Copy)]
enum Phase {
    /// It is on new ground, and may go on until it has done so much work since it was last taken up.
    Exploring { allowed: u32 },
    /// It was put down at this turn, and is being unwound.
    PutDown(u32),
    /// It is on its way back to this turn.
    Retracing(u32),
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { turn: 0, phase: Phase::Exploring { allowed: WORK_AT_A_TIME } }
    }
}

impl Bookmark {
    /// Passes a place at which it can be put down, having done so much `work` since it was last taken up.
    pub fn take_turn(&mut self, work: u32) -> u32 {
        self.turn += 1;
        match self.phase {
            Phase::Exploring { allowed } if work > allowed => self.put_down(),
            // If coming back was dear it goes on for as long again, so that no more than half of its work is wasted.
            Phase::Retracing(turn) if self.turn >= turn => {
                self.phase = Phase::Exploring { allowed: work + work.max(WORK_AT_A_TIME) };
            }
            _ => {}
        }
        self.turn
    }

    /// Notes that the wish which was begun at this turn is finished.
    pub fn finish_wish(&mut self, turn: u32) {
        self.turn = turn;
        // Only a loop that has been stopped for overwork can turn it off its old track, and then it must not wander unchecked.
        if let Phase::Retracing(_) = self.phase {
            self.phase = Self::default().phase;
        }
    }

    pub fn put_down(&mut self) {
        self.phase = Phase::PutDown(self.turn);
    }

    /// Sets out for where it was put down. False if it was not.
    pub fn take_up(&mut self) -> bool {
        let Phase::PutDown(turn) = self.phase else { return false };
        *self = Self { turn: 0, phase: Phase::Retracing(turn) };
        true
    }

    pub fn is_exploring(&self) -> bool {
        matches!(self.phase, Phase::Exploring { .. })
    }

    pub fn is_put_down(&self) -> bool {
        matches!(self.phase, Phase::PutDown(_))
    }
}
