//! What `run` and `replay` print.

use std::io::{self, BufWriter, StdoutLock, Write};

use callboard::{Drama, Event, EventKind, Transcript};

use crate::console::printable;
use crate::failure::Failure;

/// Prints events as prose, or as JSON.
pub struct Printer {
    transcript: Option<Transcript>,
    out: BufWriter<StdoutLock<'static>>,
}

impl Printer {
    pub fn new(drama: &Drama, is_json: bool) -> Self {
        Self { transcript: (!is_json).then(|| Transcript::omniscient(drama)), out: BufWriter::new(io::stdout().lock()) }
    }

    pub fn print(&mut self, event: &Event) -> io::Result<()> {
        match self.transcript.as_mut().map(|transcript| transcript.tell(event)) {
            None => writeln!(self.out, "{}", serde_json::to_string(event)?),
            Some(Some(words)) => {
                writeln!(self.out, "{:>6}  {}", event.t, printable(&words).replace('\n', "\n        "))
            }
            Some(None) => Ok(()),
        }
    }

    pub fn finish(mut self, drama: &Drama) -> Result<(), Failure> {
        self.print(&Event::new(drama.now(), EventKind::Summary(drama.summary()), Vec::new()))?;
        Ok(self.out.flush()?)
    }
}
