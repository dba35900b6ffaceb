//! Showing that endings can be reached, by reaching them.

use std::ops::ControlFlow;

use callboard_runtime::{Attendance, Check, Drama, Mode, Reachable, Seconds, Story, Witness};
use rayon::prelude::*;

use crate::{Habit, play_through};

/// How long a run may last.
const LIMIT: Seconds = Seconds(2_700.0);
/// The search stops after this many seeds, or when it has done this much work: story seconds, times characters. No
/// one run may take more than half of it.
const SEEDS: u64 = 12;
const BUDGET: f64 = 40_000.0;

/// Has each test player play under the timer, seed after seed, and marks the endings that they reach.
pub fn find_witnesses(story: &Story, check: &mut Check) {
    let Some(endings) = &mut check.endings else { return };
    let play = |seed: u64, habit: Habit| {
        let mut drama = Drama::new(story, seed, Mode::Timer).attended(Attendance::Nobody);
        let cast_size = drama.overview().characters.len().max(1) as f64;
        let limit = Seconds(LIMIT.0.min(BUDGET / 2.0 / cast_size));
        play_through(&mut drama, habit, seed, limit, |_| ControlFlow::Continue(()));
        (habit, drama.summary().ending, drama.now().0 * cast_size)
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
