//! A player whose walkthrough is in another window. It learns several lines by heart, comes back and types them, and
//! goes away to learn more. Sometimes its memory fails partway, and it wanders before it looks the line up.

use crate::Walk;
use crate::luck::{Luck, Purpose};
use crate::players::memory::Memory;
use crate::players::solvers::{HintTaker, Keyboard, Manner, News, Solver, Walker, explore};

/// It learns from the first of these numbers of lines at a time up to, but not including, the second.
const BATCH: (f64, f64) = (3.0, 8.0);
/// The shortest and longest time that it takes to learn one line, in seconds.
const STUDY: (f64, f64) = (4.0, 9.0);
/// The chance that it forgets the last line of a batch.
const FORGETTING: f64 = 0.35;
/// How many wrong turnings it then takes, in the hope of being reminded.
const WRONG_TURNINGS: u32 = 2;
/// The shortest and longest pause before each of those, in seconds.
const HESITATION: (f64, f64) = (6.0, 15.0);
/// How long it waits for the ending after the last line, in seconds, before it starts again from the top.
const PATIENCE: f64 = 90.0;

#[derive(Clone, Copy)]
enum Activity {
    /// It types lines until it comes to this one.
    Reciting {
        stops_at: usize,
        will_forget: bool,
    },
    Wandering {
        turnings_left: u32,
    },
}

pub struct Crammer {
    walker: Walker,
    /// The walker as it was at the first line.
    beginning: Walker,
    activity: Activity,
    /// It types nothing before this time.
    rests_until: f64,
    memory: Memory,
    /// Decides its batches, so that they come at the same lines under every director.
    habits: Luck,
    choices: Luck,
    hints: HintTaker,
}

impl Crammer {
    pub fn new(walk: &Walk, who: String, seed: u64, hints: f64) -> Self {
        let walker = Walker::new(walk, Manner::Faithful, who, seed, hints);
        Self {
            beginning: walker.clone(),
            walker,
            activity: Activity::Reciting { stops_at: 0, will_forget: false },
            rests_until: 0.0,
            memory: Memory::default(),
            habits: Luck::new(seed, Purpose::Habits),
            choices: Luck::new(seed, Purpose::Choices),
            hints: HintTaker::new(hints, seed),
        }
    }

    /// Learns a batch that begins with the line in hand. It needs no time for that if it has been reminded.
    fn study(&mut self, now: f64, is_reminded: bool) {
        let lines = self.habits.between(BATCH) as usize;
        let seconds = self.habits.between(STUDY) * lines as f64;
        let will_forget = self.habits.share() < FORGETTING;
        let stops_at = self.walker.next_command().unwrap_or_default() + lines - usize::from(will_forget);
        self.activity = Activity::Reciting { stops_at, will_forget };
        self.rests_until = if is_reminded { now } else { now + seconds };
    }

    fn wander(&mut self, keyboard: &mut Keyboard<'_>, now: f64, turnings_left: u32) {
        let view = keyboard.view();
        let is_reminded = self.hints.take(&view).is_some();
        if is_reminded || turnings_left == 0 || !view.choices.is_empty() {
            self.walker.resume(&view);
            return self.study(now, is_reminded);
        }
        if let Some(act) = explore(&view, &self.memory, &mut self.choices) {
            self.memory.note(act);
            keyboard.act(act);
        }
        self.hesitate(now, turnings_left - 1);
    }

    fn hesitate(&mut self, now: f64, turnings_left: u32) {
        self.activity = Activity::Wandering { turnings_left };
        self.rests_until = now + self.choices.between(HESITATION);
    }

    fn start_again(&mut self, now: f64) {
        self.walker = self.beginning.clone();
        self.activity = Activity::Reciting { stops_at: 0, will_forget: false };
        self.rests_until = now + PATIENCE;
    }
}

impl Solver for Crammer {
    fn who(&self) -> &str {
        self.walker.who()
    }

    fn take_turn(&mut self, keyboard: &mut Keyboard<'_>, now: f64, news: News) {
        if now < self.rests_until {
            return;
        }
        let place = self.walker.next_command();
        match self.activity {
            Activity::Wandering { .. } if keyboard.is_busy() => {}
            Activity::Wandering { turnings_left } => self.wander(keyboard, now, turnings_left),
            _ if self.walker.is_finished() => self.start_again(now),
            Activity::Reciting { stops_at, .. } if place.is_none_or(|place| place < stops_at) => {
                self.walker.take_turn(keyboard, now, news);
            }
            Activity::Reciting { will_forget: true, .. } => self.hesitate(now, WRONG_TURNINGS),
            Activity::Reciting { .. } => self.study(now, false),
        }
    }
}
