//! `callboard learn`: the director's model of players, fitted to recorded plays.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use callboard_lab::PassedOver;
use clap::Args;

use crate::console::printable;
use crate::failure::Failure;
use crate::{record, stories};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A story's file or folder, or the name of a built-in one
    story: PathBuf,
    /// Plays of that story, as `--record` wrote them
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn learn(arguments: &Arguments) -> Result<(), Failure> {
    let story = stories::load(&arguments.story)?;
    let (mut recordings, mut translations) = (Vec::new(), BTreeMap::new());
    for file in &arguments.recordings {
        let recording = record::read(file)?;
        let source = format!("{}, a recording of `{}`", file.display(), recording.story_name());
        if let Some(language) = recording.language().filter(|&language| !translations.contains_key(language)) {
            translations.insert(language.to_owned(), stories::load_in(&arguments.story, Some(language))?);
        }
        let story = recording.language().map_or(&story, |language| &translations[language]);
        recording.moves(story).map_err(|error| Failure::because(format!("{source}: {error}")))?;
        if let Some(doubt) = recording.doubts(story) {
            warn(&format!("{source}: {doubt}, so it may play differently"));
        }
        if recording.is_unfinished() {
            warn(&format!("{} was never closed, so it ends where play had got to", file.display()));
        }
        recordings.push(recording);
    }
    let name = |index: usize| arguments.recordings[index].display();
    let learned = callboard_lab::learn(&story, &translations, &recordings, |index, why| {
        let why = match why {
            PassedOver::ShowsNothing => "this story carries out no command of it, and gives it no hint".to_owned(),
            PassedOver::PlaysOtherwise(share) => {
                format!("{:.0}% of its commands and directions go otherwise in this story", share * 100.0)
            }
            PassedOver::SamePlayAs(earlier) => format!("it is the same play as {}", name(earlier)),
        };
        warn(&format!("{} is passed over, since {why}", name(index)));
    })?;
    Ok(writeln!(io::stdout(), "{}", if arguments.json { learned.to_json() } else { learned.to_text() })?)
}

fn warn(warning: &str) {
    // The result is still worth printing if a warning cannot be.
    let _ = writeln!(io::stderr(), "warning: {}", printable(warning));
}
