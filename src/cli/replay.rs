//! `callboard replay`: a recording, told as `run` tells a playthrough.

use std::io::{self, Write};
use std::path::PathBuf;

use callboard::{Recording, Story};
use callboard_runtime::Played;
use clap::Args;

use crate::console::printable;
use crate::failure::Failure;
use crate::printer::Printer;
use crate::{record, stories};

#[derive(Debug, Args)]
pub struct Arguments {
    /// The recording
    file: PathBuf,
    /// Where the story is, if it has moved
    #[arg(long)]
    story: Option<PathBuf>,
    /// Print one event a line, as JSON
    #[arg(long)]
    json: bool,
    /// With --json, also print a line for each rewind, restart and load
    #[arg(long, requires = "json")]
    jumps: bool,
}

pub fn replay(arguments: &Arguments) -> Result<(), Failure> {
    let recording = record::read(&arguments.file)?;
    let story = arguments.story.as_deref().map_or_else(|| story_of(&recording), stories::load)?;
    if let Some(doubt) = recording.doubts(&story) {
        writeln!(io::stderr(), "warning: {}, so it may play differently", printable(&doubt))?;
    }
    if recording.is_unfinished() {
        writeln!(io::stderr(), "warning: this recording was never closed, so it ends where play had got to")?;
    }
    let mut drama = recording.drama(&story);
    let mut printer = Printer::new(&drama, arguments.json);
    recording.play_with_jumps(&mut drama, |played| match played {
        Played::Event(event) => printer.print(event),
        Played::Input { t, words } => printer.print_input(t, words),
        Played::Jump(_) if arguments.json && !arguments.jumps => Ok(()),
        Played::Jump(jump) => printer.print_jump(&jump),
    })?;
    printer.finish(&drama)
}

pub fn story_of(recording: &Recording) -> Result<Story, Failure> {
    stories::load(recording.story_name().as_ref()).map_err(|failure| match failure {
        Failure::Because(why) => Failure::Because(format!("{why}\nIf the story has moved, give --story.")),
        other => other,
    })
}
