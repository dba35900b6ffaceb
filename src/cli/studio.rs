//! `callboard studio`: the web page, on loopback.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use callboard::{Drama, Story, StoryError};
use callboard_studio::{Production, Studio};
use clap::Args;

use crate::arguments::{DEFAULT_SEED, Setup};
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
    #[command(flatten)]
    setup: Setup,
}

pub fn studio(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { story, port, setup } = arguments;
    let drama = Drama::new(&stories::load(story)?, setup.seed.unwrap_or(DEFAULT_SEED), setup.director)
        .with_threads(rayon::spawn);
    let studio = Studio::bind(*port).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => {
            Failure::because(format!("port {port} is in use: give another with `--port N`, or `--port 0` for any"))
        }
        _ => Failure::because(format!("cannot listen on port {port}: {error}")),
    })?;
    let stop = signals::catch()?;
    let drama = recorded(drama, story, setup.record.as_deref())?;
    writeln!(io::stdout(), "{}", studio.address())?;
    writeln!(io::stderr(), "Open that address in a browser. Ctrl-C closes the studio.")?;
    Ok(studio.run(drama, arguments, &stop)?)
}

impl Production for Arguments {
    fn path(&self) -> Option<&Path> {
        self.story.exists().then_some(&self.story)
    }

    fn compile(&self) -> Result<Story, StoryError> {
        callboard::load(&self.story)
    }

    fn record(&self, drama: Drama) -> Result<Drama, String> {
        recorded(drama, &self.story, self.setup.record.as_deref()).map_err(|failure| match failure {
            Failure::Because(why) => why,
            _ => "the recording cannot be written".to_owned(),
        })
    }
}
