//! A player who takes in every room at leisure.

use std::collections::BTreeSet;

use callboard_runtime::Act;

use super::person::{Temperament, Turn};
use crate::luck::Luck;
use crate::players::offers;

/// The chance, on each turn, that it stays on in a room where it has examined everything.
const LINGERING: f64 = 0.4;

#[derive(Default)]
pub struct Tourist {
    /// The rooms that it has stood in.
    toured: BTreeSet<String>,
}

impl Temperament for Tourist {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        luck.between((10.0, 25.0))
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        self.toured.extend(turn.view.room.clone());
        let sight = turn.examine_something_new();
        if sight.is_some() || turn.luck.share() < LINGERING {
            return sight;
        }
        let staleness = |(room, _): &(&str, &Act)| turn.memory.visits(room) + u32::from(self.toured.contains(*room));
        turn.luck.least(offers::ways_out(turn.view), staleness).map(|(_, act)| act)
    }
}
