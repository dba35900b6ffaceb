//! One unattended playthrough.

mod process;
mod program;
mod shell;
mod stand_ins;

use std::ops::ControlFlow;
use std::time::Duration;

use callboard_protocol::Server;
use callboard_runtime::{Drama, Event, Seconds};

use crate::{DEFAULT_HINTS, Director, Habit, Performer};
use program::{Program, Side};
use stand_ins::{Playback, Solvers, Troupe};

/// A moment of story time, in ticks.
type Tick = u64;
const TICKS_A_SECOND: Tick = 10;

/// The last tick at or before a time. Sums of fractions such as 1/60 fall just short of the tick that they mean.
fn tick_of(time: Seconds) -> Tick {
    (time.0 * TICKS_A_SECOND as f64 + 1e-6) as Tick
}

/// Who takes part in a playthrough, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Playthrough<'a> {
    pub director: &'a Director,
    pub player: &'a Performer,
    pub seed: u64,
    /// The share of hints that a test player takes, from 0 to 1.
    pub hints: f64,
    /// A run that has not ended by now is stopped.
    pub limit: Seconds,
    /// How long a program may keep the run waiting.
    pub timeout: Duration,
}

impl Playthrough<'_> {
    /// Plays a server's fresh drama to its ending or the limit. Shows `watch` the events at least once a story
    /// second, and stops early if it says to.
    ///
    /// # Errors
    /// Why a program failed.
    pub fn play(
        &self,
        server: &mut Server,
        watch: impl FnMut(&Drama, &[Event]) -> ControlFlow<()>,
    ) -> Result<(), String> {
        let story = server.drama().story();
        let mut participants: Vec<Box<dyn Participant<Server>>> = vec![match self.player {
            Performer::Test(habit) => Box::new(Troupe::new(story, *habit, self.seed, self.hints)),
            Performer::Newcomer => Box::new(Solvers::newcomers(story, self.seed, self.hints)),
            Performer::Walker { walk, manner } => {
                Box::new(Solvers::walker(story, walk, *manner, self.seed, self.hints))
            }
            Performer::Persona(persona) => Box::new(Solvers::personas(story, *persona, self.seed, self.hints)),
            Performer::WalkReader { walk, reader } => {
                Box::new(Solvers::walk_reader(story, walk, *reader, self.seed, self.hints))
            }
            Performer::Recording { moves, .. } => Box::new(Playback(moves)),
            Performer::Program(command) => Box::new(Program::start(Side::Player, command, story, self)?),
        }];
        if let Director::Program(command) = self.director {
            participants.push(Box::new(Program::start(Side::Director, command, story, self)?));
        }
        perform(server, &mut participants, self.limit, watch)
    }
}

/// Plays a fresh drama to its ending or for `limit`, with a test player in each player's place. Shows `watch` every
/// event, and stops early if it says to.
pub fn play_through(
    drama: &mut Drama,
    habit: Habit,
    seed: u64,
    limit: Seconds,
    mut watch: impl FnMut(&Event) -> ControlFlow<()>,
) {
    let troupe = Box::new(Troupe::new(drama.story(), habit, seed, DEFAULT_HINTS));
    // Only a program can fail.
    let _ = perform(drama, &mut [troupe], limit, |_, events| events.iter().try_for_each(&mut watch));
}

/// A drama, or a server with one in it. A program needs the server; the others need only the drama.
trait Venue {
    fn drama(&mut self) -> &mut Drama;
}

impl Venue for Drama {
    fn drama(&mut self) -> &mut Drama {
        self
    }
}

impl Venue for Server {
    fn drama(&mut self) -> &mut Drama {
        self.drama_mut()
    }
}

/// A player or a director that acts on a drama from outside.
trait Participant<V> {
    /// When it next wants a turn.
    fn wakes_at(&self) -> Tick;

    /// Shown every event, in order, before its next turn.
    fn witness(&mut self, _events: &[Event]) {}

    fn take_turn(&mut self, venue: &mut V) -> Result<(), String>;

    fn take_leave(&mut self, _now: Seconds) {}
}

fn perform<V: Venue>(
    venue: &mut V,
    participants: &mut [Box<dyn Participant<V> + '_>],
    limit: Seconds,
    mut watch: impl FnMut(&Drama, &[Event]) -> ControlFlow<()>,
) -> Result<(), String> {
    let (end, mut ticks) = (tick_of(limit), 0);
    loop {
        let drama = venue.drama();
        let events = drama.step(Seconds(ticks as f64 / TICKS_A_SECOND as f64)).map_err(|error| error.to_string())?;
        participants.iter_mut().for_each(|participant| participant.witness(&events));
        let now = tick_of(drama.now());
        if watch(drama, &events).is_break() || drama.has_ended() || now >= end {
            participants.iter_mut().for_each(|participant| participant.take_leave(drama.now()));
            return Ok(());
        }
        for participant in participants.iter_mut().filter(|participant| participant.wakes_at() <= now) {
            participant.take_turn(venue)?;
        }
        let next_second = (now / TICKS_A_SECOND + 1) * TICKS_A_SECOND;
        let next = participants.iter().map(|participant| participant.wakes_at()).fold(end.min(next_second), Tick::min);
        ticks = next.max(now + 1) - now;
    }
}
