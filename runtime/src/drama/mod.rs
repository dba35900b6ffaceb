//! A story being played.

mod chronicling;
mod inputs;
mod player;

use std::io::{self, Write};

use callboard_director::{Job, Stage, Threads};
use callboard_engine::{Audience, Scene};
use callboard_model::{Attendance, Candidate, Event, Mode, Request, Risk, Seconds, Summary, Ticks, Tuning, events};

use crate::chronicle::{Observer, Occasion};
use crate::error::Error;
use crate::hints;
use crate::history::{History, Moment};
use crate::input::{Input, Outcome};
use crate::inspection::Inspection;
use crate::overview::{Overview, RenderFrame};
use crate::recording::{self, Entry, Heading, Recorded, Recorder, RecordingSink, Stream};
use crate::save;
use crate::simulation::{Bookmark, Simulation};
use crate::story::Story;
use crate::values::to_json;
use crate::why::{self, Why};
pub(crate) use player::LONGEST_TURN;
pub use player::Player;

/// One playthrough of a story. Time moves only in [`step`](Self::step).
///
/// The same story, seed and inputs give the same events.
#[derive(Debug)]
pub struct Drama {
    simulation: Simulation,
    history: History,
    /// How many ticks and inputs came before the history began.
    steps_before_history: u64,
    recorder: Option<Recorder>,
    /// What writes its chronicle, if it is recorded or keeps one.
    observer: Option<Box<dyn Observer>>,
}

impl Drama {
    /// The most that one step may cover: a story day.
    #[doc(hidden)]
    pub const STEP_LIMIT: Seconds = Seconds(86_400.0);

    /// Starts a story. What happens at time zero comes with the first step.
    pub fn new(story: &Story, seed: u64, director: Mode) -> Self {
        Self {
            simulation: Simulation::new(story, seed, director),
            history: History::default(),
            steps_before_history: 0,
            recorder: None,
            observer: None,
        }
    }

    /// The same drama from its start, looked after by someone other than a host program.
    #[must_use]
    pub fn attended(mut self, attendance: Attendance) -> Self {
        self.restart(self.seed(), self.director(), attendance);
        self
    }

    /// The same drama with other numbers for its director than the story's, until it starts again.
    #[doc(hidden)]
    #[must_use]
    pub fn tuned(mut self, tuning: Tuning) -> Self {
        *self.simulation.stage.tuning() = tuning;
        self
    }

    /// The same drama, with other threads to look ahead on. `spawn` is given each forecast and each search for a way,
    /// and should have it called on another thread. The events are the same with and without, even if a job is dropped.
    ///
    /// ```
    /// # fn lend(drama: callboard_runtime::Drama) -> callboard_runtime::Drama {
    /// drama.with_threads(|job| drop(std::thread::spawn(job)))
    /// # }
    /// ```
    #[must_use]
    pub fn with_threads(mut self, spawn: impl Fn(Job) + Send + Sync + 'static) -> Self {
        self.simulation.stage.threads = Some(Threads::new(spawn));
        self
    }

    /// The same drama, with whatever threads another has been lent.
    #[doc(hidden)]
    #[must_use]
    pub fn with_threads_of(mut self, other: &Self) -> Self {
        self.simulation.stage.threads.clone_from(&other.stage().threads);
        self
    }

    /// The story that it plays.
    pub fn story(&self) -> &Story {
        &self.simulation.story
    }

    /// How it is directed.
    pub fn director(&self) -> Mode {
        self.stage().mode()
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.scene().state.seed
    }

    /// Who is looking after it.
    pub fn attendance(&self) -> Attendance {
        self.scene().state.attendance
    }

    /// The time, from the start of the story.
    pub fn now(&self) -> Seconds {
        self.scene().state.now.seconds()
    }

    /// Whether it has reached an ending, after which time stands still.
    pub fn has_ended(&self) -> bool {
        self.scene().state.ending.is_some()
    }

    /// Lets time pass, and gives every event since the last step. Fractions of a tick carry over, so many short
    /// steps equal one long one.
    ///
    /// # Errors
    /// If the time is negative, or more than a day.
    pub fn step(&mut self, time: Seconds) -> Result<Vec<Event>, Error> {
        /// Sums of fractions such as 1/60 fall short of a whole tick by less than this many seconds.
        const ROUNDING: f64 = 1e-7;
        if !(0.0..=Self::STEP_LIMIT.0).contains(&time.0) {
            return Err(Error::Invalid(format!("a step must be from 0 to {} seconds", Self::STEP_LIMIT.0)));
        }
        let due = self.simulation.owed.0 + time.0;
        let ticks = Ticks(((due + ROUNDING) * f64::from(Ticks::SECOND.0)) as u32);
        self.simulation.owed = Seconds(due - ticks.seconds().0);
        for _ in 0..ticks.0 {
            if self.has_ended() {
                break;
            }
            self.tick();
        }
        Ok(self.take_events())
    }

    pub(crate) fn tick(&mut self) {
        self.carry_on_from_here();
        let known = self.stage().events().len();
        self.simulation.tick();
        self.history.note_tick(&self.simulation);
        self.recorder.iter_mut().for_each(Recorder::note_tick);
        self.observe(Occasion::Tick { known });
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        self.record(Recorder::write_progress);
        self.simulation.stage.take_events()
    }

    /// The one way in which anything is done to a drama from outside.
    ///
    /// # Errors
    /// If the drama cannot take the input, which has then changed nothing.
    #[doc(hidden)]
    pub fn apply(&mut self, mut input: Input) -> Result<Outcome, Error> {
        if let Input::Note { text, t, who } = input {
            return self.take_note(text, t, who);
        }
        let known = self.stage().events().len();
        if let Input::Load { dropped, .. } | Input::Reset { dropped, .. } = &mut input {
            *dropped = known;
        }
        // Looking back is not recorded until something is done there, and only the outcome shows whether it was.
        let is_looking_back = self.history.is_looking_back();
        let rewound = (is_looking_back && self.recorder.is_some() && !input.is_jump()).then(|| self.save());
        let outcome = input.apply(&mut self.simulation)?;
        let is_recorded = outcome.has_effect() || !is_looking_back;
        if is_recorded {
            if let Some(save) = rewound {
                self.record(|recorder| recorder.write_rewind(save));
            }
            if is_looking_back && input.is_jump() {
                // The play that is left stands in the chronicle as far as it went.
                self.steps_before_history += self.history.end().steps() - self.history.now().steps();
            } else if is_looking_back {
                self.observe(Occasion::Rewind);
            }
            self.record(|recorder| recorder.write_input(&input));
        }
        let observed = (is_recorded && self.observer.is_some()).then(|| input.clone());
        self.history.note_input(&self.simulation, input, outcome.has_effect());
        match &observed {
            Some(input) if input.is_jump() => self.observe(Occasion::Jump),
            Some(input) => self.observe(Occasion::Input { input, outcome: &outcome, known }),
            None => {}
        }
        Ok(outcome)
    }

    /// The first player, or the one whose character has this id.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn player(&mut self, id: Option<&str>) -> Result<Player<'_>, Error> {
        let who = self.story().player(id)?;
        Ok(Player::new(self, who))
    }

    /// Where everyone is and how the plot stands, with nothing hidden.
    pub fn overview(&self) -> Overview {
        Overview::of(self.scene())
    }

    /// What a renderer needs each frame.
    pub fn frame(&self) -> RenderFrame {
        RenderFrame::of(self.scene(), self.simulation.owed)
    }

    /// The value of one of the story's variables: a number, a truth, an entity's id, or null for nobody.
    ///
    /// # Errors
    /// If there is no such variable.
    pub fn get(&self, name: &str) -> Result<serde_json::Value, Error> {
        let (scene, variable) = (self.scene(), self.story().variable(name)?);
        Ok(to_json(scene, scene.state.variables[variable], scene.story.variables[variable].of_type))
    }

    /// The value of a property of a character, room, door or thing.
    ///
    /// # Errors
    /// If it has no such property.
    pub fn get_property(&self, of: &str, name: &str) -> Result<serde_json::Value, Error> {
        let (scene, (owner, property)) = (self.scene(), self.story().property(of, name)?);
        Ok(to_json(scene, scene.state.values[(owner, property)], scene.story.properties[property].of_type))
    }

    /// The totals so far.
    pub fn summary(&self) -> Summary {
        self.stage().summary()
    }

    /// The story's hints for the plot points that are open, the one that has waited longest first.
    pub fn hints(&self) -> Vec<String> {
        hints::written(self.scene())
    }

    /// What a player who asks for a hint again and again is told, in order: the story's own hint, if it has one, and
    /// then the ladder of hints for the next step of a way. None if no ending is left to hint at.
    #[doc(hidden)]
    pub fn ladder_of_hints(&self) -> Option<Vec<String>> {
        hints::ladder(self.stage())
    }

    /// Explains a character or a plot point.
    ///
    /// # Errors
    /// If the story has neither by that name.
    pub fn why(&self, about: &str) -> Result<Why, Error> {
        why::about(self.stage(), about)
    }

    /// All that there is to know about one character, room, door or thing.
    ///
    /// # Errors
    /// If the story has none by that name.
    #[doc(hidden)]
    pub fn inspect(&self, id: &str) -> Result<Inspection, Error> {
        Ok(Inspection::of(self.scene(), self.story().entity(id)?))
    }

    /// The requests that await an answer, oldest first. After a load, these are the only ones.
    pub fn requests(&self) -> Vec<Request> {
        self.stage().handover().requests().cloned().collect()
    }

    /// Forecasts from this moment, whatever the mode: the risk to each open plot point that falls due in the next ten
    /// minutes. It changes nothing.
    pub fn forecast(&self) -> Vec<Risk> {
        self.stage().foresee()
    }

    /// Every direction that could be given now: by plot point, then by precondition, then the least intrusive first.
    pub fn candidates(&mut self) -> Vec<Candidate> {
        self.simulation.stage.candidates()
    }

    /// The drama as it is now, as text.
    pub fn save(&self) -> String {
        save::write(&self.simulation)
    }

    /// The ids of the characters whose bodies are the host's.
    #[doc(hidden)]
    pub fn owned(&self) -> Vec<String> {
        self.simulation.owned().into_iter().map(|who| self.story().0.id_of(who.entity())).collect()
    }

    /// The state as it is now, for the crates that draw or describe it.
    #[doc(hidden)]
    pub fn scene(&self) -> Scene<'_> {
        self.stage().scene()
    }

    pub(crate) fn stage(&self) -> &Stage {
        &self.simulation.stage
    }

    pub(crate) fn stage_mut(&mut self) -> &mut Stage {
        &mut self.simulation.stage
    }
}

/// Going back.
#[doc(hidden)]
impl Drama {
    /// Remembers everything from now on, in place of any history so far, in about `budget` bytes of bookmarks.
    pub fn keep_history(&mut self, budget: usize) {
        self.carry_on_from_here();
        self.steps_before_history = self.step_of(self.history.now());
        self.history = History::begin(&self.simulation, budget);
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Goes to a moment of its history, earlier or later, with no events waiting. What followed that moment is kept
    /// until time passes or an input has an effect.
    pub fn go_to(&mut self, moment: Moment) {
        self.history.go_to(&mut self.simulation, moment);
    }

    /// If it has been wound back, gives up what had followed.
    pub fn carry_on_from_here(&mut self) {
        if self.history.is_looking_back() {
            self.observe(Occasion::Rewind);
            self.history.forget_future();
            self.record_rewind();
        }
    }

    /// Lets go of the history before a moment.
    pub fn forget_before(&mut self, moment: Moment) {
        self.history.forget_before(moment);
    }

    /// A copy of the present, for a search that tries many plays from one place.
    pub fn bookmark(&self) -> Bookmark {
        self.simulation.bookmark()
    }

    /// The bookmark must be of the same story. Any history is no longer kept, since it does not lead there.
    pub fn go_back(&mut self, bookmark: &Bookmark) {
        self.simulation.resume(bookmark.clone());
        self.steps_before_history = self.step_of(self.history.end());
        self.history = History::default();
        self.record_rewind();
        self.observe(Occasion::Jump);
    }
}

/// Recording.
impl Drama {
    /// The same drama, writing every input and all that happens from now on to `sink` until it is dropped. `story_name` is how to find
    /// the story again, such as its path. If writing fails, a `fault` event says so and the drama goes on.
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

    fn record_rewind(&mut self) {
        if self.recorder.is_some() {
            let save = self.save();
            self.record(|recorder| recorder.write_rewind(save));
        }
    }

    fn record(&mut self, write: impl FnOnce(&mut Recorder) -> io::Result<()>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(write) {
            self.stop_recording(&error);
        }
    }

    fn stop_recording(&mut self, error: &io::Error) {
        self.recorder = None;
        let message = format!("the recording has stopped: {error}");
        self.simulation.stage.change(|world| world.emit(Audience::Everyone, |_| events::Fault { message }));
    }
}
