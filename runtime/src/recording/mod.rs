//! Recording a drama's inputs.
//!
//! A recording is JSON, a value a line: a heading, then each input with the number of ticks before it, then an end.

mod moves;
mod playback;

use std::fmt;
use std::io::Write;

use callboard_engine::Audience;
use callboard_model::{Act, Attendance, Mode, events};
use serde::{Deserialize, Serialize};

use crate::Drama;
pub use moves::{Move, RecordedCommand};
pub use playback::Recording;

/// The version of the recording format.
const FORMAT: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Heading {
    callboard_recording: u64,
    version: String,
    story: String,
    /// In hexadecimal, since many readers of JSON round so large a number.
    fingerprint: String,
    seed: u64,
    director: Mode,
    attendance: Attendance,
}

impl Heading {
    fn of(drama: &Drama, story: &str) -> Self {
        Self {
            callboard_recording: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            story: story.into(),
            fingerprint: drama.story().fingerprint(),
            seed: drama.seed(),
            director: drama.director(),
            attendance: drama.attendance(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    /// Ticks since the recording began, which a reset or a load does not turn back.
    at: u64,
    input: Input,
}

/// Something done to a drama from outside. A reset or a load has `dropped` the events that no step had yet given.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Command { who: String, hypotheses: Vec<String> },
    Act { who: String, act: Act },
    Set { name: String, value: serde_json::Value },
    SetProperty { of: String, name: String, value: serde_json::Value },
    Signal { name: String },
    Own { id: String, owned: bool },
    Finish { request: u64, ok: bool },
    Sight { who: String, what: String },
    Learn { who: String, fact: String, source: Option<String> },
    Give { id: String, point: String, helps: Option<String> },
    Control { id: String },
    Direct { who: String, order: String, urgent: bool },
    Track { id: String, place: [f64; 2], z: Option<f64>, facing: Option<f64> },
    Reset { seed: u64, director: Mode, attendance: Attendance, dropped: usize },
    Load { save: String, dropped: usize },
    End,
}

pub(crate) struct Recorder {
    sink: Box<dyn Write + Send>,
    pub ticks: u64,
}

impl Recorder {
    fn write(&mut self, line: &impl Serialize) -> std::io::Result<()> {
        writeln!(self.sink, "{}", serde_json::to_string(line)?)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Recorder").field("ticks", &self.ticks).finish_non_exhaustive()
    }
}

impl Drop for Recorder {
    /// A recording that lacks its end says so when it is read.
    fn drop(&mut self) {
        let _ = self.write(&Entry { at: self.ticks, input: Input::End }).and_then(|()| self.sink.flush());
    }
}

impl Drama {
    /// The same drama, writing every input from now on to `sink` until it is dropped. `story_name` is how to find
    /// the story again, such as its path. If writing fails, a `fault` event says so and the drama goes on.
    #[must_use]
    pub fn recorded(self, story_name: &str, sink: impl Write + Send + 'static) -> Self {
        // Built as playback will build it, so that nothing which a reset keeps can be missing from the recording.
        let mut drama = Self::new(self.story(), self.seed(), self.director()).attended(self.attendance());
        drama.recorder = Some(Recorder { sink: Box::new(sink), ticks: 0 });
        drama.write(|_| Heading::of(&self, story_name));
        self.owned().into_iter().for_each(|who| drama.set_owned(who, true));
        let save = self.save();
        if save != drama.save() {
            drama.load(&save).expect("a drama loads its own save");
        }
        drama
    }

    pub(crate) fn record(&mut self, input: impl FnOnce() -> Input) {
        self.write(|at| Entry { at, input: input() });
    }

    fn write<T: Serialize>(&mut self, line: impl FnOnce(u64) -> T) {
        let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.write(&line(recorder.ticks))) else {
            return;
        };
        self.recorder = None;
        let message = format!("the recording has stopped: {error}");
        self.stage.change(|world| world.emit(Audience::Everyone, |_| events::Fault { message }));
    }
}
