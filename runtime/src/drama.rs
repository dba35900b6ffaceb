//! A story being played.

use callboard_director::Stage;
use callboard_engine::Locals;
use callboard_model::{Attendance, CharacterId, Event, Mode, PointStatus, Seconds, Summary, Table, Ticks, Tuning};

use crate::players::Agenda;
use crate::recording::{Input, Recorder};
use crate::{Error, Overview, Player, Story, Why, why};

/// The most that one step may cover: a story day.
const STEP_LIMIT: Seconds = Seconds(86_400.0);

/// One playthrough of a story. Time moves only in [`step`](Self::step).
///
/// The same story, seed and inputs give the same events.
#[derive(Debug)]
pub struct Drama {
    story: Story,
    pub(crate) stage: Stage,
    /// Each character's commands that have not begun, and their discourse. They are kept out of the state,
    /// so no forecast can see them.
    pub(crate) agendas: Table<CharacterId, Agenda>,
    /// Time that has been asked for, and is less than a tick.
    pub(crate) owed: Seconds,
    pub(crate) recorder: Option<Recorder>,
}

impl Drama {
    /// Starts a story. What happens at time zero comes with the first step.
    pub fn new(story: &Story, seed: u64, director: Mode) -> Self {
        let stage = Stage::new(story.0.clone(), seed, director);
        Self {
            story: story.clone(),
            stage,
            agendas: story.0.characters.map(|_| Agenda::default()),
            owed: Seconds(0.0),
            recorder: None,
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
        *self.stage.tuning() = tuning;
        self
    }

    /// Starts again, which is quicker than making a new drama.
    pub fn reset(&mut self, seed: u64, director: Mode) {
        self.restart(seed, director, self.attendance());
    }

    pub(crate) fn restart(&mut self, seed: u64, director: Mode, attendance: Attendance) {
        let dropped = self.stage.events().len();
        self.record(|| Input::Reset { seed, director, attendance, dropped });
        self.stage.restart(seed, director, attendance);
        self.agendas.fill(Agenda::default());
        self.owed = Seconds(0.0);
    }

    /// The story that it plays.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// How it is directed.
    pub fn director(&self) -> Mode {
        self.stage.mode()
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.stage.scene().state.seed
    }

    /// Who is looking after it.
    pub fn attendance(&self) -> Attendance {
        self.stage.scene().state.attendance
    }

    /// The time, from the start of the story.
    pub fn now(&self) -> Seconds {
        self.stage.scene().state.now.seconds()
    }

    /// Whether it has reached an ending, after which time stands still.
    pub fn has_ended(&self) -> bool {
        self.stage.scene().state.ending.is_some()
    }

    /// Lets time pass, and gives every event since the last step. Fractions of a tick carry over, so many short
    /// steps equal one long one.
    ///
    /// # Errors
    /// If the time is negative, or more than a day.
    pub fn step(&mut self, time: Seconds) -> Result<Vec<Event>, Error> {
        /// Sums of fractions such as 1/60 fall short of a whole tick by less than this many seconds.
        const ROUNDING: f64 = 1e-7;
        if !(0.0..=STEP_LIMIT.0).contains(&time.0) {
            return Err(Error::Invalid(format!("a step must be from 0 to {} seconds", STEP_LIMIT.0)));
        }
        let due = self.owed.0 + time.0;
        let ticks = Ticks(((due + ROUNDING) * f64::from(Ticks::SECOND.0)) as u32);
        self.owed = Seconds(due - ticks.seconds().0);
        for _ in 0..ticks.0 {
            if self.has_ended() {
                break;
            }
            self.tick();
        }
        Ok(self.stage.take_events())
    }

    pub(crate) fn tick(&mut self) {
        self.stage.tick();
        self.recorder.iter_mut().for_each(|recorder| recorder.ticks += 1);
        for index in 0..self.story.0.players.len() {
            let who = self.story.0.players[index];
            Player::new(self, who).carry_on();
        }
    }

    /// The first player, or the one whose character has this id.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn player(&mut self, id: Option<&str>) -> Result<Player<'_>, Error> {
        let who = self.story.player(id)?;
        Ok(Player::new(self, who))
    }

    /// Where everyone is and how the plot stands, with nothing hidden.
    pub fn overview(&self) -> Overview {
        Overview::of(self.stage.scene())
    }

    /// The totals so far.
    pub fn summary(&self) -> Summary {
        self.stage.summary()
    }

    /// The story's hints for the plot points that are open, the one that has waited longest first.
    pub fn hints(&self) -> Vec<String> {
        let scene = self.stage.scene();
        let points = scene.story.plot.iter().zip(scene.state.points.iter());
        let mut open: Vec<_> =
            points.filter(|(_, state)| state.status == PointStatus::Open && !state.is_lost).collect();
        open.sort_by_key(|(_, state)| state.opened);
        let hints = open.into_iter().filter_map(|(point, _)| Some(scene.render(point.hint?, &mut Locals::of(&[]))));
        hints.filter(|hint| !hint.is_empty()).collect()
    }

    /// Explains a character or a plot point.
    ///
    /// # Errors
    /// If the story has neither by that name.
    pub fn why(&self, about: &str) -> Result<Why, Error> {
        why::about(&self.stage, about)
    }
}
