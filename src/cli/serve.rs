//! `callboard serve`: the protocol, on standard input and output.

use std::io::{self, Write};
use std::path::PathBuf;

use callboard::{Drama, Server};
use clap::Args;

use crate::arguments::{DEFAULT_SEED, Setup};
use crate::failure::Failure;
use crate::record::recorded;
use crate::{input, stories};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, or the name of a built-in one
    story: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

pub fn serve(Arguments { story, setup }: &Arguments) -> Result<(), Failure> {
    let drama = Drama::new(&stories::load(story)?, setup.seed.unwrap_or(DEFAULT_SEED), setup.director);
    let lines = input::lines(Server::MESSAGE_LIMIT, setup)?;
    let (mut server, mut out) = (Server::new(recorded(drama, story, setup.record.as_deref())?), io::stdout().lock());
    for line in lines {
        let line = line?;
        if !line.trim_ascii().is_empty()
            && let Some(reply) = server.answer(&line)
        {
            writeln!(out, "{reply}")?;
            out.flush()?;
        }
    }
    Ok(())
}
