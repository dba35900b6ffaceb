//! Putting a regression down half way, so that no tick has to do the whole of a long one.
//!
//! A regression is deeply recursive, so it cannot be left standing. It is unwound, and later begun again from the top.
//! All that it had finished is remembered, so it comes back to the same place for little work, and it must count and note
//! nothing on the way there.

/// Where a regression has got to.
pub struct Bookmark {
    /// How many turns have been taken by the wishes that are still being worked on. Those of a finished wish do not
    /// count, since it is not gone through again.
    turn: u32,
    /// How much [work](crate::work) it does before it is put down.
    work_at_a_time: u32,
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

impl Bookmark {
    pub fn new(work_at_a_time: u32) -> Self {
        Self { turn: 0, work_at_a_time, phase: Phase::Exploring { allowed: work_at_a_time } }
    }

    /// Passes a place at which it can be put down, having done so much `work` since it was last taken up.
    pub fn take_turn(&mut self, work: u32) -> u32 {
        self.turn += 1;
        match self.phase {
            Phase::Exploring { allowed } if work > allowed => self.put_down(),
            // If coming back was dear it goes on for as long again, so that no more than half of its work is wasted.
            Phase::Retracing(turn) if self.turn >= turn => {
                self.phase = Phase::Exploring { allowed: work + work.max(self.work_at_a_time) };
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
            self.phase = Phase::Exploring { allowed: self.work_at_a_time };
        }
    }

    pub fn put_down(&mut self) {
        self.phase = Phase::PutDown(self.turn);
    }

    /// Sets out for where it was put down. False if it was not.
    pub fn take_up(&mut self) -> bool {
        let Phase::PutDown(turn) = self.phase else { return false };
        (self.turn, self.phase) = (0, Phase::Retracing(turn));
        true
    }

    pub fn start_afresh(&mut self) {
        *self = Self::new(self.work_at_a_time);
    }

    pub fn is_exploring(&self) -> bool {
        matches!(self.phase, Phase::Exploring { .. })
    }

    pub fn is_put_down(&self) -> bool {
        matches!(self.phase, Phase::PutDown(_))
    }
}

#[cfg(test)]
mod tests {
    use callboard_compiler::{NoLibrary, Source, compile};
    use callboard_engine::{Detail, Workspace, World, opening_state};
    use callboard_model::{Attendance, Story};

    use super::Bookmark;
    use crate::spreading::at_once;
    use crate::ways::causes::Causes;
    use crate::ways::regress::{Regression, RegressionNotes};

    /// All that comes of working backwards from each point at the opening, and how often that was begun.
    fn answers(story: &Story, causes: &Causes, work_at_a_time: u32) -> (Vec<String>, usize) {
        let (workspace, beginnings) = (&mut Workspace::default(), std::cell::Cell::new(0));
        let mut state = opening_state(story, 1, Attendance::Person, workspace);
        let answer = |point| {
            let (world, notes) =
                (&mut World::new(story, &mut state, workspace, Detail::Forecast), &mut RegressionNotes::default());
            let mut regression = Regression::new(world, causes, notes, true);
            regression.bookmark = Bookmark::new(work_at_a_time);
            let sketch = at_once(regression.answer(|it| {
                beginnings.set(beginnings.get() + 1);
                it.preconditions(point)
            }));
            let reserves: Vec<_> = regression.reserves.into_steps().collect();
            format!("{:?}", (sketch, reserves, regression.signature, regression.work))
        };
        (story.plot.ids().map(answer).collect(), beginnings.get())
    }

    #[test]
    fn how_often_a_regression_is_put_down_makes_no_difference_to_what_it_finds() {
        for path in ["stories/marrow", "stories/haunt", "tests/stories/market.ron", "tests/stories/pawnshop.ron"] {
            let path = [env!("CARGO_MANIFEST_DIR"), "..", path].iter().collect();
            let story = compile(&Source::File(path), &NoLibrary).story.unwrap();
            let causes = Causes::of_story(&story);
            let (whole, fewest) = answers(&story, &causes, 1_000_000);
            for work_at_a_time in [0, 40] {
                let (in_parts, beginnings) = answers(&story, &causes, work_at_a_time);
                assert!(beginnings > fewest);
                assert_eq!(in_parts, whole);
            }
        }
    }
}
