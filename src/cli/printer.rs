//! What `run` and `replay` print.

use std::io::{self, BufWriter, StdoutLock, Write};

use callboard::{Drama, Event, EventKind, Seconds, Transcript};
use callboard_runtime::{Jump, JumpKind};
use serde_json::json;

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
            Some(Some(words)) => self.print_words(event.t, &words),
            Some(None) => Ok(()),
        }
    }

    /// JSON has only events.
    pub fn print_input(&mut self, time: Seconds, words: &str) -> io::Result<()> {
        if self.transcript.is_some() { self.print_words(time, words) } else { Ok(()) }
    }

    fn print_words(&mut self, time: Seconds, words: &str) -> io::Result<()> {
        writeln!(self.out, "{time:>6}  {}", printable(words).replace('\n', "\n        "))
    }

    /// A play that had ended, or is given up for another, is summed up before it is left.
    pub fn print_jump(&mut self, Jump { kind, from, summary, drama }: &Jump<'_>) -> io::Result<()> {
        let to = drama.now();
        if self.transcript.is_none() {
            return writeln!(self.out, "{}", json!({"t": from, "type": kind, "to": to, "summary": summary}));
        }
        if summary.ending.is_some() || (*kind == JumpKind::Restart && from.0 > 0.0) {
            self.print(&Event::new(*from, EventKind::Summary(summary.clone()), Vec::new()))?;
        }
        self.transcript = Some(Transcript::omniscient(drama));
        let words = match kind {
            JumpKind::Rewind => format!("[rewind] Back to {to}. What was told after that did not happen."),
            JumpKind::Restart => format!("[restart] The story begins again, with seed {}.", drama.seed()),
            JumpKind::Load => format!("[load] The play goes on from a save made at {to}."),
        };
        writeln!(self.out, "{from:>6}  {words}")
    }

    pub fn finish(mut self, drama: &Drama) -> Result<(), Failure> {
        self.print(&Event::new(drama.now(), EventKind::Summary(drama.summary()), Vec::new()))?;
        Ok(self.out.flush()?)
    }
}
