//! A player who is here for the cast. It calls on each person in turn, stays to listen, and moves on to whomever it
//! has left longest. Any news sends it off to the next person at once.

use std::collections::BTreeMap;

use callboard_runtime::{Act, Hint};

use super::whims::whim_about;
use crate::luck::Luck;
use crate::players::offers::{self, EXAMINE, GO, offered};
use crate::players::personas::person::{Temperament, Turn};

/// The shortest and longest pause while it is with someone, in seconds.
const LISTENING_PAUSE: (f64, f64) = (8.0, 20.0);
/// The same while it is looking for someone.
const LOOKING_PAUSE: (f64, f64) = (2.0, 6.0);
/// The chance, after each turn with someone, that it takes its leave.
const PARTING: f64 = 0.4;
/// The chance, between calls, that it tries another room in the hope of a new face.
const ROAMING: f64 = 0.35;
/// How often it will try the same thing on the same person.
const TRIES: u32 = 2;

#[derive(Default)]
pub struct Gossip {
    /// Whom it is calling on.
    companion: Option<String>,
    /// Each person whom it has called on, with the number of its latest call on them.
    called_on: BTreeMap<String, u32>,
    calls: u32,
    /// How many facts it knew at its last turn.
    facts: usize,
    /// The rooms in which it last saw everyone whom it knows of.
    haunts: Vec<String>,
    /// The things that it knows of.
    things: Vec<String>,
}

impl Gossip {
    fn chat<'a>(&mut self, turn: &mut Turn<'a>, companion: &str) -> Option<&'a Act> {
        if turn.luck.share() < PARTING {
            self.companion = None;
        }
        let first_look = offered(turn.view, EXAMINE, companion).filter(|_| !turn.memory.has_examined(companion));
        first_look.or_else(|| whim_about(turn, companion, TRIES))
    }

    fn call_on_someone<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let view = turn.view;
        let ways = offers::people(view).filter_map(|person| {
            let to_their_room = || offered(view, GO, person.room.as_ref().filter(|_| person.room != view.room)?);
            Some((&person.id, offered(view, GO, &person.id).or_else(to_their_room)?))
        });
        let (person, act) = turn.luck.least(ways, |(person, _)| self.called_on.get(*person).copied())?;
        self.calls += 1;
        self.called_on.insert(person.clone(), self.calls);
        self.companion = Some(person.clone());
        Some(act)
    }
}

impl Temperament for Gossip {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        luck.between(if self.companion.is_some() { LISTENING_PAUSE } else { LOOKING_PAUSE })
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let view = turn.view;
        self.haunts = offers::people(view).filter_map(|person| person.room.clone()).collect();
        self.things = view.known.iter().filter(|it| it.kind == "thing").map(|it| it.id.clone()).collect();
        let has_news = view.facts.len() > std::mem::replace(&mut self.facts, view.facts.len());
        let companion = offers::company(view).find(|person| self.companion.as_ref() == Some(&person.id));
        if let Some(companion) = companion.filter(|_| !has_news) {
            return self.chat(turn, &companion.id);
        }
        self.companion = None;
        if !has_news && turn.luck.share() < ROAMING {
            return turn.explore();
        }
        self.call_on_someone(turn).or_else(|| turn.explore())
    }

    /// A thing that it has already seen is of interest only if there is somebody there.
    fn heeds(&self, hint: &Hint) -> bool {
        !self.things.contains(&hint.toward) || hint.room.as_ref().is_some_and(|room| self.haunts.contains(room))
    }
}
