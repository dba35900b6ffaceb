//! A page's methods in a story that has no player, where the person presses its controls.

use callboard_model::{Event, Seconds, Ticks};
use callboard_protocol::envelope::Fault;
use callboard_protocol::{Parameters, object};
use callboard_runtime::narration::{Paragraph, Tone};
use callboard_runtime::{Drama, Error, Transcript};
use serde_json::{Value, json};

use super::person::{Person, no_such_method};

pub struct Operator {
    drama: Drama,
    transcript: Transcript,
    log: Vec<Paragraph>,
}

impl Operator {
    pub fn new(drama: Drama) -> Self {
        Self { transcript: Transcript::for_operator(&drama), drama, log: Vec::new() }
    }

    fn press(&mut self, id: &str) -> Result<(), Error> {
        self.drama.control(id)?;
        let control = self.drama.story().controls().into_iter().find(|control| control.id == id);
        self.log.extend(control.map(|control| Paragraph::new(Tone::Command, control.label)));
        Ok(())
    }
}

impl Person for Operator {
    fn drama(&self) -> &Drama {
        &self.drama
    }

    fn who(&self) -> Option<&str> {
        None
    }

    fn log(&self) -> &[Paragraph] {
        &self.log
    }

    fn call(&mut self, method: &str, given: &mut Parameters) -> Result<Vec<Event>, Fault> {
        match method {
            "look" | "tick" | "finish" => {}
            "control" => self.press(&given.required::<String>("id")?)?,
            "restore" => drop(self.drama.load(&given.required::<String>("game")?)?),
            _ => return Err(no_such_method(method)),
        }
        let events = self.drama.step(if method == "tick" { Ticks(1).seconds() } else { Seconds(0.0) })?;
        self.log.extend(self.transcript.paragraphs(&events));
        Ok(events)
    }

    /// An operator takes no turns, so the story never waits for them.
    fn is_in_mid_turn(&mut self) -> bool {
        false
    }

    fn panel(&mut self) -> Value {
        object([("controls", json!(self.drama.story().controls()))])
    }

    fn completions(&mut self, _typed: &str) -> Vec<String> {
        Vec::new()
    }

    fn kept(&self) -> Value {
        object([("game", self.drama.save().into()), ("log", json!(self.log).to_string().into())])
    }

    fn resume(&mut self, kept: &Value) -> Result<(), Error> {
        self.drama.load(kept["game"].as_str().unwrap_or_default())?;
        self.transcript = Transcript::for_operator(&self.drama);
        self.log = serde_json::from_str(kept["log"].as_str().unwrap_or_default()).unwrap_or_default();
        Ok(())
    }
}
