//! Waiting for something to happen.

use callboard_model::{Event, EventKind, Seconds};

use super::{Passage, Sitting, Tone};
use crate::Error;

/// The longest that a wait for something to happen lasts.
const LONGEST_WAIT: Seconds = Seconds(180.0);
/// Once something has happened, a wait goes on for at most this long, to hear the talk out.
const LONGEST_TALK: Seconds = Seconds(20.0);
/// How long a wait goes on after someone comes or goes, if nothing else happens.
const AFTER_A_DOOR: Seconds = Seconds(20.0);
/// How often a wait looks up, and how long a silence ends the talk.
const BEAT: Seconds = Seconds(1.0);

impl Sitting {
    /// Spends a turn waiting: for a given time, or else until the player perceives something.
    ///
    /// # Errors
    /// If the time is negative, or more than a day.
    pub fn wait(&mut self, time: Option<Seconds>) -> Result<(), Error> {
        let (before, told) = (self.moment("wait"), self.log().len());
        let events = match time {
            Some(time) => self.drama.step(time)?,
            None => self.until_something_happens()?,
        };
        self.remember(before);
        self.take_in(&events);
        if self.log().len() == told {
            self.write([Passage::new(Tone::Narration, "Time passes, and nothing happens here.")]);
        }
        Ok(())
    }

    fn until_something_happens(&mut self) -> Result<Vec<Event>, Error> {
        let (mut events, mut listener) = (Vec::new(), self.transcripts[self.record.taken].clone());
        let mut wait = Wait { until: self.drama.now().0 + LONGEST_WAIT.0, first: None };
        while self.drama.now().0 < wait.until && !self.drama.has_ended() {
            let step = self.drama.step(BEAT)?;
            step.iter().filter(|event| listener.tell(event).is_some()).for_each(|event| wait.notice(event));
            events.extend(step);
        }
        events.extend(self.player().finish_turn());
        Ok(events)
    }
}

/// A wait in progress. Its times are seconds from the start of the story.
struct Wait {
    until: f64,
    /// When something first happened, other than a coming or going.
    first: Option<f64>,
}

impl Wait {
    fn notice(&mut self, event: &Event) {
        let t = event.t.0;
        match event.kind {
            // Someone's coming or going is often only the start of something.
            EventKind::Enter { .. } if self.first.is_none() => self.until = self.until.min(t + AFTER_A_DOOR.0),
            EventKind::Enter { .. } => {}
            EventKind::Say { seconds, .. } => self.hear_out(t, t + seconds.0 + BEAT.0),
            _ => self.hear_out(t, t),
        }
    }

    fn hear_out(&mut self, begins: f64, ends: f64) {
        self.until = self.first.map_or(ends, |first| ends.max(self.until).min(first + LONGEST_TALK.0));
        self.first.get_or_insert(begins);
    }
}
