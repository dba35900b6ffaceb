//! A wary player who makes outings from its first room and comes back, going further and faster each time.

use std::collections::BTreeSet;

use callboard_runtime::{Act, Hint};

use super::person::{Temperament, Turn};
use crate::luck::Luck;
use crate::players::offers::{GO, offered};

/// The chance, on each turn at home, that it stays in.
const STAYING_IN: f64 = 0.6;

#[derive(Default)]
pub struct Homebody {
    home: Option<String>,
    /// The rooms that it has stood in.
    familiar: BTreeSet<String>,
    /// How many outings it has finished. The next goes one room further than that.
    outings: u32,
    /// How many ways out it has taken on this one.
    steps: u32,
}

impl Temperament for Homebody {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        luck.between((4.0, 9.0)) * (1.0 + 3.0 / f64::from(1 + self.outings))
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let room = turn.view.room.as_ref()?;
        self.familiar.insert(room.clone());
        let home = self.home.get_or_insert_with(|| room.clone());
        if room == home && turn.luck.share() < STAYING_IN {
            return turn.examine_something_new().or_else(|| turn.whim(0.3));
        }
        if let Some(act) = turn.examine_something_new().filter(|_| turn.luck.share() < 0.5) {
            return Some(act);
        }
        if self.steps > self.outings {
            self.outings += 1;
            self.steps = 0;
            return offered(turn.view, GO, home).filter(|_| room != home);
        }
        self.steps += 1;
        turn.explore()
    }

    /// It will not be sent anywhere strange.
    fn heeds(&self, hint: &Hint) -> bool {
        hint.room.as_ref().is_none_or(|room| self.familiar.contains(room))
    }
}
