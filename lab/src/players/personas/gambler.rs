//! A player who repeats whatever verb last paid off. It speeds up through a losing streak, and then sulks.

use callboard_runtime::{Act, Hint};

use super::person::{Temperament, Turn};
use crate::luck::Luck;
use crate::players::offers::is_about;

/// After this many commands in a row that show it nothing, it sulks and starts afresh.
const STREAK_LIMIT: u32 = 10;
/// The share of its turns on which it backs its lucky verb.
const FAITH: f64 = 0.75;

#[derive(Default)]
pub struct Gambler {
    /// How many facts and entities it knew of at its last turn.
    winnings: usize,
    last_verb: Option<String>,
    lucky_verb: Option<String>,
    losses: u32,
}

impl Temperament for Gambler {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        if self.losses < STREAK_LIMIT {
            return luck.between((7.0, 14.0)) / (1.0 + f64::from(self.losses) / 2.0);
        }
        self.losses = 0;
        self.lucky_verb = None;
        luck.between((35.0, 70.0))
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let winnings = turn.view.facts.len() + turn.view.known.len();
        if winnings > std::mem::replace(&mut self.winnings, winnings) {
            self.lucky_verb = self.last_verb.take();
            self.losses = 0;
        } else {
            self.losses += 1;
        }
        let lucky = turn.view.actions.iter().filter(|act| self.lucky_verb.as_ref() == Some(&act.verb));
        let is_about_a_door = |act| turn.view.known.iter().any(|it| it.kind == "door" && is_about(act, &it.id));
        let untried = lucky.filter(|&act| turn.memory.uses(act) == 0 && !is_about_a_door(act));
        let bet = turn.luck.any(untried).filter(|_| turn.luck.share() < FAITH);
        let act = bet.or_else(|| turn.whim(0.5)).or_else(|| turn.examine_something_new()).or_else(|| turn.explore());
        self.last_verb = act.map(|act| act.verb.clone());
        act
    }

    /// It takes no advice while it is winning.
    fn heeds(&self, _hint: &Hint) -> bool {
        self.losses > 1
    }
}
