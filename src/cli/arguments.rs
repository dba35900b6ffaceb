//! The command line.

use std::path::PathBuf;

use callboard::Mode;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Parser, Subcommand};

/// A story director and multi-agent drama engine.
#[derive(Debug, Parser)]
#[command(version, after_help = built_in())]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Log the director's decisions to standard error; twice, the plans that it weighed too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play in the terminal. With piped input, reads one command a line
    Play(Play),
    /// Watch one unattended playthrough
    Run(crate::run::Run),
    /// Speak JSON-RPC on standard input and output
    Serve(Serve),
    /// Watch the director think, edit a story as it plays, or run an exercise, in a web page
    Studio(crate::studio::Arguments),
    /// Report every error and warning in a story or a world
    Check(Check),
    /// Compare the directors, with simulated players
    Eval(crate::eval::Eval),
    /// Merge an experiment's shards into one result
    Report(crate::report::Report),
    /// Search for each director's best settings for a story
    Tune(crate::tune::Tune),
    /// Make a folder with a small story to start from
    New(New),
    /// Play back what `--record` wrote
    Replay(Replay),
    /// Find routes for the queries of a Moving AI scenario file
    Path(Path),
}

/// What every command that starts one drama takes.
#[derive(Debug, Args)]
pub struct Setup {
    /// The same seed and inputs give the same drama [default: 1, or for `play` a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How the story is kept on track
    #[arg(long, value_name = "MODE", default_value_t, value_parser = modes())]
    pub director: Mode,
    /// Write every input to this file, for `replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Play {
    /// A story's file or folder, or the name of a built-in one
    #[arg(default_value_os_t = default_story())]
    pub story: PathBuf,
    /// Print plain lines, and leave the screen alone
    #[arg(long)]
    pub plain: bool,
    /// Let time run while you type
    #[arg(long, conflicts_with = "plain")]
    pub real_time: bool,
    #[command(flatten)]
    pub setup: Setup,
}

#[derive(Debug, Args)]
pub struct Serve {
    /// A story's file or folder, or the name of a built-in one
    pub story: PathBuf,
    #[command(flatten)]
    pub setup: Setup,
}

#[derive(Debug, Args)]
pub struct Check {
    /// A file or folder, or the name of a built-in story or world
    pub story_or_world: PathBuf,
    /// Write a recording to this folder for each ending that is reached, for `replay`
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Play every opening cast, and not only enough for each holder to play each secret role
    #[arg(long)]
    pub all_casts: bool,
    /// Search this many times as hard for each ending. With 0, nothing is played
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub effort: u32,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Path {
    /// A world's file, such as a Moving AI `.map`, or the name of a built-in one
    pub world: PathBuf,
    /// The scenario file
    #[arg(long, value_name = "FILE")]
    pub scen: PathBuf,
    /// Print one route a line, as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct New {
    /// Where to put it. Nothing there is overwritten
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Copy this built-in story instead, with its world
    #[arg(long, value_name = "STORY")]
    pub from: Option<String>,
}

#[derive(Debug, Args)]
pub struct Replay {
    /// The recording
    pub file: PathBuf,
    /// Where the story is, if it has moved
    #[arg(long)]
    pub story: Option<PathBuf>,
    /// Print one event a line, as JSON
    #[arg(long)]
    pub json: bool,
}

pub const DEFAULT_SEED: u64 = 1;

/// Which story is played when none is named is content, like the stories themselves.
pub fn default_story() -> PathBuf {
    include_str!("../../stories/default.txt").trim().into()
}

fn built_in() -> String {
    format!("Built-in stories: {}", callboard::built_in_stories().join(", "))
}

fn modes() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.name())).try_map(|name| name.parse())
}
