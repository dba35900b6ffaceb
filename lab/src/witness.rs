//! Showing that endings can be reached, by reaching them.

use std::ops::ControlFlow;

use callboard_runtime::{Attendance, Check, Drama, Mode, Reachable, Seconds, Story, Witness};
use rayon::prelude::*;

use crate::{Habit, play_through};

/// How long a run may last.
const LIMIT: Seconds = Seconds(2_700.0);
/// The search stops after this many seeds, or when it has simulated this many seconds for each character.
const SEEDS: u64 = 12;
const BUDGET: f64 = 250_000.0;

/// Has each test player play under the timer, seed after seed, and marks the endings that they reach.
pub fn find_witnesses(story: &Story, check: &mut Check) {
    let Some(endings) = &mut check.endings else { return };
    let play = |seed: u64, habit: Habit| {
        let mut drama = Drama::new(story, seed, Mode::Timer).attended(Attendance::Nobody);
        play_through(&mut drama, habit, seed, LIMIT, |_| ControlFlow::Continue(()));
        (habit, drama.summary().ending, drama.now().0 * drama.overview().characters.len() as f64)
    };
    let mut spent = 0.0;
    for seed in 1..=SEEDS {
        let is_wanted =
            |ending: &callboard_runtime::Ending| ending.reachable == Reachable::Unknown && (ending.sought || seed == 1);
        if spent > BUDGET || !endings.iter().any(is_wanted) {
            return;
        }
        for (habit, reached, work) in Habit::ALL.par_iter().map(|&habit| play(seed, habit)).collect::<Vec<_>>() {
            spent += work;
            for ending in
                endings.iter_mut().filter(|ending| Some(&ending.id) == reached.as_ref() && ending.witness.is_none())
            {
                ending.reachable = Reachable::Yes;
                ending.witness = Some(Witness::new(seed, habit.name(), Mode::Timer));
            }
        }
    }
}
