//! A player who means to manage alone, and looks at the walkthrough only when stuck. Each peek comes sooner than the
//! last, and takes in more lines.

use crate::Walk;
use crate::luck::{Luck, Purpose};
use crate::players::solvers::{Keyboard, Manner, Newcomer, News, Solver, Walker};

/// The shortest and longest time for which it will go without a new fact before its first peek, in seconds.
const PRIDE: (f64, f64) = (80.0, 200.0);
/// How long it waits for the ending after the last line, in seconds.
const PATIENCE: f64 = 60.0;

pub struct Peeker {
    alone: Newcomer,
    walker: Walker,
    peeks: u32,
    /// While it is peeking, the line at which it will stop.
    stops_at: Option<usize>,
    /// When it next asks itself whether it is stuck, and how many facts it knew when it last did.
    review: Option<(f64, usize)>,
    /// It types nothing before this time.
    rests_until: f64,
    luck: Luck,
}

impl Peeker {
    pub fn new(walk: &Walk, who: String, seed: u64, hints: f64) -> Self {
        Self {
            alone: Newcomer::new(who.clone(), seed, hints),
            walker: Walker::new(walk, Manner::Faithful, who, seed, hints),
            peeks: 0,
            stops_at: None,
            review: None,
            rests_until: 0.0,
            luck: Luck::new(seed, Purpose::Habits),
        }
    }

    fn take_stock(&mut self, keyboard: &mut Keyboard<'_>, now: f64) {
        let view = keyboard.view();
        if self.review.take().is_some_and(|(_, facts)| facts == view.facts.len()) {
            self.peeks += 1;
            self.walker.resume(&view);
            self.stops_at = Some(self.walker.next_command().unwrap_or_default() + 2 * self.peeks as usize);
        } else {
            self.review = Some((now + self.luck.between(PRIDE) / f64::from(1 + self.peeks), view.facts.len()));
        }
    }
}

impl Solver for Peeker {
    fn who(&self) -> &str {
        if self.stops_at.is_some() { self.walker.who() } else { self.alone.who() }
    }

    fn take_turn(&mut self, keyboard: &mut Keyboard<'_>, now: f64, news: News) {
        if let Some(stop) = self.stops_at {
            self.walker.take_turn(keyboard, now, news);
            if self.walker.is_finished() {
                self.rests_until = now + PATIENCE;
            }
            if self.walker.is_finished() || self.walker.next_command().is_some_and(|place| place >= stop) {
                self.stops_at = None;
            }
        } else if !self.walker.is_finished() && !keyboard.is_busy() && self.review.is_none_or(|(time, _)| now >= time) {
            self.take_stock(keyboard, now);
        } else if now >= self.rests_until {
            self.alone.take_turn(keyboard, now, news);
        }
    }
}
