//! The file that `--record` writes, and reading one back.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use callboard::{Drama, Recording};
use callboard_lab::write_atomically;
use callboard_runtime::RecordingSink;

use crate::console::printable;
use crate::failure::Failure;
use crate::{files, stories};

/// What every recording starts with.
const MARK: &[u8] = b"{\"callboard_recording\"";

/// The largest recording that is read, in bytes. Each `undo` in it holds a whole save.
const RECORDING_LIMIT: u64 = 1 << 30;

/// A recording is finished as its drama is dropped, when there is no caller to give an error to.
static IS_ANY_LOST: AtomicBool = AtomicBool::new(false);

/// Whether a recording could not be written. It has said why.
pub fn is_any_lost() -> bool {
    IS_ANY_LOST.load(Ordering::Relaxed)
}

pub fn read(file: &Path) -> Result<Recording, Failure> {
    let text = files::read_text(file, RECORDING_LIMIT)?;
    text.parse().map_err(|error| Failure::because(format!("{}: {error}", file.display())))
}

pub fn is_recording(file: &Path) -> bool {
    files::read_start(file, MARK.len() as u64).is_ok_and(|start| start == MARK)
}

/// A drama of the story called `name`, recording to a file if there is one. Even a drama that is never played moves an
/// earlier recording aside, so do first whatever else may fail.
pub fn recorded(drama: Drama, name: &Path, file: Option<&Path>) -> Result<Drama, Failure> {
    let Some(path) = file else { return Ok(drama) };
    let file = make_room(path).and_then(File::create).map_err(|error| cannot_record(path, &error))?;
    let sink = RecordingFile { file: Some(file), path: path.to_owned(), length: 0, stopgap: String::new() };
    Ok(drama.recorded_in(&stories::full_name(name), Box::new(sink)))
}

/// Writes a recording that is already whole.
pub fn write_whole(path: &Path, recording: &str) -> Result<(), Failure> {
    if files::read(path, recording.len() as u64).is_ok_and(|earlier| earlier == recording.as_bytes()) {
        return Ok(());
    }
    let written = make_room(path).and_then(|path| write_atomically(&path, recording.as_bytes()));
    written.map_err(|error| cannot_record(path, &error))
}

fn cannot_record(path: &Path, why: &io::Error) -> Failure {
    Failure::because(format!("cannot record to `{}`: {why}", path.display()))
}

/// Moves an earlier recording aside, and gives where the new one goes. That is elsewhere if the path is a link.
fn make_room(path: &Path) -> io::Result<PathBuf> {
    if !path.exists() {
        let has_folder = path.parent().is_none_or(|folder| folder.as_os_str().is_empty() || folder.is_dir());
        return if has_folder { Ok(path.to_owned()) } else { Err(io::Error::other("there is no such folder")) };
    }
    let start = files::read_start(path, MARK.len() as u64).ok().filter(|start| start.is_empty() || start == MARK);
    let start = start.ok_or_else(|| io::Error::other("it exists, and is not a recording"))?;
    let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    if !start.is_empty() {
        let beside = (1..).map(|number| numbered(&path, number)).find(|it| it.symlink_metadata().is_err());
        let beside = beside.unwrap_or_default();
        fs::rename(&path, &beside)?;
        // There is nowhere to report a failure to write this.
        let _ = writeln!(
            io::stderr(),
            "{}",
            printable(&format!("The earlier recording is kept as `{}`.", beside.display()))
        );
    }
    Ok(path)
}

/// `play.jsonl` as `play.1.jsonl`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// A file that can be replayed at every moment: it always ends with a stopgap, which the next lines are written over.
struct RecordingFile {
    /// None once it has failed.
    file: Option<File>,
    path: PathBuf,
    /// Where the stopgap begins.
    length: u64,
    stopgap: String,
}

impl RecordingFile {
    /// Puts some text in the place of the stopgap. If it cannot, the stopgap goes back and the file is closed.
    fn write_end(&mut self, text: &str, is_last: bool) -> io::Result<()> {
        let file = self.file.as_mut().ok_or_else(|| io::Error::other("the recording is closed"))?;
        let mut written = replace_end(file, self.length, text, text.len() < self.stopgap.len());
        if is_last {
            written = written.and_then(|()| file.sync_all());
        }
        if let Err(error) = &written {
            let _ = replace_end(file, self.length, &self.stopgap, true);
            self.file = None;
            IS_ANY_LOST.store(true, Ordering::Relaxed);
            // There is nowhere left to report a failure to write this.
            let _ = writeln!(io::stderr(), "error: cannot write `{}`: {error}", self.path.display());
        }
        written
    }
}

fn replace_end(file: &mut File, from: u64, text: &str, may_shrink: bool) -> io::Result<()> {
    file.seek(SeekFrom::Start(from))?;
    file.write_all(text.as_bytes())?;
    if may_shrink { file.set_len(from + text.len() as u64) } else { Ok(()) }
}

impl RecordingSink for RecordingFile {
    fn append(&mut self, lines: &str, stopgap: &str) -> io::Result<()> {
        self.write_end(&format!("{lines}{stopgap}"), false)?;
        self.length += lines.len() as u64;
        stopgap.clone_into(&mut self.stopgap);
        Ok(())
    }

    fn finish(&mut self, line: &str) -> io::Result<()> {
        self.write_end(line, true)
    }
}
