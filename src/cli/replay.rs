//! `callboard replay`: a recording, told as `run` tells a playthrough.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    /// Where the translation that it was played in is, if that has moved
    #[arg(long, value_name = "FILE.po")]
    language: Option<String>,
    /// Print one event a line, as JSON
    #[arg(long)]
    json: bool,
    /// With --json, also print a line for each rewind, restart and load
    #[arg(long, requires = "json")]
    jumps: bool,
}

pub fn replay(arguments: &Arguments) -> Result<(), Failure> {
    let recording = record::read(&arguments.file)?;
    let language = arguments.language.as_deref().or(recording.language());
    let story = story_of(&recording, arguments.story.as_deref(), language)?;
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

/// The story that a recording was made with, which may have `moved`.
pub fn story_of(recording: &Recording, moved: Option<&Path>, language: Option<&str>) -> Result<Story, Failure> {
    if let Some(story) = moved {
        return stories::load_in(story, language);
    }
    stories::load_in(recording.story_name().as_ref(), language).map_err(|failure| match failure {
        Failure::Because(why) => Failure::Because(format!("{why}\nIf the story has moved, give --story.")),
        other => other,
    })
}
