//! A drama with its log, which can go back to any moment of its past.

mod edits;

use callboard_play::{ClickToWalk, Turns};
use callboard_runtime::{Drama, Error, Event, Input, Moment, Outcome, Seconds};

use crate::input_lines;
use crate::log::{Entry, Log, Narrator};
use crate::tick::Tick;
use crate::walks::{Click, Walks};

pub const TICK: Seconds = Seconds(0.1);
/// The bytes of bookmarks that are kept, to make a rewind quick.
const HISTORY_BUDGET: usize = 48 << 20;

pub fn ticks(time: Seconds) -> Tick {
    (time.0 / TICK.0).round() as Tick
}

pub fn seconds(tick: Tick) -> Seconds {
    Seconds(tick as f64 / 10.0)
}

#[derive(Debug)]
pub struct Timeline {
    drama: Drama,
    narrator: Narrator,
    log: Log,
    turns: Turns<()>,
    walks: Walks,
    origin: Origin,
    /// When the drama's own history began: at the origin, or at the latest edit.
    history_began: Tick,
    /// The inputs from the origin to the latest edit, if there has been one. The story that they were given to is gone,
    /// so the only way back to that time is to [give them again](Self::play_again).
    before_edit: Option<Vec<(Tick, Input)>>,
    /// What inputs have caused since time last moved, which the protocol reports with the next step.
    unreported: Vec<Event>,
}

/// Where a play began, in terms that outlast an edit.
#[derive(Debug)]
struct Origin {
    tick: Tick,
    /// The characters whose bodies were the host's.
    owned: Vec<String>,
    /// None at the story's opening, which is played anew so that an edit to it shows.
    save: Option<String>,
}

impl Origin {
    fn of(drama: &Drama, save: Option<String>) -> Self {
        Self { tick: ticks(drama.now()), owned: drama.owned(), save }
    }
}

impl Timeline {
    /// Takes up a drama that is at its opening.
    pub fn new(mut drama: Drama) -> Self {
        drama.keep_chronicle();
        let mut timeline = Self {
            narrator: Narrator::new(&drama),
            log: Log::default(),
            turns: Turns::default(),
            walks: Walks::default(),
            origin: Origin::of(&drama, None),
            history_began: 0,
            before_edit: None,
            unreported: Vec::new(),
            drama,
        };
        timeline.begin();
        timeline
    }

    pub fn drama(&self) -> &Drama {
        &self.drama
    }

    /// For questions only. Inputs go through [`give`](Self::give), and time through [`tick`](Self::tick).
    pub fn drama_to_ask(&mut self) -> &mut Drama {
        &mut self.drama
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn now(&self) -> Tick {
        ticks(self.drama.now())
    }

    /// The earliest tick that can be gone back to.
    pub fn start(&self) -> Tick {
        let kept = self.history_began + self.drama.history().start().ticks;
        if self.can_play_again() { self.origin.tick } else { kept }
    }

    /// The furthest that play has gone.
    pub fn end(&self) -> Tick {
        self.history_began + self.drama.history().end().ticks
    }

    /// Applies an input. After a rewind, one that has an effect takes the place of what had followed.
    pub fn give(&mut self, input: Input) -> Result<Outcome, Error> {
        if input.is_jump() {
            return self.jump(input);
        }
        let before = self.drama.history().now();
        let was_looking_back = self.drama.history().is_looking_back();
        let old = input_lines::value_set_by(&self.drama, &input);
        let outcome = self.drama.apply(input.clone())?;
        if outcome.has_effect() {
            if was_looking_back {
                self.forget_from(before);
            }
            // A player's command takes the place of their walk.
            input.player().into_iter().for_each(|who| self.walks.stop(who));
            self.note_turn(before, &input);
        }
        if !self.drama.history().is_looking_back()
            && let Some(entry) = input_lines::entry(&self.drama, &input, &outcome, old)
        {
            self.log.add(self.drama.history().now(), entry);
        }
        self.take_events();
        Ok(outcome)
    }

    /// Plays one tick, and gives the events since the last.
    pub fn tick(&mut self) -> Vec<Event> {
        if self.drama.history().is_looking_back() {
            self.forget_from(self.drama.history().now());
        }
        for step in self.walks.next_steps(&self.drama, self.now()) {
            // A step is to a place on the map, which is never refused.
            let _ = self.give(step);
        }
        let mut events = self.take_unreported();
        events.extend(self.step(TICK));
        events
    }

    /// Has a player walk to where a click was, from the next tick on.
    pub fn set_off(&mut self, click: Click, walk: ClickToWalk) {
        self.walks.begin(click, walk, self.now());
    }

    pub fn stop_walks(&mut self) {
        self.walks.stop_all();
    }

    pub fn take_unreported(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.unreported)
    }

    /// Notes that a turn which is no input begins now, so that it can be undone.
    pub fn begin_turn(&mut self, typed: &str) {
        let now = self.drama.history().now();
        if self.drama.history().is_looking_back() {
            self.forget_from(now);
            self.drama.carry_on_from_here();
        }
        self.turns.push(self.drama.history().now(), typed, ());
    }

    /// Takes back the last turn, and gives what was typed for it.
    pub fn undo(&mut self) -> Option<String> {
        if self.turns.earliest().is_none_or(|earliest| earliest > self.drama.history().now()) && self.has_earlier_turn()
        {
            let now = self.now();
            self.play_again();
            self.seek(now);
        }
        let (typed, ()) = self.turns.undo(&mut self.drama)?;
        self.log.forget_after(self.drama.history().now());
        self.walks.forget_from(self.now());
        self.drama.carry_on_from_here();
        self.arrive();
        Some(typed)
    }

    fn has_earlier_turn(&self) -> bool {
        self.can_play_again() && self.before_edit.iter().flatten().any(|(_, input)| input.player().is_some())
    }

    /// Goes to the start of a tick, before any input that was given in it; or to the very end of what has been played.
    pub fn seek(&mut self, target: Tick) {
        if target < self.history_began && self.can_play_again() {
            self.play_again();
        }
        let history = self.drama.history();
        let moment = match target.saturating_sub(self.history_began) {
            ticks if ticks >= history.end().ticks => history.end(),
            ticks => history.moment_at(ticks),
        };
        if moment != history.now() || history.is_looking_back() {
            self.drama.go_to(moment);
            self.arrive();
        }
    }

    /// After a load or a reset the past no longer leads to the present, and is forgotten.
    fn jump(&mut self, input: Input) -> Result<Outcome, Error> {
        let is_load = matches!(input, Input::Load { .. });
        let outcome = self.drama.apply(input)?;
        self.origin = Origin::of(&self.drama, is_load.then(|| self.drama.save()));
        self.begin();
        Ok(outcome)
    }

    /// Begins an empty timeline at the present, which is the origin.
    fn begin(&mut self) {
        self.log.clear();
        self.walks = Walks::default();
        self.before_edit = None;
        self.begin_history();
        self.take_events();
    }

    fn begin_history(&mut self) {
        self.drama.keep_history(HISTORY_BUDGET);
        self.history_began = self.now();
        self.turns = Turns::default();
        self.arrive();
    }

    /// Takes up the telling of events at a moment that does not follow from the last.
    fn arrive(&mut self) {
        self.narrator = Narrator::new(&self.drama);
        self.unreported.clear();
        self.log.revise();
    }

    /// Drops the entries, turns and walks that had followed a moment that play was wound back to.
    fn forget_from(&mut self, moment: Moment) {
        self.log.forget_after(moment);
        self.turns.forget_from(moment);
        self.walks.forget_from(self.history_began + moment.ticks);
    }

    fn take_events(&mut self) {
        /// Inputs may go on for ever while the clock stands still.
        const LIMIT: usize = 10_000;
        let events = self.step(Seconds(0.0));
        self.unreported.extend(events);
        self.unreported.drain(..self.unreported.len().saturating_sub(LIMIT));
    }

    fn step(&mut self, time: Seconds) -> Vec<Event> {
        // Only a time that is out of range is refused.
        let events = self.drama.step(time).unwrap_or_default();
        let history = self.drama.history();
        if !history.is_looking_back() {
            events
                .iter()
                .filter_map(|event| self.narrator.enter(event))
                .for_each(|entry| self.log.add(history.now(), entry));
        }
        events
    }

    /// A player's command is a turn, which can be undone.
    fn note_turn(&mut self, began: Moment, input: &Input) {
        match input {
            Input::Command { hypotheses, .. } => {
                self.turns.push(began, hypotheses.first().map_or("", String::as_str), ())
            }
            Input::Act { act, .. } => self.turns.push(began, &act.verb, ()),
            Input::Choose { number, .. } => self.turns.push(began, &number.to_string(), ()),
            _ => {}
        }
    }

    fn note(&mut self, kind: &str, id: &str, words: &str) {
        if let Some(entry) = Entry::note(self.drama.now(), kind, id, words) {
            self.log.add(self.drama.history().now(), entry);
        }
    }
}
