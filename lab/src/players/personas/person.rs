//! What the personas with no walkthrough have in common: they pause, look, and give one command.

use callboard_runtime::{Act, HelpEntry, Hint, View};

use crate::luck::{Luck, Purpose};
use crate::players::memory::Memory;
use crate::players::offers::{self, EXAMINE, offered};
use crate::players::solvers::{Errand, HintTaker, Keyboard, News, Solver, explore, on_a_whim};

/// What sets one persona apart.
pub trait Temperament: Default {
    /// How many seconds it lets pass, now that its last command has finished.
    fn pause(&mut self, luck: &mut Luck) -> f64;

    /// What it does when no hint or dialogue is leading it. With `None` it stays as it is.
    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act>;

    /// Whether it is willing to act on a hint that has caught its attention.
    fn heeds(&self, _hint: &Hint) -> bool {
        true
    }
}

/// What a persona has to go on when it chooses.
pub struct Turn<'a> {
    pub view: &'a View,
    pub memory: &'a Memory,
    pub luck: &'a mut Luck,
    pub help: &'a [HelpEntry],
}

impl<'a> Turn<'a> {
    /// A thing or a person in this room.
    pub fn examine_something_new(&mut self) -> Option<&'a Act> {
        let near = self.view.known.iter().filter(|it| it.in_sight && it.room == self.view.room);
        let new =
            near.filter(|it| matches!(it.kind.as_str(), "thing" | "character") && !self.memory.has_examined(&it.id));
        self.luck.any(new.filter_map(|it| offered(self.view, EXAMINE, &it.id)))
    }

    pub fn explore(&mut self) -> Option<&'a Act> {
        explore(self.view, self.memory, self.luck)
    }

    /// On this share of turns, one of the story's own verbs.
    pub fn whim(&mut self, share: f64) -> Option<&'a Act> {
        if self.luck.share() < share { on_a_whim(self.view, self.help, self.memory, self.luck) } else { None }
    }
}

pub struct Person<T> {
    who: String,
    temperament: T,
    luck: Luck,
    memory: Memory,
    hints: HintTaker,
    /// The hint that it is acting on.
    errand: Option<Errand>,
    /// When it will next act. The pause is not drawn until its last command has finished.
    acts_at: Option<f64>,
}

impl<T: Temperament> Person<T> {
    /// `hints` is the share of them that catch its attention, from 0 to 1.
    pub fn new(who: String, seed: u64, hints: f64) -> Self {
        Self {
            who,
            temperament: T::default(),
            luck: Luck::new(seed, Purpose::Choices),
            memory: Memory::default(),
            hints: HintTaker::new(hints, seed),
            errand: None,
            acts_at: None,
        }
    }

    fn act(&mut self, keyboard: &mut Keyboard<'_>) {
        let view = keyboard.view();
        if let Some(hint) = self.hints.take(&view).filter(|hint| self.temperament.heeds(hint)) {
            self.errand = Some(Errand::new(hint));
        }
        if self.errand.as_mut().is_some_and(|errand| errand.advance(keyboard, &view, &mut self.memory, &mut self.luck))
        {
            return;
        }
        self.errand = None;
        let help = keyboard.help();
        let act = if view.choices.is_empty() {
            self.temperament.choose(&mut Turn { view: &view, memory: &self.memory, luck: &mut self.luck, help: &help })
        } else {
            self.luck.any(offers::answers(&view))
        };
        if let Some(act) = act.cloned() {
            self.memory.note(&act);
            keyboard.act(&act);
        }
    }
}

impl<T: Temperament> Solver for Person<T> {
    fn who(&self) -> &str {
        &self.who
    }

    fn take_turn(&mut self, keyboard: &mut Keyboard<'_>, now: f64, news: News) {
        if let Some(errand) = self.errand.as_mut().filter(|_| news.has_failed) {
            errand.note_failure();
        }
        if !keyboard.is_busy()
            && now >= *self.acts_at.get_or_insert_with(|| now + self.temperament.pause(&mut self.luck))
        {
            self.acts_at = None;
            self.act(keyboard);
        }
    }
}
