//! Choosing acts by chance, with a lean toward those that are likely to matter.

use std::collections::{BTreeMap, BTreeSet};

use callboard_runtime::{Act, View};

use crate::luck::Luck;

/// What an act on something that the plot mentions adds to its weight, where a whole verb has 1.
const IN_FOCUS: f64 = 1.0;
/// How much likelier a verb is if the last act made it possible.
const JUST_POSSIBLE: f64 = 6.0;
/// How much likelier a verb is once it has been seen to make others possible.
const OPENER: f64 = 3.0;

#[derive(Default)]
pub struct Impulse {
    /// The verbs that have been seen to make others possible.
    openers: BTreeSet<String>,
}

impl Impulse {
    /// One of the acts that a player could do. Verbs have equal chances, however many things each could be done to.
    /// `last` is their last act, with what they could do before it.
    pub fn act(
        &mut self,
        view: &View,
        last: Option<&(Act, View)>,
        focus: &BTreeSet<String>,
        luck: &mut Luck,
    ) -> Option<Act> {
        let mut counts = BTreeMap::new();
        view.actions.iter().for_each(|act| *counts.entry(&act.verb).or_insert(0.0) += 1.0);
        let is_new = |verb: &String| last.is_some_and(|(_, before)| before.actions.iter().all(|act| act.verb != *verb));
        let new_verbs: Vec<_> = counts.keys().copied().filter(|verb| is_new(verb)).collect();
        // One new verb is more likely a passer-by's doing than the act's.
        self.openers.extend(last.filter(|_| new_verbs.len() > 1).map(|(act, _)| act.verb.clone()));
        let weight = |act: &Act| {
            let is_in_focus = act.roles.values().any(|entity| focus.contains(entity));
            (1.0 / counts[&act.verb] + if is_in_focus { IN_FOCUS } else { 0.0 })
                * if new_verbs.contains(&&act.verb) { JUST_POSSIBLE } else { 1.0 }
                * if self.openers.contains(&act.verb) { OPENER } else { 1.0 }
        };
        let mut left = luck.share() * view.actions.iter().map(weight).sum::<f64>();
        let is_drawn = |act: &&Act| {
            left -= weight(act);
            left < 0.0
        };
        view.actions.iter().find(is_drawn).cloned()
    }
}
