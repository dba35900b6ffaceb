//! Keeping a drama's [`Chronicle`], in memory or in its recording.

use callboard_model::{Seconds, Ticks};

use super::Drama;
use crate::chronicle::{Chronicle, Chronicler, Note, Occasion};
use crate::error::Error;
use crate::history::Moment;
use crate::input::{Input, Outcome};

/// The most letters that a note may have.
const NOTE_LIMIT: usize = 4_000;

#[doc(hidden)]
impl Drama {
    /// Keeps what happens from now on in memory. Nothing must have been done to the drama since any recording began.
    pub fn keep_chronicle(&mut self) {
        // A recording has had its start already.
        let recorder = self.recorder.take();
        self.begin_chronicle(true, Occasion::Start);
        self.recorder = recorder;
    }

    /// Keeps a chronicle that goes on from that of `earlier`, which played the story as it was before an edit. This
    /// drama must have just been loaded from that one's present or, if it `is_new_play`, be at its opening.
    pub fn keep_chronicle_after(&mut self, earlier: &Self, is_new_play: bool) {
        let mut chronicle = earlier.chronicle().cloned().unwrap_or_default();
        if earlier.history.is_looking_back() && !is_new_play {
            chronicle.rewind(earlier.step_of(earlier.history.now()), earlier.now());
        }
        self.steps_before_history = earlier.step_of(earlier.history.end()) + 1;
        self.begin_chronicle(true, Occasion::Edit { earlier: &chronicle, is_new_play });
    }

    /// None unless it is [kept](Self::keep_chronicle).
    pub fn chronicle(&self) -> Option<&Chronicle> {
        self.observer.as_ref()?.kept()
    }
}

impl Drama {
    pub(super) fn begin_chronicle(&mut self, is_kept: bool, occasion: Occasion<'_>) {
        self.observer = Some(Box::new(Chronicler::new(self.story(), is_kept)));
        self.observe(occasion);
    }

    /// How many ticks and inputs lead to a moment of the history.
    pub(super) fn step_of(&self, moment: Moment) -> u64 {
        self.steps_before_history + moment.steps()
    }

    pub(super) fn observe(&mut self, occasion: Occasion<'_>) {
        // A note may be made while looking back, and still comes after all that has been played.
        let moment = if matches!(occasion, Occasion::Note(_)) { self.history.end() } else { self.history.now() };
        let step = self.step_of(moment);
        let Some(observer) = &mut self.observer else { return };
        if let Err(error) = observer.observe(&self.simulation, step, occasion, self.recorder.as_mut()) {
            self.stop_recording(&error);
        }
    }

    /// A note is no part of the history, so it can be made while looking back, and no rewind loses it.
    pub(super) fn take_note(
        &mut self,
        text: Option<String>,
        t: Option<Seconds>,
        who: Option<String>,
    ) -> Result<Outcome, Error> {
        let ahead = Ticks((self.history.end().ticks - self.history.now().ticks) as u32);
        let (t, furthest) = (t.unwrap_or(self.now()), self.scene().state.now + ahead);
        if t.0.is_nan() || t.0 < 0.0 || t.ticks() > furthest {
            let furthest = furthest.seconds().0;
            return Err(Error::Invalid(format!("a note must be about a time from 0 to {furthest} seconds")));
        }
        if text.as_ref().is_some_and(|text| text.chars().count() > NOTE_LIMIT) {
            return Err(Error::Invalid(format!("a note can have at most {NOTE_LIMIT} letters")));
        }
        who.as_deref().map(|who| self.story().character(who)).transpose()?;
        let (text, t) = (text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()), t.ticks().seconds());
        self.record(|recorder| recorder.write_input(&Input::Note { text: text.clone(), t: Some(t), who: who.clone() }));
        self.observe(Occasion::Note(Note { t, text, who, is_taken_back: false }));
        Ok(Outcome::Noted {})
    }

    /// Applies a load from a recording. Callboard 0.1 did not mark those that stand for an undo or a rewind, so any
    /// that goes back in time with the same seed is taken for one.
    pub(crate) fn apply_recorded_load(&mut self, load: Input) -> Result<Outcome, Error> {
        let (time, seed) = (self.now(), self.seed());
        let observer = self.observer.take();
        let outcome = self.apply(load);
        self.observer = observer;
        let is_rewind = self.now() <= time && self.seed() == seed;
        outcome.inspect(|_| self.observe(if is_rewind { Occasion::RewindByLoad } else { Occasion::Jump }))
    }
}
