//! `callboard serve`: the protocol, on standard input and output, or on a WebSocket.

use std::io::{self, Write};
use std::path::PathBuf;

use callboard::{Drama, Server};
use callboard_dis::Link;
use callboard_studio::{Origin, ProtocolSocket};
use clap::Args;

use crate::arguments::{DEFAULT_SEED, Setup};
use crate::dis::{self, DisArguments};
use crate::failure::Failure;
use crate::record::recorded;
use crate::{input, signals, stories};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, or the name of a built-in one
    story: PathBuf,
    /// Speak on a WebSocket at this port of loopback, or with 0 at any that is free
    #[arg(long, value_name = "PORT")]
    listen: Option<u16>,
    /// Let the web pages of one site connect, such as http://localhost:5173
    #[arg(long, value_name = "ORIGIN", requires = "listen")]
    allow_origin: Option<Origin>,
    /// Refuse a parameter that its method does not have, which is otherwise ignored
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    dis: DisArguments,
    #[command(flatten)]
    setup: Setup,
}

pub fn serve(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { story, setup, .. } = arguments;
    let story = stories::load_in(story, setup.language.as_deref())?;
    let drama = Drama::new(&story, setup.seed.unwrap_or(DEFAULT_SEED), setup.director).with_threads(rayon::spawn);
    let link = arguments.dis.link(drama.story())?;
    dis::announce(link.as_ref())?;
    match arguments.listen {
        Some(port) => serve_socket(drama, link, port, arguments),
        None => serve_pipes(drama, link, arguments),
    }
}

/// This begins any recording, so it comes after whatever else can fail.
fn server(drama: Drama, Arguments { story, setup, strict, .. }: &Arguments) -> Result<Server, Failure> {
    let server = Server::new(recorded(drama, story, setup.record.as_deref())?);
    Ok(if *strict { server.strict() } else { server })
}

fn serve_socket(drama: Drama, link: Option<Link>, port: u16, arguments: &Arguments) -> Result<(), Failure> {
    let socket = ProtocolSocket::bind(port, arguments.allow_origin.clone())
        .map_err(|error| Failure::because(format!("cannot listen on port {port}: {error}")))?;
    let stop = signals::catch()?;
    let server = server(drama, arguments)?;
    writeln!(io::stdout(), "{}", socket.address())?;
    Ok(dis::serve_with(server, link, |answer| socket.run(answer, &stop))?)
}

fn serve_pipes(drama: Drama, link: Option<Link>, arguments: &Arguments) -> Result<(), Failure> {
    let lines = input::lines(Server::LOAD_LIMIT, &arguments.setup)?;
    let mut out = io::stdout().lock();
    dis::serve_with(server(drama, arguments)?, link, |answer| {
        for line in lines {
            let line = line?;
            if !line.trim_ascii().is_empty()
                && let Some(reply) = answer(&line)
            {
                writeln!(out, "{reply}")?;
                out.flush()?;
            }
        }
        Ok(())
    })
}
