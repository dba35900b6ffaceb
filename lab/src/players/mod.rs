//! Simulated players. Each is a policy over [`View`], and shares nothing with the director's model of players.

mod choices;
mod habit;
mod leads;
mod memory;
mod offers;
pub mod personas;
pub mod solvers;

use std::collections::VecDeque;

use callboard_runtime::{Act, Hint, Seconds, View};

use crate::luck::{Luck, Purpose};
pub use habit::Habit;
use leads::Leads;
use memory::Memory;
pub use offers::is_there_already;
use offers::{EXAMINE, FOLLOW, GO, offered};

/// The share of hints that a test player takes, unless it is told otherwise.
pub const DEFAULT_HINTS: f64 = 0.5;
/// The shortest and longest time for which the switcher keeps to one habit, in seconds.
const SPELL: (f64, f64) = (45.0, 180.0);

/// A simulated player, with its own memory and its own luck.
#[derive(Clone, Debug)]
pub struct TestPlayer {
    /// How it is playing now.
    habit: Habit,
    /// For the switcher, when it next changes habit, and the luck that decides to which.
    switch: Option<(f64, Luck)>,
    /// The share of hints that it takes, from 0 to 1.
    hints: f64,
    luck: Luck,
    hint_luck: Luck,
    /// When it will next act, once it has nothing in hand.
    acts_at: Option<f64>,
    last_hint: Option<Hint>,
    /// What it means to do about a hint: each a verb and its target.
    intentions: VecDeque<(&'static str, String)>,
    memory: Memory,
    leads: Leads,
}

impl TestPlayer {
    pub fn new(habit: Habit, seed: u64) -> Self {
        Self {
            habit,
            switch: (habit == Habit::Switcher).then(|| (0.0, Luck::new(seed, Purpose::Habits))),
            hints: DEFAULT_HINTS,
            luck: Luck::new(seed, Purpose::Choices),
            hint_luck: Luck::new(seed, Purpose::Hints),
            acts_at: None,
            last_hint: None,
            intentions: VecDeque::new(),
            memory: Memory::default(),
            leads: Leads::default(),
        }
    }

    /// The same player, taking this share of hints, from 0 to 1.
    #[must_use]
    pub fn taking_hints(self, share: f64) -> Self {
        Self { hints: share, ..self }
    }

    /// Whether it is ready to act. While it is not, only a new hint could move it, so it need not be shown a view.
    pub fn is_ready(&mut self, now: Seconds, is_busy: bool) -> bool {
        !is_busy && (!self.intentions.is_empty() || self.has_paused(now))
    }

    /// What it does on seeing this, if anything. It expects to be asked about once a second.
    pub fn decide(&mut self, view: &View) -> Option<Act> {
        let is_diverted = self.notice_hint(view);
        if view.busy && !is_diverted {
            return None;
        }
        let act = match self.follow_hint(view) {
            None if !self.has_paused(view.t) => return None,
            None => self.choose(view),
            act => act,
        };
        self.acts_at = None;
        act.inspect(|act| self.memory.note(act)).cloned()
    }

    fn has_paused(&mut self, now: Seconds) -> bool {
        self.switch_habit(now);
        now.0 >= *self.acts_at.get_or_insert_with(|| now.0 + self.luck.between(self.habit.pause()))
    }

    fn switch_habit(&mut self, now: Seconds) {
        while let Some((time, luck)) = self.switch.as_mut().filter(|(time, _)| *time <= now.0) {
            let others = Habit::ALL.iter().copied().filter(|&other| other != Habit::Switcher && other != self.habit);
            self.habit = luck.any(others).unwrap_or(self.habit);
            *time += luck.between(SPELL);
        }
    }

    /// Gives whether there is a new hint that it means to take.
    fn notice_hint(&mut self, view: &View) -> bool {
        let is_new = |hint: &&Hint| self.last_hint.as_ref().is_none_or(|last| last.t != hint.t);
        let Some(hint) = view.hint.as_ref().filter(is_new) else { return false };
        let takes_it = self.hint_luck.share() < self.hints;
        let mut remembered = hint.clone();
        if takes_it {
            // Only a hint that was passed over marks a room for the avoider to shun.
            let room = remembered.room.take().filter(|room| view.room.as_ref() != Some(room));
            let about = [FOLLOW, EXAMINE].map(|verb| (verb, hint.toward.clone()));
            self.intentions = room.map(|room| (GO, room)).into_iter().chain(about).collect();
        }
        self.last_hint = Some(remembered);
        takes_it
    }

    /// It goes to the place, then follows a person or examines a thing. A hint about itself has it try something.
    fn follow_hint<'a>(&mut self, view: &'a View) -> Option<&'a Act> {
        while let Some((verb, target)) = self.intentions.pop_front() {
            let act = if target == view.who {
                self.luck.any(offers::novelties(view).filter(|act| act.roles.is_empty()))
            } else {
                offered(view, verb, &target)
            };
            if act.is_some() {
                self.intentions.retain(|_| verb == GO);
                return act;
            }
        }
        None
    }
}
