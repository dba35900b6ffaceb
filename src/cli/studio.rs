//! `callboard studio`: the web page, on loopback.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use callboard::{Drama, Story, StoryError};
use callboard_studio::{Production, Studio};
use clap::Args;
use signal_hook::consts::TERM_SIGNALS;

use crate::arguments::{DEFAULT_SEED, Setup, default_story};
use crate::output::{self, Failure};
use crate::record::RecordingFile;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, which is reloaded when it is saved, or the name of a built-in one
    #[arg(default_value_os_t = default_story())]
    story: PathBuf,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 7420)]
    port: u16,
    #[command(flatten)]
    setup: Setup,
}

pub fn studio(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { story, port, setup } = arguments;
    let drama = Drama::new(&output::load(story)?, setup.seed.unwrap_or(DEFAULT_SEED), setup.director);
    // The port comes first, so that a studio which cannot start leaves an earlier recording alone.
    let studio = Studio::bind(*port).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => {
            Failure::because(format!("port {port} is in use: give another with `--port N`, or `--port 0` for any"))
        }
        _ => Failure::because(format!("cannot listen on port {port}: {error}")),
    })?;
    let stop = stop_on_signal()?;
    let drama = arguments.recorded(drama)?;
    writeln!(io::stdout(), "{}", studio.address())?;
    writeln!(io::stderr(), "Open that address in a browser. Ctrl-C closes the studio.")?;
    Ok(studio.run(drama, arguments, &stop)?)
}

fn stop_on_signal() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&stop))?;
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    Ok(stop)
}

impl Arguments {
    fn recorded(&self, drama: Drama) -> Result<Drama, Failure> {
        let Some(file) = &self.setup.record else { return Ok(drama) };
        // A full path, so that the recording plays from any folder.
        let story = self.story.canonicalize().unwrap_or_else(|_| self.story.clone());
        Ok(drama.recorded(&story.to_string_lossy(), RecordingFile::create(file)?))
    }
}

impl Production for Arguments {
    fn path(&self) -> Option<&Path> {
        self.story.exists().then_some(&self.story)
    }

    fn compile(&self) -> Result<Story, StoryError> {
        callboard::load(&self.story)
    }

    fn record(&self, drama: Drama) -> Result<Drama, String> {
        self.recorded(drama).map_err(|failure| match failure {
            Failure::Because(why) => why,
            _ => "the recording cannot be written".to_owned(),
        })
    }
}
