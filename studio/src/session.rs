//! All that the tabs share: the play, its clock, and the story's files.

use std::sync::atomic::{AtomicBool, Ordering};

use callboard_dis::Link;
use callboard_play::{ClickToWalk, WalkStep};
use callboard_protocol::envelope::Fault;
use callboard_runtime::narration::Paragraph;
use callboard_runtime::{Diagnostic, Drama, Event, Input, Outcome, ReplyStatus, Seconds, Story};
use serde_json::{Value, json};

use crate::Production;
use crate::clock::Clock;
use crate::tick::Tick;
use crate::timeline::{TICK, Timeline};
use crate::walks::Click;
use crate::watcher::Watcher;

pub struct Session<'a> {
    pub timeline: Timeline,
    pub clock: Clock,
    pub edition: Edition,
    /// The hints that have been asked for, so that asking again gives a plainer one.
    pub hints_given: Vec<Paragraph>,
    /// The link to an exercise, if there is one.
    pub link: Option<Link>,
    production: &'a dyn Production,
    watcher: Option<Watcher>,
    /// The part of a tick that `step` has asked for and not had.
    owed: Seconds,
    has_changed: bool,
    stop: &'a AtomicBool,
}

/// What came of the latest edit to the story.
#[derive(Debug, Default)]
pub struct Edition {
    /// How many times the files have been compiled again, whether or not that worked.
    pub number: u64,
    /// The files are again just those of the story that is being played.
    pub is_unchanged: bool,
    /// What had to be adapted to carry the play over.
    pub changes: Vec<String>,
    /// Why it did not compile. While there are any, an earlier edition is being played.
    pub diagnostics: Vec<Diagnostic>,
    /// Why an edition with no mistakes could not be taken up.
    pub failure: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(drama: Drama, production: &'a dyn Production, stop: &'a AtomicBool) -> Self {
        Self {
            hints_given: Vec::new(),
            timeline: Timeline::new(drama),
            clock: Clock::PAUSED,
            edition: Edition::default(),
            link: None,
            production,
            watcher: production.path().map(|path| Watcher::new(path, production.language())),
            owed: Seconds(0.0),
            has_changed: false,
            stop,
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn is_watching_files(&self) -> bool {
        self.watcher.is_some()
    }

    /// Whether there is anything new to show since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Has every tab look again, after a change that is not the play's.
    pub fn note_change(&mut self) {
        self.has_changed = true;
    }

    /// One beat of the wall clock.
    pub fn beat(&mut self) {
        if self.watcher.as_mut().is_some_and(Watcher::has_changed) {
            self.reload();
        }
        self.exchange_with_exercise();
        let ticks = self.clock.beat();
        self.advance(ticks.into());
    }

    /// Lets time pass as the protocol's `step` does.
    pub fn step(&mut self, time: Seconds) -> Vec<Event> {
        /// Sums of fractions such as 1/60 fall short of a whole tick by less than this many seconds.
        const ROUNDING: f64 = 1e-7;
        let due = self.owed.0 + time.0;
        let ticks = ((due + ROUNDING) / TICK.0) as Tick;
        self.owed = Seconds(due - ticks as f64 * TICK.0);
        let mut events = self.advance(ticks);
        events.extend(self.timeline.take_unreported());
        events
    }

    fn advance(&mut self, ticks: Tick) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            if self.timeline.drama().has_ended() || self.is_stopping() {
                break;
            }
            self.exchange_with_exercise();
            events.extend(self.timeline.tick());
            self.clock.is_running &= !self.timeline.drama().has_ended();
            self.has_changed = true;
        }
        events
    }

    pub fn pace(&mut self, playing: Option<bool>, speed: Option<f64>) {
        self.clock.is_running = playing.unwrap_or(self.clock.is_running) && !self.timeline.drama().has_ended();
        self.clock.speed = speed.unwrap_or(self.clock.speed);
        self.has_changed = true;
    }

    /// Passes an input on to the drama.
    pub fn give(&mut self, input: Input) -> Result<Outcome, Fault> {
        let is_jump = input.is_jump();
        let outcome = self.timeline.give(input)?;
        if is_jump {
            self.halt();
        }
        self.has_changed = true;
        Ok(outcome)
    }

    /// Sends a player to a spot, and answers as `act` does.
    pub fn walk(&mut self, who: String, spot: [f64; 2], layer: usize) -> Result<Value, Fault> {
        let (walk, act) = ClickToWalk::plan(self.timeline.drama(), Some(&who), spot, layer)?;
        let reply = match (act, walk.next_step(self.timeline.drama())) {
            (Some(act), _) => json!(self.give(Input::Act { who: who.clone(), act })?),
            (None, WalkStep::Blocked(why)) => json!({"status": ReplyStatus::Refused, "message": why}),
            (None, _) => {
                self.timeline.begin_turn("walk");
                self.has_changed = true;
                json!({"status": ReplyStatus::Ok, "message": ""})
            }
        };
        if reply["status"] == json!(ReplyStatus::Ok) {
            self.timeline.set_off(Click { who, spot, layer }, walk);
        }
        Ok(reply)
    }

    pub fn seek(&mut self, tick: Tick) {
        self.halt();
        self.timeline.seek(tick);
    }

    /// Takes back the last turn and pauses, and gives what was typed for it.
    pub fn undo(&mut self) -> Option<String> {
        self.halt();
        self.timeline.undo()
    }

    fn halt(&mut self) {
        self.clock.is_running = false;
        self.timeline.stop_walks();
        self.owed = Seconds(0.0);
        self.has_changed = true;
    }

    fn reload(&mut self) {
        let mut edition = Edition { number: self.edition.number + 1, ..Edition::default() };
        match self.production.compile() {
            Err(error) => edition.diagnostics = error.diagnostics,
            // Taking it up would begin another recording, and cost whatever a rewind has left ahead, for nothing.
            Ok(story) if story.fingerprint() == self.timeline.drama().story().fingerprint() => {
                edition.is_unchanged = true
            }
            Ok(story) => match self.take_up(&story) {
                Ok(changes) => edition.changes = changes,
                Err(why) => edition.failure = Some(why),
            },
        }
        (self.edition, self.has_changed) = (edition, true);
    }

    /// Carries the play over to an edited story, and gives what had to be adapted.
    fn take_up(&mut self, story: &Story) -> Result<Vec<String>, String> {
        let old = self.timeline.drama();
        let drama = Drama::new(story, old.seed(), old.director()).attended(old.attendance()).with_threads_of(old);
        let drama = self.production.record(drama)?;
        self.timeline.stop_walks();
        Ok(self.timeline.carry_over(drama))
    }
}
