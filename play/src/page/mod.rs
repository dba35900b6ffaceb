//! Play as JSON, for the web player in `hosts/web/player`. The two are built together, so none of this is promised.

mod operator;
mod panel;
mod person;
mod player;
mod recording;
mod saves;

use callboard_model::{Attendance, Event};
use callboard_protocol::envelope::Fault;
use callboard_protocol::{Parameters, object, stage_frame, stage_set};
use callboard_runtime::narration::Paragraph;
use callboard_runtime::{Drama, Error};
use serde_json::{Value, json};

use operator::Operator;
use person::Person;
use player::Player;
use recording::MemoryRecording;

/// One page's play of a drama.
pub struct Page {
    person: Box<dyn Person>,
    recording: MemoryRecording,
    /// The log as the page has it.
    shown: Vec<Paragraph>,
}

impl Page {
    /// Begins a drama, or goes on from what an earlier page `kept`. `name` is how a recording finds the story again.
    ///
    /// # Errors
    /// If what was kept is not a game of this story.
    pub fn open(drama: Drama, name: &str, kept: Option<&Value>) -> Result<Self, Error> {
        let recording = MemoryRecording::after(kept.and_then(|kept| kept["recording"].as_str()).unwrap_or_default());
        let drama = drama.attended(Attendance::Person).recorded_in(name, Box::new(recording.clone()));
        let has_player = !drama.story().players().is_empty();
        let mut person: Box<dyn Person> =
            if has_player { Box::new(Player::new(drama)?) } else { Box::new(Operator::new(drama)) };
        if let Some(kept) = kept {
            person.resume(kept)?;
        }
        Ok(Self { person, recording, shown: Vec::new() })
    }

    /// Answers a question, or does something and gives what the page should then show.
    ///
    /// # Errors
    /// If there is no such method, or its parameters are at fault.
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, Fault> {
        let given = &mut Parameters::new(params);
        Ok(match method {
            "set" => stage_set(self.person.drama()),
            "panel" => self.person.panel(),
            "completions" => self.person.completions(&given.required::<String>("text")?).into(),
            "keep" => {
                let mut kept = self.person.kept();
                kept["recording"] = self.recording.text().into();
                kept
            }
            _ => {
                let events = self.person.call(method, given)?;
                self.update(&events)?
            }
        })
    }

    /// The page is to keep the first `keep` paragraphs of its log, and add the rest.
    fn update(&mut self, events: &[Event]) -> Result<Value, Error> {
        let is_in_mid_turn = self.person.is_in_mid_turn();
        let (drama, log) = (self.person.drama(), self.person.log());
        let keep = self.shown.iter().zip(log).take_while(|(shown, told)| shown == told).count();
        self.shown.truncate(keep);
        self.shown.extend_from_slice(&log[keep..]);
        Ok(object([
            ("frame", stage_frame(drama, self.person.who())?),
            ("events", json!(events)),
            ("keep", keep.into()),
            ("paragraphs", json!(log[keep..])),
            ("busy", is_in_mid_turn.into()),
            ("ended", drama.has_ended().into()),
        ]))
    }
}
