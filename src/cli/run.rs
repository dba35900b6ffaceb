//! `callboard run` and `callboard replay`: one playthrough, told from start to finish.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use callboard::{Attendance, Drama, Event, EventKind, Mode, Recording, Server, Transcript};
use callboard_lab::{Director, Habit, Player, Playthrough};
use clap::Args;

use crate::arguments::{DEFAULT_SEED, Replay};
use crate::lab::{self, Manner};
use crate::output::{self, Failure, printable};

/// The largest recording that is read, in bytes. Each `undo` in it holds a whole save.
const RECORDING_LIMIT: u64 = 1 << 30;

#[derive(Debug, Args)]
pub struct Run {
    /// A story's file or folder, or the name of a built-in one
    story: PathBuf,
    #[arg(long, value_name = "NAME", default_value_t = Player::Test(Habit::Explorer))]
    #[arg(help = lab::players_help("The player:"))]
    player: Player,
    #[arg(long, value_name = "MODE", default_value_t = Director::BuiltIn(Mode::default()), help = directors_help())]
    director: Director,
    /// The same seed and inputs give the same drama
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    manner: Manner,
    /// Write every input to this file, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one event a line, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Run) -> Result<(), Failure> {
    let Run { ref story, ref director, seed, manner: Manner { hints, limit, timeout }, .. } = *arguments;
    let drama = Drama::new(&output::load(story)?, seed, director.mode()).attended(Attendance::Nobody);
    // Before any recording is begun, which would replace an earlier one even if the run never started.
    let player = &lab::prepare(&arguments.player, drama.story())?;
    let mut server = Server::new(output::recorded(drama, story, arguments.record.as_deref())?);
    let (mut printer, mut written) = (Printer::new(server.drama(), arguments.json), Ok(()));
    let played = Playthrough { director, player, seed, hints, limit, timeout }.play(&mut server, |_, events| {
        written = events.iter().try_for_each(|event| printer.print(event));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    played.map_err(Failure::because)?;
    printer.finish(server.drama())
}

fn directors_help() -> String {
    let modes: Vec<_> = Mode::ALL.iter().map(|mode| mode.name()).collect();
    format!("How the story is kept on track: one of {} or exec:COMMAND", modes.join(", "))
}

pub fn replay(arguments: &Replay) -> Result<(), Failure> {
    let text = output::read_file(&arguments.file, RECORDING_LIMIT)?;
    let recording: Recording =
        text.parse().map_err(|error| Failure::because(format!("{}: {error}", arguments.file.display())))?;
    let story =
        output::load(arguments.story.as_deref().unwrap_or(recording.story().as_ref())).map_err(
            |failure| match failure {
                Failure::Because(why) if arguments.story.is_none() => {
                    Failure::Because(format!("{why}\nIf the story has moved, give --story."))
                }
                other => other,
            },
        )?;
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
