//! `callboard run`: one unattended playthrough, told from start to finish.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use callboard::{Attendance, Drama, Mode, Server};
use callboard_lab::{Director, Habit, Player, Playthrough};
use clap::Args;

use crate::arguments::{DEFAULT_SEED, LANGUAGE_HELP};
use crate::failure::Failure;
use crate::lab::{self, Manner};
use crate::printer::Printer;
use crate::record::recorded;
use crate::{signals, stories};

#[derive(Debug, Args)]
pub struct Arguments {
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
    /// Write every input, and what comes of it, to this file, for `replay` and `review`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[arg(long, value_name = "FILE.po", help = LANGUAGE_HELP)]
    language: Option<String>,
    /// Print one event a line, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { ref story, ref director, seed, manner: Manner { hints, limit, timeout }, .. } = *arguments;
    let drama = Drama::new(&stories::load_in(story, arguments.language.as_deref())?, seed, director.mode())
        .attended(Attendance::Nobody)
        .with_threads(rayon::spawn);
    if let (Player::Recording(played), Some(file)) = (&arguments.player, &arguments.record)
        && file.canonicalize().is_ok_and(|file| played.canonicalize().is_ok_and(|played| played == file))
    {
        return Err(Failure::because(format!(
            "cannot record to `{}`: it is the recording being played",
            file.display()
        )));
    }
    let player = &lab::prepare(&arguments.player, drama.story())?;
    let stop = arguments.record.is_some().then(signals::catch).transpose()?;
    let is_stopped = || stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
    let mut server = Server::new(recorded(drama, story, arguments.record.as_deref())?);
    let (mut printer, mut written) = (Printer::new(server.drama(), arguments.json), Ok(()));
    let played = Playthrough { director, player, seed, hints, limit, timeout }.play(&mut server, |_, events| {
        written = events.iter().try_for_each(|event| printer.print(event));
        if written.is_ok() && !is_stopped() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    if is_stopped() {
        return Err(Failure::because("the run was stopped, and is recorded as far as it went"));
    }
    played.map_err(Failure::because)?;
    printer.finish(server.drama())
}

fn directors_help() -> String {
    let modes: Vec<_> = Mode::ALL.iter().map(|mode| mode.name()).collect();
    format!("How the story is kept on track: one of {} or exec:COMMAND", modes.join(", "))
}
