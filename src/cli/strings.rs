//! `callboard strings`: a gettext template of every word that a player can be shown.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::failure::Failure;
use crate::stories;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, or the name of a built-in one
    story: PathBuf,
}

pub fn strings(Arguments { story }: &Arguments) -> Result<(), Failure> {
    stories::ensure_exists(story)?;
    Ok(io::stdout().write_all(callboard::template(story)?.as_bytes())?)
}
