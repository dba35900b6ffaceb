//! A story being played.

mod chronicling;
mod inputs;
mod player;
mod recording;
mod rewinding;

use callboard_director::{Job, Stage, Threads};
use callboard_engine::Scene;
use callboard_model::{Attendance, Candidate, Event, Mode, Request, Risk, Seconds, Summary, Ticks, Tuning};

use crate::chronicle::{Observer, Occasion};
use crate::error::Error;
use crate::hints;
use crate::history::History;
use crate::input::{Input, Outcome};
use crate::inspection::Inspection;
use crate::overview::{Overview, RenderFrame};
use crate::recording::Recorder;
use crate::save;
use crate::simulation::Simulation;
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

    /// The same drama, with other threads to look ahead on. `spawn` is given each piece of that work, such as a
    /// forecast, and should have it called on another thread. The events are the same with and without, even if a job is dropped.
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

    /// The value of one of the story's variables: a number, a truth, some text, an entity's id, or null for nobody.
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
        hints::written(self.stage())
    }

    /// What a player who asks for a hint again and again is told, in order: the story's own hint, if it has one, and
    /// then the ladder of hints for the next step of a way. None if no ending is left to hint at.
    ///
    /// # Errors
    /// If there is no such player. Without an id it is the first.
    #[doc(hidden)]
    pub fn ladder_of_hints(&self, who: Option<&str>) -> Result<Option<Vec<String>>, Error> {
        let named = who.map(|id| self.story().player(Some(id))).transpose()?;
        Ok(hints::ladder(self.stage(), named.or(self.scene().story.players.first().copied())))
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
