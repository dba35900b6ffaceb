//! `callboard serve`: the protocol, on standard input and output.

use std::io::{self, Write};

use callboard::{Attendance, Server};

use crate::arguments::{DEFAULT_SEED, Serve};
use crate::output::{self, Failure};

pub fn serve(arguments: &Serve) -> Result<(), Failure> {
    let seed = arguments.setup.seed.unwrap_or(DEFAULT_SEED);
    let mut server = Server::new(output::start(&arguments.story, &arguments.setup, seed, Attendance::Host)?);
    let (mut input, mut out, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    while output::read_line(&mut input, &mut line, Server::MESSAGE_LIMIT)? {
        if let Some(reply) =
            Some(&line).filter(|line| !line.trim_ascii().is_empty()).and_then(|line| server.answer(line))
        {
            writeln!(out, "{reply}")?;
            out.flush()?;
        }
    }
    Ok(())
}
