//! Giving a recording's inputs to a drama, each when its time comes.

use callboard_model::{Event, EventKind, ReplyStatus, Seconds, Ticks, events};

use super::{Jump, JumpKind, Played};
use crate::chronicle::input_in_replay;
use crate::drama::{Drama, LONGEST_TURN};
use crate::input::{Input, Outcome};
use crate::recording::{Entry, Recorded};

/// The waits that are tried, in seconds, for a command that cannot be carried out at once.
const WAITS: [u32; 11] = [0, 1, 2, 3, 5, 8, 13, 20, 30, 45, 60];

/// When a recording's inputs are given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pacing {
    /// Each at its own tick, which is exact in the version that recorded it.
    OnTime,
    /// In another version things take other times. So a command waits for the turn before it to end, and then for a
    /// moment at which it can be carried out. Whatever follows is put off by as much.
    ByTurns,
}

/// What is waiting to be shown.
enum Unseen {
    Event(Box<Event>),
    Input(Seconds, String),
}

pub struct Playback<'a, W> {
    drama: &'a mut Drama,
    pacing: Pacing,
    watch: W,
    /// Events wait here until time moves, since a load or a reset may drop them.
    unseen: Vec<Unseen>,
    /// Who gave the last command that was carried out, and when.
    turn: Option<(String, Ticks)>,
    refusals: usize,
}

impl<'a, E, W: FnMut(Played<'_>) -> Result<(), E>> Playback<'a, W> {
    pub fn new(drama: &'a mut Drama, pacing: Pacing, watch: W) -> Self {
        let mut playback = Self { unseen: Vec::new(), drama, pacing, watch, turn: None, refusals: 0 };
        playback.take_events();
        playback
    }

    /// Gives how many commands were refused.
    pub fn play(mut self, entries: &[Entry]) -> Result<usize, E> {
        let mut recorded_ticks = 0;
        for (index, entry) in entries.iter().enumerate() {
            self.pass(entry.at.saturating_sub(recorded_ticks))?;
            recorded_ticks = recorded_ticks.max(entry.at);
            let is_by_turns = self.pacing == Pacing::ByTurns;
            match &entry.input {
                Recorded::End if is_by_turns => self.finish_turn()?,
                Recorded::End => {}
                Recorded::Input(input) => {
                    if is_by_turns && input.player().is_some() {
                        self.finish_turn()?;
                        // One that took no time may well have been refused then too.
                        if entries.get(index + 1).is_some_and(|next| next.at > entry.at) {
                            self.pass(self.ticks_until_possible(input))?;
                        }
                    }
                    self.give(entry, input)?;
                }
            }
        }
        self.show_unseen()?;
        Ok(self.refusals)
    }

    fn pass(&mut self, ticks: u64) -> Result<(), E> {
        for _ in 0..ticks {
            if self.drama.has_ended() {
                break;
            }
            self.drama.tick();
            self.take_events();
            self.show_unseen()?;
        }
        Ok(())
    }

    fn show_unseen(&mut self) -> Result<(), E> {
        self.unseen.drain(..).try_for_each(|unseen| match unseen {
            Unseen::Event(event) => (self.watch)(Played::Event(&event)),
            Unseen::Input(t, words) => (self.watch)(Played::Input { t, words: &words }),
        })
    }

    fn take_events(&mut self) {
        self.unseen.extend(self.drama.take_events().into_iter().map(|event| Unseen::Event(event.into())));
    }

    fn drop_last_events(&mut self, count: usize) {
        let is_event = |unseen: &Unseen| matches!(unseen, Unseen::Event(_));
        let kept = self.unseen.iter().filter(|unseen| is_event(unseen)).count().saturating_sub(count);
        let mut events = 0;
        self.unseen.retain(|unseen| {
            events += usize::from(is_event(unseen));
            !is_event(unseen) || events <= kept
        });
    }

    fn finish_turn(&mut self) -> Result<(), E> {
        let Some((who, began)) = self.turn.take() else { return Ok(()) };
        while !self.drama.has_ended()
            && self.drama.scene().state.now < began + LONGEST_TURN
            && self.drama.player(Some(&who)).is_ok_and(|player| player.is_in_mid_turn())
        {
            self.pass(1)?;
        }
        Ok(())
    }

    /// How long a command has to wait if it is to be carried out, going by a copy of the drama. If no wait would help,
    /// it is not to wait at all.
    fn ticks_until_possible(&self, command: &Input) -> u64 {
        let mut copy = Drama::new(self.drama.story(), self.drama.seed(), self.drama.director());
        let (mut before, mut waited) = (self.drama.bookmark(), Ticks::ZERO);
        for wait in WAITS.map(Ticks::from_seconds) {
            copy.go_back(&before);
            (waited.0..wait.0).for_each(|_| copy.tick());
            if copy.has_ended() {
                break;
            }
            (before, waited) = (copy.bookmark(), wait);
            if is_carried_out(&mut copy, command) {
                return wait.0.into();
            }
        }
        0
    }

    fn give(&mut self, entry: &Entry, input: &Input) -> Result<(), E> {
        if let Input::Reset { dropped, .. } | Input::Load { dropped, .. } = *input {
            self.drop_last_events(dropped);
            self.show_unseen()?;
            self.turn = None;
        }
        let left = input.is_jump().then(|| (self.drama.now(), self.drama.summary()));
        let outcome = match input {
            Input::Load { .. } => self.drama.apply_recorded_load(input.clone()),
            _ => self.drama.apply(input.clone()),
        };
        match (outcome, left) {
            (Err(error), _) => {
                let fault = events::Fault { message: error.to_string() };
                self.unseen.push(Unseen::Event(Event::new(self.drama.now(), fault, Vec::new()).into()));
            }
            (Ok(_), Some((from, summary))) => {
                (self.watch)(Played::Jump(Jump { kind: JumpKind::of(entry), from, summary, drama: self.drama }))?;
            }
            (Ok(outcome), None) if is_refusal(&outcome) => self.refusals += 1,
            (Ok(_), None) => {
                let words = input_in_replay(self.drama.story(), input);
                self.unseen.extend(words.map(|words| Unseen::Input(self.drama.now(), words)));
                if let Some(who) = input.player() {
                    self.turn = Some((who.to_owned(), self.drama.scene().state.now));
                }
            }
        }
        self.take_events();
        Ok(())
    }
}

fn is_refusal(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Replied(reply) if reply.status != ReplyStatus::Ok)
}

/// Gives a command and plays its turn. False if it is refused, or fails on the way, as at a door that is still locked.
fn is_carried_out(drama: &mut Drama, command: &Input) -> bool {
    drama.take_events();
    let Some(who) = command.player() else { return false };
    if !drama.apply(command.clone()).is_ok_and(|outcome| !is_refusal(&outcome)) {
        return false;
    }
    // A player witnesses the failure of their own commands, and of no other order.
    let is_its_failure = |event: &Event| {
        matches!(event.kind, EventKind::DirectionFailed { .. }) && event.witnesses.iter().any(|witness| witness == who)
    };
    drama.player(Some(who)).is_ok_and(|mut player| !player.finish_turn().iter().any(is_its_failure))
}
