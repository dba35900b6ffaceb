//! `callboard studio`: the web page, on loopback or a classroom's network.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use callboard::{Drama, Story, StoryError};
use callboard_studio::{Access, Origin, Production, SeatLink, Studio};
use clap::Args;

use crate::arguments::{DEFAULT_SEED, Setup};
use crate::console::printable;
use crate::dis::{self, DisArguments};
use crate::failure::Failure;
use crate::record::recorded;
use crate::{signals, stories};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, which is reloaded when it is saved, or the name of a built-in one
    #[arg(default_value_os_t = stories::default())]
    story: PathBuf,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 7420)]
    port: u16,
    /// Listen at this computer's address on a classroom's network, and admit only those who have a seat's link
    #[arg(long, value_name = "ADDRESS", value_parser = one_address)]
    classroom: Option<IpAddr>,
    /// Let the web pages of one site watch as screens, such as http://localhost:5173
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Option<Origin>,
    #[command(flatten)]
    dis: DisArguments,
    #[command(flatten)]
    setup: Setup,
}

/// The links have to name one address, and listening on every network would reach further than a classroom.
fn one_address(text: &str) -> Result<IpAddr, &'static str> {
    let address = text.parse().ok().filter(|address: &IpAddr| !address.to_canonical().is_unspecified());
    address.ok_or("give this computer's own address on that network, such as 192.168.1.20, with no port")
}

pub fn studio(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { story, port, classroom, allow_origin, setup, .. } = arguments;
    let compiled = stories::load_in(story, setup.language.as_deref())?;
    let drama = Drama::new(&compiled, setup.seed.unwrap_or(DEFAULT_SEED), setup.director).with_threads(rayon::spawn);
    let access = Access { port: *port, classroom: *classroom, screens_from: allow_origin.clone() };
    let studio = Studio::bind(access).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => {
            Failure::because(format!("port {port} is in use: give another with `--port N`, or `--port 0` for any"))
        }
        io::ErrorKind::AddrNotAvailable if classroom.is_some() => {
            Failure::because("the address given to `--classroom` is not one of this computer's")
        }
        _ => Failure::because(format!("cannot listen on port {port}: {error}")),
    })?;
    let link = arguments.dis.link(drama.story())?;
    let stop = signals::catch()?;
    let drama = recorded(drama, story, setup.record.as_deref())?;
    writeln!(io::stdout(), "{}", studio.address()?)?;
    writeln!(io::stderr(), "Open that address in a browser. Ctrl-C closes the studio.")?;
    if classroom.is_some() {
        writeln!(io::stderr(), "It is the instructor's: keep it to yourself, and hand out these.")?;
        for SeatLink { name, link, .. } in studio.seats(drama.story())? {
            writeln!(io::stderr(), "  {link}  for {}", printable(&name))?;
        }
    }
    dis::announce(link.as_ref())?;
    Ok(studio.run(drama, link, arguments, &stop)?)
}

impl Production for Arguments {
    fn path(&self) -> Option<&Path> {
        self.story.exists().then_some(&self.story)
    }

    fn language(&self) -> Option<&str> {
        self.setup.language.as_deref()
    }

    fn compile(&self) -> Result<Story, StoryError> {
        stories::compile(&self.story, self.language())
    }

    fn record(&self, drama: Drama) -> Result<Drama, String> {
        recorded(drama, &self.story, self.setup.record.as_deref()).map_err(|failure| match failure {
            Failure::Because(why) => why,
            _ => "the recording cannot be written".to_owned(),
        })
    }
}
