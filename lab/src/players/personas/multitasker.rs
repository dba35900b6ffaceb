//! A player who plays in quick bursts, and is away from the keyboard between them.

use callboard_runtime::Act;

use super::person::{Temperament, Turn};
use crate::luck::Luck;

/// The chance, after each command, that something else calls it away.
const CALLED_AWAY: f64 = 0.14;

#[derive(Default)]
pub struct Multitasker;

impl Temperament for Multitasker {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        let is_away = luck.share() < CALLED_AWAY;
        luck.between(if is_away { (60.0, 240.0) } else { (2.0, 5.0) })
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let is_curious = turn.luck.share() < 0.5;
        let here = turn.whim(0.2).or_else(|| turn.examine_something_new().filter(|_| is_curious));
        here.or_else(|| turn.explore())
    }
}
