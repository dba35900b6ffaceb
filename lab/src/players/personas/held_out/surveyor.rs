//! A player who wants the whole map first. It hurries through every room and touches nothing, and then works back
//! through them with care, the last found first.

use std::collections::BTreeSet;

use callboard_runtime::{Act, Hint};

use crate::luck::Luck;
use crate::players::offers::{self, GO, offered};
use crate::players::personas::person::{Temperament, Turn};

/// The shortest and longest pause while it is mapping, in seconds.
const MAPPING_PAUSE: (f64, f64) = (1.0, 4.0);
/// The same while it is searching the rooms that it has mapped.
const SEARCHING_PAUSE: (f64, f64) = (7.0, 16.0);
/// How many of the story's own verbs it tries in a room that it is searching.
const WHIMS_PER_ROOM: u32 = 2;

#[derive(Default)]
pub struct Surveyor {
    /// The rooms that it has stood in, in the order in which it found them.
    mapped: Vec<String>,
    /// The rooms that it has seen a way into and not set out for, the latest last.
    leads: Vec<String>,
    /// The rooms that it has set out for on this survey. A locked one is tried again on the next.
    tried: BTreeSet<String>,
    /// The rooms that it has yet to search, the next one last. It is empty while it is mapping.
    to_search: Vec<String>,
    /// How many verbs it has tried in this room.
    whims: u32,
}

impl Surveyor {
    /// Sets out for the latest room that it has seen a way into, if any is left.
    fn map<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let mut exits: Vec<_> = offers::ways_out(turn.view).map(|(room, _)| (turn.luck.share(), room)).collect();
        exits.sort_by(|one, other| one.0.total_cmp(&other.0));
        self.leads.extend(exits.into_iter().map(|(_, room)| room.to_owned()));
        while let Some(room) = self.leads.pop() {
            if let Some(act) = offered(turn.view, GO, &room)
                && !self.mapped.contains(&room)
                && self.tried.insert(room)
            {
                return Some(act);
            }
        }
        None
    }

    fn search<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        if let Some(act) = turn.examine_something_new() {
            return Some(act);
        }
        self.whims += 1;
        if self.whims <= WHIMS_PER_ROOM
            && let Some(act) = turn.whim(1.0)
        {
            return Some(act);
        }
        self.whims = 0;
        self.to_search.retain(|room| turn.view.room.as_ref() != Some(room));
        let next = self.to_search.pop()?;
        offered(turn.view, GO, &next)
    }
}

impl Temperament for Surveyor {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        luck.between(if self.to_search.is_empty() && self.whims == 0 { MAPPING_PAUSE } else { SEARCHING_PAUSE })
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let room = turn.view.room.as_ref()?;
        if !self.mapped.contains(room) {
            self.mapped.push(room.clone());
        }
        if self.to_search.is_empty() {
            if let Some(act) = self.map(turn) {
                return Some(act);
            }
            self.tried.clear();
            self.to_search = self.mapped.clone();
        }
        self.search(turn)
    }

    /// Nothing distracts it from the map.
    fn heeds(&self, _hint: &Hint) -> bool {
        !self.to_search.is_empty()
    }
}
