//! `callboard play`: one session, shown on the whole screen or as plain lines.

mod map;
mod plain;
mod saves;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use callboard::{Attendance, Drama};
use callboard_play::{OperatorSession, PlaySession};
use callboard_runtime::narration::Phrase;
use clap::Args;
use tracing_subscriber::filter::LevelFilter;

use crate::arguments::Setup;
use crate::console::{Keyboard, say};
use crate::failure::Failure;
use crate::record::recorded;
use crate::stories;
use saves::SaveFiles;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, or the name of a built-in one
    #[arg(default_value_os_t = stories::default())]
    story: PathBuf,
    /// Print plain lines, and leave the screen alone
    #[arg(long)]
    plain: bool,
    /// Let time run while you type
    #[arg(long, conflicts_with = "plain")]
    real_time: bool,
    #[command(flatten)]
    setup: Setup,
}

pub fn play(arguments: &Arguments) -> Result<(), Failure> {
    let setup = &arguments.setup;
    let story = stories::load_in(&arguments.story, setup.language.as_deref())?;
    let has_player = !story.players().is_empty();
    let is_full_screen = has_player && !arguments.plain && has_screen();
    if arguments.real_time && !is_full_screen {
        return Err(Failure::because("`--real-time` needs a full-screen terminal, and a story with a player"));
    }
    let seed = setup.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let drama = Drama::new(&story, seed, setup.director).attended(Attendance::Person).with_threads(rayon::spawn);
    let drama = recorded(drama, &arguments.story, setup.record.as_deref())?;
    if is_full_screen {
        let mut session = PlaySession::new(drama, SaveFiles)?;
        session.is_real_time = arguments.real_time;
        return screen::play(session);
    }
    let keyboard = Keyboard::new(setup)?;
    say(story.title())?;
    say(&format!("{}\n", story.word(Phrase::Welcome { seed: &seed.to_string() })))?;
    if has_player {
        plain::play(PlaySession::new(drama, SaveFiles)?, keyboard)
    } else {
        plain::operate(OperatorSession::new(drama)?, keyboard)
    }
}

/// Whether there is a terminal that can be drawn on, and that no log is being written to.
fn has_screen() -> bool {
    let is_logged_to = LevelFilter::current() != LevelFilter::OFF && io::stderr().is_terminal();
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb && !is_logged_to
}
