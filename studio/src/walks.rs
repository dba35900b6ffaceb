//! The walks that clicks have sent players on.
//!
//! A walk reaches the drama as `track` inputs, which go through anything. So it is also kept as its click, to be
//! planned afresh when an edited story is played again.

use std::collections::BTreeMap;

use callboard_play::{ClickToWalk, WalkStep};
use callboard_runtime::{Drama, Input};

use crate::tick::Tick;

/// A player, and a point on one of the map's layers.
#[derive(Clone, Debug)]
pub struct Click {
    pub who: String,
    pub spot: [f64; 2],
    pub layer: usize,
}

/// A walk, as far as it has gone.
#[derive(Debug)]
pub struct PastWalk {
    pub click: Click,
    pub began: Tick,
    /// The first tick after those that it has lasted.
    until: Tick,
    /// It came to its own end, and was not stopped by a command, a rewind or an edit.
    has_run_its_course: bool,
}

impl PastWalk {
    /// Whether an input was one of its steps.
    pub fn gave(&self, tick: Tick, input: &Input) -> bool {
        (self.began..self.until).contains(&tick) && matches!(input, Input::Track { id, .. } if *id == self.click.who)
    }

    pub fn was_stopped_at(&self, tick: Tick) -> bool {
        self.until == tick && !self.has_run_its_course
    }
}

#[derive(Debug, Default)]
pub struct Walks {
    /// In the order in which they began, with those that are under way.
    all: Vec<PastWalk>,
    /// By the player's id, each with its index in `all`.
    under_way: BTreeMap<String, (ClickToWalk, usize)>,
}

impl Walks {
    /// Takes the place of any walk that the player was on.
    pub fn begin(&mut self, click: Click, walk: ClickToWalk, now: Tick) {
        self.under_way.insert(click.who.clone(), (walk, self.all.len()));
        self.all.push(PastWalk { click, began: now, until: now, has_run_its_course: false });
    }

    pub fn stop(&mut self, who: &str) {
        self.under_way.remove(who);
    }

    pub fn stop_all(&mut self) {
        self.under_way.clear();
    }

    /// The inputs that take each walk one tick further. Those that are over are no longer under way.
    pub fn next_steps(&mut self, drama: &Drama, now: Tick) -> Vec<Input> {
        let mut steps = Vec::new();
        self.under_way.retain(|_, (walk, index)| {
            let past = &mut self.all[*index];
            past.until = now + 1;
            match walk.next_step(drama) {
                WalkStep::To { who, place: [x, y, z], facing } => {
                    steps.push(Input::Track { id: who, place: [x, y], z: Some(z), facing: Some(facing) });
                }
                WalkStep::Wait => {}
                WalkStep::Arrived | WalkStep::Blocked(_) => past.has_run_its_course = true,
            }
            !past.has_run_its_course
        });
        steps
    }

    /// Forgets all walking from a tick on, since play goes another way from there.
    pub fn forget_from(&mut self, tick: Tick) {
        self.stop_all();
        self.all.retain(|walk| walk.began < tick);
        for walk in self.all.iter_mut().filter(|walk| walk.until > tick) {
            (walk.until, walk.has_run_its_course) = (tick, false);
        }
    }

    /// Gives the walks that have been made, and forgets them all.
    pub fn take_past(&mut self) -> Vec<PastWalk> {
        std::mem::take(self).all.into_iter().filter(|walk| walk.until > walk.began).collect()
    }
}
