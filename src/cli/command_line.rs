//! The command line. Each command declares its own arguments.

use clap::{ArgAction, Parser, Subcommand};

use crate::{
    check, eval, learn, lsp, new, path, play, replay, report, review, run, serve, strings, studio, test, tune, voice,
};

/// A story director and multi-agent drama engine.
#[derive(Debug, Parser)]
#[command(version, after_help = built_in())]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
    /// Log the director's decisions to standard error; twice, the plans that it weighed too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play in the terminal. With piped input, reads one command a line
    Play(play::Arguments),
    /// Watch one unattended playthrough
    Run(run::Arguments),
    /// Speak JSON-RPC on standard input and output
    Serve(serve::Arguments),
    /// Watch the director think, edit a story as it plays, or run an exercise, in a web page
    Studio(studio::Arguments),
    /// Report every error and warning in a story or a world
    Check(check::Arguments),
    /// Serve an editor, with the Language Server Protocol on standard input and output
    Lsp(lsp::Arguments),
    /// Play a story's walkthroughs, and test their checks
    Test(test::Arguments),
    /// Print a gettext template of every word that a player can be shown
    Strings(strings::Arguments),
    /// Compare the directors, with simulated players
    Eval(eval::Arguments),
    /// Merge an experiment's shards into one result
    Report(report::Arguments),
    /// Search for each director's best settings for a story
    Tune(tune::Arguments),
    /// Fit the director's model of players to recorded plays
    Learn(learn::Arguments),
    /// Print a recording script for actors, or have a speech program say every line
    Voice(voice::Arguments),
    /// Make a folder with a small story to start from
    New(new::Arguments),
    /// Play back what `--record` wrote
    Replay(replay::Arguments),
    /// Write the after-action review of a recording, as a page or as CSV
    Review(review::Arguments),
    /// Find routes for the queries of a Moving AI scenario file
    Path(path::Arguments),
}

fn built_in() -> String {
    format!("Built-in stories: {}", callboard::built_in_stories().join(", "))
}
