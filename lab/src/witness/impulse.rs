//! Choosing acts by chance, with a lean toward those that are likely to matter.

use std::collections::{BTreeMap, BTreeSet};

use callboard_runtime::{Act, View};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What an act on something that the plot mentions adds to its weight, where a whole verb has 1.
const IN_FOCUS: f64 = 1.0;
/// How much likelier a verb is if the last act made it possible.
const JUST_POSSIBLE: f64 = 6.0;

pub struct Impulse(Xoshiro256PlusPlus);

impl Impulse {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From 0 to just under 1.
    pub fn share(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.share() * items.len() as f64) as usize)
    }

    /// One of the acts that a player could do. Verbs have equal chances, however many things each could be done to.
    /// `earlier` is what they could do before their last act.
    pub fn act(&mut self, view: &View, earlier: Option<&View>, focus: &BTreeSet<String>) -> Option<Act> {
        let mut counts = BTreeMap::new();
        view.actions.iter().for_each(|act| *counts.entry(&act.verb).or_insert(0.0) += 1.0);
        let weight = |act: &Act| {
            let is_new = earlier.is_some_and(|earlier| earlier.actions.iter().all(|other| other.verb != act.verb));
            let is_in_focus = act.roles.values().any(|entity| focus.contains(entity));
            (1.0 / counts[&act.verb] + if is_in_focus { IN_FOCUS } else { 0.0 })
                * if is_new { JUST_POSSIBLE } else { 1.0 }
        };
        let mut left = self.share() * view.actions.iter().map(weight).sum::<f64>();
        let is_drawn = |act: &&Act| {
            left -= weight(act);
            left < 0.0
        };
        view.actions.iter().find(is_drawn).cloned()
    }
}
