//! The file that `--record` writes.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::output::Failure;

/// Written beside its destination, and moved there when it is flushed, so that an earlier file is never half replaced.
pub struct RecordingFile {
    draft: Option<BufWriter<NamedTempFile>>,
    destination: PathBuf,
}

impl RecordingFile {
    pub fn create(destination: &Path) -> Result<Self, Failure> {
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let is_replaceable = || {
            !destination.exists()
                || std::fs::read(destination)
                    .is_ok_and(|old| old.is_empty() || old.starts_with(b"{\"callboard_recording\""))
        };
        let draft = match NamedTempFile::new_in(folder) {
            _ if (destination.exists() && !destination.is_file()) || !is_replaceable() => {
                Err("it exists, and is not a recording".to_owned())
            }
            draft => draft.map_err(|error| error.kind().to_string()),
        };
        let draft =
            draft.map_err(|why| Failure::because(format!("cannot record to `{}`: {why}", destination.display())))?;
        Ok(Self { draft: Some(BufWriter::new(draft)), destination: destination.to_owned() })
    }
}

impl Write for RecordingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes)
    }

    /// A recording is flushed once, when its drama is over. Nobody else is left to report a failure by then.
    fn flush(&mut self) -> io::Result<()> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        let kept = draft.into_inner().map_err(io::Error::from).and_then(|draft| Ok(draft.persist(&self.destination)?));
        kept.map(drop)
            .or_else(|error| writeln!(io::stderr(), "error: cannot write `{}`: {error}", self.destination.display()))
    }
}
