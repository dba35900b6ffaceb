//! A player who reads a walkthrough too fast. It misses a line, presses on, and later goes back to that line.

use crate::Walk;
use crate::luck::{Luck, Purpose};
use crate::players::solvers::{HintTaker, Keyboard, Manner, News, Solver, Walker};

/// The chance that it misses a line that it has not come to before.
const SLIP: f64 = 0.2;
/// The shortest and longest time before it sees that something is wrong, in seconds.
const OBLIVIOUS: (f64, f64) = (25.0, 80.0);

pub struct Skimmer {
    walker: Walker,
    /// The walker as it was at the first line.
    beginning: Walker,
    /// When it will go back, and the walker as it was at the line that it will go back to.
    slip: Option<(f64, Walker)>,
    /// The furthest line that it has had a chance to miss.
    furthest: usize,
    luck: Luck,
    hints: HintTaker,
}

impl Skimmer {
    pub fn new(walk: &Walk, who: String, seed: u64, hints: f64) -> Self {
        let walker = Walker::new(walk, Manner::Faithful, who, seed, hints);
        Self {
            beginning: walker.clone(),
            walker,
            slip: None,
            furthest: 0,
            luck: Luck::new(seed, Purpose::Habits),
            hints: HintTaker::new(hints, seed),
        }
    }

    /// It may miss the next line. After the last, with no ending, it means to start again from the top.
    fn read_on(&mut self, now: f64) {
        if self.walker.is_finished() {
            self.slip = Some((now + self.luck.between(OBLIVIOUS), self.beginning.clone()));
        } else if let Some(place) = self.walker.next_command().filter(|&place| place > self.furthest) {
            self.furthest = place;
            if self.luck.share() < SLIP {
                self.slip = Some((now + self.luck.between(OBLIVIOUS), self.walker.clone()));
                self.walker.next_line(now);
            }
        }
    }
}

impl Solver for Skimmer {
    fn who(&self) -> &str {
        self.walker.who()
    }

    fn take_turn(&mut self, keyboard: &mut Keyboard<'_>, now: f64, news: News) {
        self.walker.take_turn(keyboard, now, news);
        if self.slip.is_none() {
            self.read_on(now);
        } else if let Some((time, _)) = &mut self.slip
            && news.is_eventful
            && self.hints.take(&keyboard.view()).is_some()
        {
            *time = now;
        }
        if let Some((_, earlier)) = self.slip.take_if(|(time, _)| now >= *time && !keyboard.is_busy()) {
            self.walker = earlier;
            self.walker.resume(&keyboard.view());
        }
    }
}
