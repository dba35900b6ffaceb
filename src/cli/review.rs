//! `callboard review`: the after-action review of a recording.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use callboard::Recording;
use callboard_review::Review;
use clap::{ArgGroup, Args};

use crate::console::printable;
use crate::failure::Failure;
use crate::{files, record, replay};

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("files").args(["out", "csv"]).required(true).multiple(true))]
pub struct Arguments {
    /// What `--record` wrote
    recording: PathBuf,
    /// Write the review to this file, as one HTML page
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write it to this file as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Where the story is, if it has moved. Only a recording that holds nothing but inputs needs it
    #[arg(long)]
    story: Option<PathBuf>,
}

pub fn review(arguments: &Arguments) -> Result<(), Failure> {
    check_files(arguments)?;
    let recording = record::read(&arguments.recording)?;
    let (mut review, mut caveats) = match recording.chronicle() {
        Some(chronicle) => (Review::of(&chronicle), Vec::new()),
        None => played_again(&recording, arguments.story.as_deref())?,
    };
    if recording.is_unfinished() {
        caveats.push("This recording was never closed, so it ends where play had got to.".to_owned());
    }
    for caveat in caveats {
        writeln!(io::stderr(), "warning: {}", printable(&caveat))?;
        review.add_caveat(caveat);
    }
    arguments.out.iter().try_for_each(|file| files::write(file, review.page().as_bytes()))?;
    arguments.csv.iter().try_for_each(|file| files::write(file, &review.csv()))
}

fn check_files(Arguments { out, csv, .. }: &Arguments) -> Result<(), Failure> {
    if let Some(file) = out.iter().chain(csv).find(|file| record::is_recording(file)) {
        return Err(Failure::because(format!("`{}` is a recording, and would be lost", file.display())));
    }
    if out.as_ref().and_then(|file| file.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
        return Err(Failure::because("`--out` writes a page of HTML: for CSV, give `--csv FILE`"));
    }
    if out == csv {
        return Err(Failure::because("the page and the CSV need a file each"));
    }
    Ok(())
}

/// The review of a recording that holds only inputs, with any reason to doubt it.
fn played_again(recording: &Recording, story: Option<&Path>) -> Result<(Review, Vec<String>), Failure> {
    let story = replay::story_of(recording, story, recording.language())?;
    let caveat = recording.doubts(&story).map(|doubt| {
        format!(
            "The recording holds only inputs, which were played again. As {doubt}, the play may have gone differently."
        )
    });
    Ok((Review::of(&recording.chronicle_of_replay(&story)), caveat.into_iter().collect()))
}
