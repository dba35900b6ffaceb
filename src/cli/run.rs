//! `callboard run` and `callboard replay`: one playthrough, told from start to finish.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::ControlFlow;

use callboard::{Attendance, Drama, Event, EventKind, Recording, Transcript};

use crate::arguments::{DEFAULT_SEED, Replay, Run};
use crate::output::{self, Failure, printable};

/// The largest recording that is read, in bytes. Each `undo` in it holds a whole save.
const RECORDING_LIMIT: u64 = 1 << 30;

pub fn run(arguments: &Run) -> Result<(), Failure> {
    let seed = arguments.setup.seed.unwrap_or(DEFAULT_SEED);
    let mut drama = output::start(&arguments.story, &arguments.setup, seed, Attendance::Nobody)?;
    let (mut printer, mut written) = (Printer::new(&drama, arguments.json), Ok(()));
    callboard_lab::play_taking_hints(&mut drama, arguments.player, arguments.hints, seed, arguments.limit, |event| {
        written = printer.print(event);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    printer.finish(&drama)
}

pub fn replay(arguments: &Replay) -> Result<(), Failure> {
    let text = output::read_file(&arguments.file, RECORDING_LIMIT)?;
    let recording: Recording =
        text.parse().map_err(|error| Failure::because(format!("{}: {error}", arguments.file.display())))?;
    let story = output::load(arguments.story.as_deref().unwrap_or(recording.story().as_ref()))?;
    if let Some(doubt) = recording.doubts(&story) {
        writeln!(io::stderr(), "warning: {}, so it may play differently", printable(&doubt))?;
    }
    let mut drama = recording.drama(&story);
    let mut printer = Printer::new(&drama, arguments.json);
    recording.play(&mut drama, |event| printer.print(event))?;
    printer.finish(&drama)
}

/// Prints events as prose, or as JSON.
struct Printer {
    transcript: Option<Transcript>,
    out: BufWriter<StdoutLock<'static>>,
}

impl Printer {
    fn new(drama: &Drama, is_json: bool) -> Self {
        Self { transcript: (!is_json).then(|| Transcript::omniscient(drama)), out: BufWriter::new(io::stdout().lock()) }
    }

    fn print(&mut self, event: &Event) -> io::Result<()> {
        match self.transcript.as_mut().map(|transcript| transcript.tell(event)) {
            None => writeln!(self.out, "{}", serde_json::to_string(event)?),
            Some(Some(words)) => {
                writeln!(self.out, "{:>6}  {}", event.t, printable(&words).replace('\n', "\n        "))
            }
            Some(None) => Ok(()),
        }
    }

    fn finish(mut self, drama: &Drama) -> Result<(), Failure> {
        self.print(&Event::new(drama.now(), EventKind::Summary(drama.summary()), Vec::new()))?;
        Ok(self.out.flush()?)
    }
}
