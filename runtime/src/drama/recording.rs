//! Recording a drama as it is played.

use std::io::{self, Write};

use callboard_engine::Audience;
use callboard_model::{Seconds, events};

use super::Drama;
use crate::chronicle::Occasion;
use crate::input::Input;
use crate::recording::{self, Entry, Heading, Recorded, Recorder, RecordingSink, Stream};

impl Drama {
    /// The same drama, writing every input and all that happens from now on to `sink` until it is dropped.
    /// `story_name` is how to find the story again, such as its path. If writing fails, a `fault` event says so and the
    /// drama goes on.
    #[must_use]
    pub fn recorded(self, story_name: &str, sink: impl Write + Send + 'static) -> Self {
        self.recorded_in(story_name, Box::new(Stream(sink)))
    }

    #[doc(hidden)]
    #[must_use]
    pub fn recorded_in(self, story_name: &str, sink: Box<dyn RecordingSink>) -> Self {
        // Built as playback will build it, so that nothing which a reset keeps can be missing from the recording.
        let mut drama =
            Self::new(self.story(), self.seed(), self.director()).attended(self.attendance()).with_threads_of(&self);
        drama.recorder = Some(Recorder::new(sink));
        drama.record(|recorder| recorder.write_heading(&Heading::of(&self.simulation, story_name)));
        drama.begin_chronicle(false, Occasion::Start);
        for id in self.owned() {
            drama.own(&id, true).expect("a story has its own characters");
        }
        let save = self.save();
        if save != drama.save() {
            drama.load(&save).expect("a drama loads its own save");
        }
        drama
    }

    /// Whether it is being recorded. It no longer is once writing has failed.
    #[doc(hidden)]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// The recording of this drama from its start until now, if these were all its inputs. Nothing is played.
    #[doc(hidden)]
    pub fn recording_of(&self, story_name: &str, inputs: &[(Seconds, impl Clone + Into<Input>)]) -> String {
        let inputs = inputs.iter().map(|(time, input)| (*time, Recorded::Input(input.clone().into())));
        let entries = inputs.chain([(self.now(), Recorded::End)]);
        let lines = entries.map(|(time, input)| recording::line(&Entry::new(time.ticks().0.into(), input)));
        std::iter::once(recording::line(&Heading::of(&self.simulation, story_name))).chain(lines).collect()
    }

    pub(super) fn record_rewind(&mut self) {
        if self.recorder.is_some() {
            let save = self.save();
            self.record(|recorder| recorder.write_rewind(save));
        }
    }

    pub(super) fn record(&mut self, write: impl FnOnce(&mut Recorder) -> io::Result<()>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(write) {
            self.stop_recording(&error);
        }
    }

    pub(super) fn stop_recording(&mut self, error: &io::Error) {
        self.recorder = None;
        let message = format!("the recording has stopped: {error}");
        self.simulation.stage.change(|world| world.emit(Audience::Everyone, |_| events::Fault { message }));
    }
}
