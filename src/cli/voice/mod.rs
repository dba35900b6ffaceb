//! `callboard voice`: a recording script for actors, or a speech program's rendering of it.

mod folder;
mod script;
mod speech_program;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use callboard_lab::counted;
use clap::Args;

use crate::console::printable;
use crate::failure::Failure;
use crate::stories;
use folder::{Take, VoicesFolder};
use script::Script;
use speech_program::SpeechProgram;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder. A built-in story's name will do for printing its script
    story: PathBuf,
    /// Only these characters' lines are printed or rendered
    #[arg(long, value_name = "CHARACTER", value_delimiter = ',')]
    who: Vec<String>,
    /// Print the script as JSON
    #[arg(long, conflicts_with_all = ["measure", "with"])]
    json: bool,
    /// Find the recordings that have been made, and list their lengths for the story to include
    #[arg(long)]
    measure: bool,
    /// Render what has no recording with this program, and then measure. It reads the words on standard input and writes
    /// a WAV file: 'piper -m {voice} -f {file}'
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    /// What {voice} stands for: CHARACTER=VOICE for one character, or VOICE alone for all the rest
    #[arg(long, value_name = "[CHARACTER=]VOICE", requires = "with")]
    voice: Vec<String>,
    /// How many lines to render at once
    #[arg(long, value_name = "N", default_value_t = 1, requires = "with", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
}

pub fn voice(arguments: &Arguments) -> Result<(), Failure> {
    let story = stories::load(&arguments.story)?;
    arguments.who.iter().try_for_each(|who| script::check_character(&story, who))?;
    let folder = VoicesFolder::of(&arguments.story);
    let whole = Script::of(&story, &folder);
    let chosen = whole.only(&arguments.who);
    if !arguments.measure && arguments.with.is_none() {
        let text = if arguments.json { chosen.to_json() } else { printable(&chosen.to_text()) };
        return Ok(writeln!(io::stdout(), "{text}")?);
    }
    if !arguments.story.exists() {
        let name = arguments.story.display();
        let why =
            format!("`{name}` is built in, so it has no folder: make a copy with `callboard new DIR --from {name}`");
        return Err(Failure::because(why));
    }
    let mut rendered = folder.rendered_before()?;
    let mut outcome = Ok(());
    if let Some(command) = &arguments.with {
        let program = SpeechProgram::new(command, &arguments.voice, &story)?;
        outcome = program.render(&chosen, &folder, arguments.jobs, &mut rendered);
    }
    // What was rendered before a failure is listed all the same.
    let takes = folder.measure(&whole, &rendered)?;
    folder.write(&takes)?;
    outcome?;
    report(&whole, &takes, &folder, &arguments.story)
}

fn report(script: &Script, takes: &[Take], folder: &VoicesFolder, story: &Path) -> Result<(), Failure> {
    let mut out = io::stdout();
    let recorded = script.lines.iter().filter(|line| takes.iter().any(|take| take.is_of(line))).count();
    let list = printable(&folder.list_name());
    writeln!(out, "Recorded: {recorded} of {}, listed in {list}.", counted(script.lines.len(), "line"))?;
    if !script.open_ended.is_empty() {
        let count = counted(script.open_ended.len(), "more line");
        writeln!(out, "The words of {count} are known only in play. The script names them.")?;
    }
    if !takes.is_empty() && !folder.is_included_in(story) {
        writeln!(out, "To hear them, add \"{list}\" to the story's `include`.")?;
    }
    Ok(())
}
