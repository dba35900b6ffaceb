//! The format of a recording, and writing one.
//!
//! A recording is JSON, a value a line: a heading, then each input with the number of ticks before it, then an end.
//! Since format 2, the entries of a chronicle stand among the inputs, and say what came of them.

use std::fmt;
use std::io::{self, Write};

use callboard_model::{Attendance, Mode};
use serde::{Deserialize, Serialize};

use crate::chronicle::ChronicleEntry;
use crate::input::Input;
use crate::simulation::Simulation;

/// The version of the recording format.
pub const FORMAT: u64 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    callboard_recording: u64,
    pub version: String,
    pub story: String,
    /// In hexadecimal, since many readers of JSON round so large a number.
    pub fingerprint: String,
    /// What finds the translation that was being played, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    pub seed: u64,
    pub director: Mode,
    pub attendance: Attendance,
}

impl Heading {
    pub fn of(simulation: &Simulation, story_name: &str) -> Self {
        Self {
            callboard_recording: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            story: story_name.into(),
            fingerprint: simulation.story.fingerprint(),
            language: simulation.story.0.translation.source.clone(),
            seed: simulation.stage.scene().state.seed,
            director: simulation.stage.mode(),
            attendance: simulation.attendance(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// Ticks since the recording began, which a reset or a load does not turn back.
    pub at: u64,
    pub input: Recorded,
    /// This load is an undo or a rewind: its save is of an earlier moment of the same play.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rewind: bool,
    /// This end is only as far as play had got when the program was killed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recorded {
    End,
    #[serde(untagged)]
    Input(Input),
}

impl Entry {
    pub fn new(at: u64, input: Recorded) -> Self {
        Self { at, input, rewind: false, unfinished: false }
    }
}

/// An entry of the chronicle, as a recording holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChronicleLine {
    /// Ticks since the recording began.
    pub at: u64,
    #[serde(flatten)]
    pub entry: ChronicleEntry,
}

/// Where a recording goes.
pub trait RecordingSink: Send {
    /// Adds some whole lines, which may be none. `stopgap` is the line that would end the recording if the program were
    /// killed now. A sink that can take it back again may keep it, until the next call.
    ///
    /// # Errors
    /// If it cannot be written.
    fn append(&mut self, lines: &str, stopgap: &str) -> io::Result<()>;

    /// Adds the last line.
    ///
    /// # Errors
    /// If it cannot be written.
    fn finish(&mut self, line: &str) -> io::Result<()>;
}

/// A sink that can only be added to.
pub struct Stream<W>(pub W);

impl<W: Write + Send> RecordingSink for Stream<W> {
    fn append(&mut self, lines: &str, _stopgap: &str) -> io::Result<()> {
        self.0.write_all(lines.as_bytes())
    }

    fn finish(&mut self, line: &str) -> io::Result<()> {
        self.0.write_all(line.as_bytes()).and_then(|()| self.0.flush())
    }
}

pub struct Recorder {
    sink: Box<dyn RecordingSink>,
    ticks: u64,
    /// The ticks that the sink knows of.
    ticks_told: u64,
}

impl Recorder {
    pub fn new(sink: Box<dyn RecordingSink>) -> Self {
        Self { sink, ticks: 0, ticks_told: 0 }
    }

    pub fn note_tick(&mut self) {
        self.ticks += 1;
    }

    pub fn write_heading(&mut self, heading: &Heading) -> io::Result<()> {
        self.append(&line(heading))
    }

    pub fn write_input(&mut self, input: &Input) -> io::Result<()> {
        self.append(&line(&Entry::new(self.ticks, Recorded::Input(input.clone()))))
    }

    pub fn write_chronicle(&mut self, entries: &[ChronicleEntry]) -> io::Result<()> {
        let lines = entries.iter().map(|entry| line(&ChronicleLine { at: self.ticks, entry: entry.clone() }));
        if entries.is_empty() { Ok(()) } else { self.append(&lines.collect::<String>()) }
    }

    /// A rewind is written as a load, so that it plays back the same whatever has become of the story.
    pub fn write_rewind(&mut self, save: String) -> io::Result<()> {
        let load = Entry::new(self.ticks, Recorded::Input(Input::Load { save, dropped: 0 }));
        self.append(&line(&Entry { rewind: true, ..load }))
    }

    /// Tells the sink how much time has passed since the last input.
    pub fn write_progress(&mut self) -> io::Result<()> {
        if self.ticks == self.ticks_told { Ok(()) } else { self.append("") }
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        self.ticks_told = self.ticks;
        self.sink.append(lines, &line(&Entry { unfinished: true, ..Entry::new(self.ticks, Recorded::End) }))
    }
}

/// One line of a recording.
pub fn line(value: &impl Serialize) -> String {
    // Only a map with keys that are not text could fail to be written, and there is none.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

impl fmt::Debug for Recorder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Recorder").field("ticks", &self.ticks).finish_non_exhaustive()
    }
}

impl Drop for Recorder {
    /// A recording that lacks its end says so when it is read.
    fn drop(&mut self) {
        let _ = self.sink.finish(&line(&Entry::new(self.ticks, Recorded::End)));
    }
}
