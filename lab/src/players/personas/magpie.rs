//! A player who darts at whatever is new, and flags as the novelty runs out.

use std::collections::BTreeSet;

use callboard_runtime::{Act, Known};

use super::person::{Temperament, Turn};
use crate::luck::Luck;
use crate::players::offers::{EXAMINE, GO, offered};

/// How many times as long its pauses are when it is thoroughly bored.
const SLOWEST: f64 = 15.0;

#[derive(Default)]
pub struct Magpie {
    /// Everything that it has seen, with what that was doing.
    seen: BTreeSet<(String, Option<String>)>,
    /// Rises by one on each turn with nothing new, and is halved by anything new.
    boredom: f64,
}

impl Temperament for Magpie {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        luck.between((1.0, 3.0)) * (1.0 + self.boredom / 2.0).min(SLOWEST)
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let view = turn.view;
        let is_new = |it: &&Known| it.in_sight && self.seen.insert((it.id.clone(), it.doing.clone()));
        let new: Vec<_> = view.known.iter().filter(is_new).collect();
        self.boredom = if new.is_empty() { self.boredom + 1.0 } else { self.boredom / 2.0 };
        // It goes for one of them, and the rest never catch its eye again.
        let lures = new.into_iter().filter_map(|it| match it.kind.as_str() {
            "character" => offered(view, GO, &it.id),
            "thing" => offered(view, EXAMINE, &it.id),
            _ => None,
        });
        turn.luck.any(lures).or_else(|| turn.whim(0.2)).or_else(|| turn.explore())
    }
}
