//! A player who takes every object for a puzzle. It tries one verb after another on a single thing, stops to think,
//! and then turns to the nearest other. It pays people no attention.

use std::collections::BTreeSet;

use callboard_runtime::{Act, Hint};

use super::whims::whim_about;
use crate::luck::Luck;
use crate::players::offers::{EXAMINE, offered};
use crate::players::personas::person::{Temperament, Turn};

/// The shortest and longest pause between tries, and between rooms, in seconds.
const PAUSE: (f64, f64) = (2.0, 7.0);
/// The shortest and longest time for which it thinks over each command that it spent on a thing, in seconds.
const THOUGHT: (f64, f64) = (4.0, 10.0);
/// The most commands that it spends on one thing at a time.
const COMMANDS_LIMIT: u32 = 6;
/// After this many moves in a row with nothing to work on, it gives everything another go.
const MOVES_LIMIT: u32 = 6;

#[derive(Default)]
pub struct Tinkerer {
    /// The thing that it is working on.
    project: Option<String>,
    /// How many commands it has spent on that, or on the one that it is now thinking over.
    commands: u32,
    /// The things that it has finished with, on this round.
    set_aside: BTreeSet<String>,
    /// How many rounds it has finished. Each lets it try everything once more.
    rounds: u32,
    /// How many moves it has made since it last had something to work on.
    moves: u32,
}

impl Tinkerer {
    fn nearest_thing(&self, turn: &Turn<'_>) -> Option<String> {
        let near = turn.view.known.iter().filter(|it| it.kind == "thing" && it.in_sight && it.room == turn.view.room);
        let fresh = near.filter(|it| !self.set_aside.contains(&it.id));
        let nearest = fresh.min_by(|one, other| one.distance.unwrap_or(0.0).total_cmp(&other.distance.unwrap_or(0.0)));
        nearest.map(|it| it.id.clone())
    }

    fn work_on<'a>(&mut self, turn: &mut Turn<'a>, thing: String) -> Option<&'a Act> {
        let first_look = offered(turn.view, EXAMINE, &thing).filter(|_| self.commands == 0);
        let act = first_look.or_else(|| whim_about(turn, &thing, self.rounds + 1));
        if act.is_none() || self.commands == COMMANDS_LIMIT {
            self.set_aside.insert(thing);
            return None;
        }
        self.project = Some(thing);
        self.commands += 1;
        self.moves = 0;
        act
    }
}

impl Temperament for Tinkerer {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        if self.project.is_none() && self.commands > 0 {
            return luck.between(THOUGHT) * f64::from(std::mem::take(&mut self.commands));
        }
        luck.between(PAUSE)
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        if let Some(thing) = self.project.take().or_else(|| self.nearest_thing(turn)) {
            return self.work_on(turn, thing);
        }
        self.moves += 1;
        if self.moves == MOVES_LIMIT {
            self.set_aside.clear();
            self.rounds += 1;
            self.moves = 0;
        }
        turn.explore()
    }

    /// While it is working on a thing, it hears only of that thing.
    fn heeds(&self, hint: &Hint) -> bool {
        self.project.as_ref().is_none_or(|thing| *thing == hint.toward)
    }
}
