//! `callboard play`: one session, shown on the whole screen or as plain lines.

mod files;
mod map;
mod plain;
mod screen;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};

use callboard::{Attendance, Drama};
use callboard_runtime::Sitting;
use tracing_subscriber::filter::LevelFilter;

use crate::arguments::Play;
use crate::console::say;
use crate::output::{self, Failure};
use session::Session;

pub fn play(arguments: &Play) -> Result<(), Failure> {
    let seed = arguments.setup.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let drama = output::start(&arguments.story, &arguments.setup, seed, Attendance::Person)?;
    let story = drama.story().clone();
    let has_player = !story.players().is_empty();
    if has_player && !arguments.plain && has_screen() {
        return screen::play(Session::new(Sitting::new(drama)?, arguments.real_time));
    }
    if arguments.real_time {
        return Err(Failure::because("`--real-time` needs a full-screen terminal, and a story with a player"));
    }
    say(story.title())?;
    say(&format!("Seed {seed}. Type `help` to see what you can do, and `quit` to stop.\n"))?;
    if has_player { plain::play(Session::new(Sitting::new(drama)?, false)) } else { crate::operate::operate(drama) }
}

/// Whether there is a terminal that can be drawn on, and that no log is being written to.
fn has_screen() -> bool {
    let is_logged_to = LevelFilter::current() != LevelFilter::OFF && io::stderr().is_terminal();
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb && !is_logged_to
}

pub fn why(drama: &Drama, about: &str) -> io::Result<()> {
    say(&session::explanation(drama, about))
}
