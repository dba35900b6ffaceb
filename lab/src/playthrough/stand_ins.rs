//! Test players and recordings, in the players' places.

use callboard_runtime::{Event, EventKind, RecordedCommand, Story};

use super::{Participant, TICKS_A_SECOND, Tick, Venue, tick_of};
use crate::players::solvers::{self, Manner, Newcomer, Walker};
use crate::{Habit, Persona, TestPlayer, Walk, WalkReader};

/// A test player for each of a story's players. They glance at the world once a second.
pub struct Troupe {
    seats: Vec<Seat>,
    next_glance: Tick,
}

struct Seat {
    id: String,
    mind: TestPlayer,
    /// Whether it has been told a hint since its last glance.
    is_hinted: bool,
}

impl Troupe {
    pub fn new(story: &Story, habit: Habit, seed: u64, hints: f64) -> Self {
        let seat = |(id, seed)| Seat { id, mind: TestPlayer::new(habit, seed).taking_hints(hints), is_hinted: false };
        Self { seats: players_with_seeds(story, seed).map(seat).collect(), next_glance: 0 }
    }
}

impl<V: Venue> Participant<V> for Troupe {
    fn wakes_at(&self) -> Tick {
        self.next_glance
    }

    fn witness(&mut self, events: &[Event]) {
        for hint in events.iter().filter(|event| matches!(event.kind, EventKind::Narration { toward: Some(_), .. })) {
            self.seats.iter_mut().for_each(|seat| seat.is_hinted |= hint.witnesses.contains(&seat.id));
        }
    }

    /// A view is costly, so one is built only for a player who might act on it.
    fn take_turn(&mut self, venue: &mut V) -> Result<(), String> {
        let now = venue.drama().now();
        self.next_glance += TICKS_A_SECOND;
        for Seat { id, mind, is_hinted } in &mut self.seats {
            if let Ok(mut player) = venue.drama().player(Some(id))
                && (std::mem::take(is_hinted) || mind.is_ready(now, player.is_busy()))
                && let Some(act) = mind.decide(&player.view())
            {
                player.act(&act);
            }
        }
        Ok(())
    }
}

/// Personas, and test players who can solve a puzzle. They too glance at the world once a second.
pub struct Solvers {
    seats: Vec<solvers::Seat>,
    next_glance: Tick,
}

impl Solvers {
    /// A newcomer in each player's place.
    pub fn newcomers(story: &Story, seed: u64, hints: f64) -> Self {
        let seat = |(id, seed)| solvers::Seat::new(Newcomer::new(id, seed, hints));
        Self { seats: players_with_seeds(story, seed).map(seat).collect(), next_glance: 0 }
    }

    /// One person, who starts in the first player's place as in `play`.
    pub fn walker(story: &Story, walk: &Walk, manner: Manner, seed: u64, hints: f64) -> Self {
        let seat = |(id, seed)| solvers::Seat::new(Walker::new(walk, manner, id, seed, hints));
        Self { seats: players_with_seeds(story, seed).take(1).map(seat).collect(), next_glance: 0 }
    }

    /// A persona in each player's place.
    pub fn personas(story: &Story, persona: Persona, seed: u64, hints: f64) -> Self {
        let seat = |(id, seed)| persona.seat(id, seed, hints);
        Self { seats: players_with_seeds(story, seed).map(seat).collect(), next_glance: 0 }
    }

    /// One persona with a walkthrough, who starts in the first player's place.
    pub fn walk_reader(story: &Story, walk: &Walk, reader: WalkReader, seed: u64, hints: f64) -> Self {
        let seat = |(id, seed)| reader.seat(walk, id, seed, hints);
        Self { seats: players_with_seeds(story, seed).take(1).map(seat).collect(), next_glance: 0 }
    }
}

impl<V: Venue> Participant<V> for Solvers {
    fn wakes_at(&self) -> Tick {
        self.next_glance
    }

    fn witness(&mut self, events: &[Event]) {
        self.seats.iter_mut().for_each(|seat| seat.witness(events));
    }

    fn take_turn(&mut self, venue: &mut V) -> Result<(), String> {
        self.next_glance += TICKS_A_SECOND;
        self.seats.iter_mut().for_each(|seat| seat.take_turn(venue.drama()));
        Ok(())
    }
}

/// The seeds are spread out, so that one run's second player is not the next run's first.
fn players_with_seeds(story: &Story, seed: u64) -> impl Iterator<Item = (String, u64)> {
    story.players().into_iter().zip((0..).map(move |index: u64| seed.wrapping_add(index << 40)))
}

/// The recorded commands that are still to come. Each is given at its recorded time, whatever has happened.
pub struct Playback<'a>(pub &'a [RecordedCommand]);

impl<V: Venue> Participant<V> for Playback<'_> {
    fn wakes_at(&self) -> Tick {
        self.0.first().map_or(Tick::MAX, |next| tick_of(next.time()))
    }

    fn take_turn(&mut self, venue: &mut V) -> Result<(), String> {
        let now = tick_of(venue.drama().now());
        let (due, rest) = self.0.split_at(self.0.partition_point(|next| tick_of(next.time()) <= now));
        self.0 = rest;
        due.iter().try_for_each(|next| next.make(venue.drama())).map_err(|error| error.to_string())
    }
}
