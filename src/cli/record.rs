//! The file that `--record` writes.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use callboard::Drama;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::{files, stories};

/// What every recording starts with.
const MARK: &[u8] = b"{\"callboard_recording\"";

/// A recording is finished as its drama is dropped, when there is no caller to give an error to.
static IS_ANY_LOST: AtomicBool = AtomicBool::new(false);

/// Whether a recording could not be written. It has said why.
pub fn is_any_lost() -> bool {
    IS_ANY_LOST.load(Ordering::Relaxed)
}

/// A drama of the story called `name`, recording to a file if there is one. Even a drama that is never played replaces
/// an earlier recording, so do first whatever else may fail.
pub fn recorded(drama: Drama, name: &Path, file: Option<&Path>) -> Result<Drama, Failure> {
    let Some(file) = file else { return Ok(drama) };
    Ok(drama.recorded(&stories::full_name(name), RecordingFile::create(file)?))
}

/// Written beside its destination, and moved there when it is flushed, so that an earlier file is never half replaced.
pub struct RecordingFile {
    draft: Option<BufWriter<NamedTempFile>>,
    destination: PathBuf,
}

impl RecordingFile {
    pub fn create(destination: &Path) -> Result<Self, Failure> {
        let cannot = |why: String| Failure::because(format!("cannot record to `{}`: {why}", destination.display()));
        let is_recording = |start: Vec<u8>| start.is_empty() || start == MARK;
        if destination.exists() && !files::read_start(destination, MARK.len() as u64).is_ok_and(is_recording) {
            return Err(cannot("it exists, and is not a recording".into()));
        }
        let draft = files::draft_for(destination).map_err(|error| cannot(error.to_string()))?;
        Ok(Self { draft: Some(BufWriter::new(draft)), destination: destination.to_owned() })
    }

    fn give_up(&mut self, error: &io::Error) {
        self.draft = None;
        IS_ANY_LOST.store(true, Ordering::Relaxed);
        // There is nowhere left to report a failure to write this.
        let _ = writeln!(io::stderr(), "error: cannot write `{}`: {error}", self.destination.display());
    }
}

impl Write for RecordingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let draft = self.draft.as_mut().ok_or_else(|| io::Error::other("the recording is closed"))?;
        draft.write_all(bytes).inspect_err(|error| self.give_up(error)).map(|()| bytes.len())
    }

    /// A recording is flushed once, when it is whole.
    fn flush(&mut self) -> io::Result<()> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        let kept =
            draft.into_inner().map_err(io::Error::from).and_then(|draft| files::put_in_place(draft, &self.destination));
        kept.inspect_err(|error| self.give_up(error))
    }
}
