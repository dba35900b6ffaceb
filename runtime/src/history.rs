//! A drama's past: the inputs that it has had, and a few bookmarks to play them again from.
//!
//! A drama is deterministic, so any moment can be had again by resuming the bookmark before it and giving the same
//! inputs at the same ticks. Undo and the studio's timeline both go back in this way.

use std::collections::VecDeque;

use callboard_model::Seconds;
use serde::Serialize;

use crate::input::Input;
use crate::simulation::{Bookmark, Simulation};

/// A bookmark is taken after this many ticks, or this many bytes of inputs.
const BOOKMARK_TICKS: u64 = 200;
const BOOKMARK_BYTES: usize = 1 << 20;
/// However large a drama is, this many bookmarks are kept: its start, a recent one, and one between.
const FEWEST_BOOKMARKS: usize = 3;
const MOST_BOOKMARKS: usize = 256;
/// The bytes of inputs that are kept. Beyond this, the oldest part of the past is forgotten.
const INPUT_BUDGET: usize = 32 << 20;
/// How many commands that did nothing may be given while looking back. Earlier ones cannot matter to what is typed next.
const IDLE_LIMIT: usize = 100;

/// A place in a history: so many ticks and so many inputs after it began. A load or a reset turns neither back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub ticks: u64,
    inputs: usize,
}

impl Moment {
    /// How many ticks and inputs lead to it.
    pub(crate) fn steps(self) -> u64 {
        self.ticks + self.inputs as u64
    }
}

/// What a drama has been through since it was told to [keep its history](crate::Drama::keep_history).
#[derive(Debug, Default)]
pub struct History {
    /// Oldest first, and closer together toward the present. Empty if no history is kept.
    bookmarks: Vec<(Moment, Bookmark)>,
    bookmark_limit: usize,
    inputs: VecDeque<Given>,
    input_bytes: usize,
    bytes_since_bookmark: usize,
    now: Moment,
    /// The furthest that play has gone. It is after `now` while looking back.
    end: Moment,
    /// Commands that did nothing, given while looking back. They join the history only if play goes on from here.
    idle: VecDeque<Input>,
}

#[derive(Debug)]
struct Given {
    /// The moment just before it.
    at: Moment,
    input: Input,
    bytes: usize,
}

impl History {
    /// Begins at the present. The bookmarks take up about `budget` bytes, unless the fewest that will do are larger.
    pub(crate) fn begin(simulation: &Simulation, budget: usize) -> Self {
        let start = simulation.bookmark();
        let bookmark_limit = (budget / json_size(&start).max(1)).clamp(FEWEST_BOOKMARKS, MOST_BOOKMARKS);
        Self { bookmarks: vec![(Moment::default(), start)], bookmark_limit, ..Self::default() }
    }

    /// The earliest moment that can be gone back to.
    pub fn start(&self) -> Moment {
        self.bookmarks.first().map_or(self.now, |&(moment, _)| moment)
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// The furthest that play has gone.
    pub fn end(&self) -> Moment {
        self.end
    }

    /// Whether the drama has been wound back, and can still be wound forward again.
    pub fn is_looking_back(&self) -> bool {
        self.now < self.end
    }

    /// The start of a tick, before any input that was given in it; or the start or end of the history, if it is beyond them.
    pub fn moment_at(&self, ticks: u64) -> Moment {
        let next = self.inputs.get(self.inputs.partition_point(|given| given.at.ticks < ticks));
        Moment { ticks, inputs: next.map_or(self.end.inputs, |given| given.at.inputs) }.clamp(self.start(), self.end)
    }

    /// The inputs that lead from the start to a moment, each with the ticks that came before it.
    pub fn inputs_before(&self, moment: Moment) -> impl Iterator<Item = (u64, &Input)> {
        self.inputs.iter().take_while(move |given| given.at < moment).map(|given| (given.at.ticks, &given.input))
    }

    /// How many copies of the drama it holds.
    pub fn bookmark_count(&self) -> usize {
        self.bookmarks.len()
    }

    fn is_kept(&self) -> bool {
        !self.bookmarks.is_empty()
    }

    /// Notes a tick that has just been played.
    pub(crate) fn note_tick(&mut self, simulation: &Simulation) {
        if self.is_kept() {
            self.forget_future();
            self.now.ticks += 1;
            self.end = self.now;
            self.bookmark_if_due(simulation);
        }
    }

    /// Notes an input that has just been applied. One that had no effect does not cost the future.
    pub(crate) fn note_input(&mut self, simulation: &Simulation, input: Input, has_effect: bool) {
        if self.is_looking_back() && !has_effect {
            self.idle.push_back(input);
            self.idle.drain(..self.idle.len().saturating_sub(IDLE_LIMIT));
        } else if self.is_kept() {
            self.forget_future();
            self.push(input);
            self.bookmark_if_due(simulation);
        }
    }

    fn push(&mut self, input: Input) {
        let bytes = size_of::<Given>() + json_size(&input);
        self.inputs.push_back(Given { at: self.now, input, bytes });
        self.input_bytes += bytes;
        self.bytes_since_bookmark += bytes;
        self.now.inputs += 1;
        self.end = self.now;
    }

    /// Makes the present the end.
    pub(crate) fn forget_future(&mut self) {
        if !self.is_looking_back() {
            return;
        }
        let now = self.now;
        self.bookmarks.retain(|&(moment, _)| moment <= now);
        let later = self.inputs.drain(self.inputs.partition_point(|given| given.at < now)..);
        self.input_bytes -= later.map(|given| given.bytes).sum::<usize>();
        self.end = now;
        std::mem::take(&mut self.idle).into_iter().for_each(|input| self.push(input));
    }

    /// Lets go of whatever is not needed to get back to a moment.
    pub(crate) fn forget_before(&mut self, moment: Moment) {
        let unneeded = self.bookmarks.partition_point(|&(taken, _)| taken <= moment).saturating_sub(1);
        self.bookmarks.drain(..unneeded);
        let start = self.start();
        let earlier = self.inputs.drain(..self.inputs.partition_point(|given| given.at < start));
        self.input_bytes -= earlier.map(|given| given.bytes).sum::<usize>();
    }

    fn bookmark_if_due(&mut self, simulation: &Simulation) {
        let latest = self.bookmarks.last().map_or(0, |(moment, _)| moment.ticks);
        if self.now.ticks < latest + BOOKMARK_TICKS && self.bytes_since_bookmark < BOOKMARK_BYTES {
            return;
        }
        self.bytes_since_bookmark = 0;
        self.add_bookmark(simulation);
        while self.input_bytes > INPUT_BUDGET && self.bookmarks.len() > 1 {
            self.forget_before(self.bookmarks[1].0);
        }
    }

    fn add_bookmark(&mut self, simulation: &Simulation) {
        if self.bookmarks.len() >= self.bookmark_limit {
            self.drop_a_bookmark();
        }
        let place = self.bookmarks.partition_point(|&(moment, _)| moment < self.now);
        self.bookmarks.insert(place, (self.now, simulation.bookmark()));
    }

    /// Drops the one that leaves the smallest gap for its distance from the present, since most journeys back are short.
    /// The first is never dropped.
    fn drop_a_bookmark(&mut self) {
        let ticks = |index: usize| self.bookmarks.get(index).map_or(self.end, |&(moment, _)| moment).ticks;
        let loss = |index: usize| {
            let gap = ticks(index + 1) - ticks(index - 1);
            gap as f64 / (ticks(index).abs_diff(self.now.ticks) + BOOKMARK_TICKS) as f64
        };
        if let Some(index) = (1..self.bookmarks.len()).min_by(|&one, &other| loss(one).total_cmp(&loss(other))) {
            self.bookmarks.remove(index);
        }
    }

    /// Takes a drama to one of this history's moments. The events on the way have been given once, and are dropped.
    pub(crate) fn go_to(&mut self, simulation: &mut Simulation, target: Moment) {
        let target = target.clamp(self.start(), self.end);
        let Some((taken, bookmark)) = self.bookmarks.iter().rfind(|&&(taken, _)| taken <= target) else { return };
        let is_on_the_way = (*taken..=target).contains(&self.now) && self.idle.is_empty();
        if !is_on_the_way {
            simulation.resume(bookmark.clone());
            self.now = *taken;
            self.idle.clear();
        }
        // A bookmark left near the target makes the next step back from there a short one.
        let distance = target.ticks - self.now.ticks;
        let waypoint = (distance > 2 * BOOKMARK_TICKS).then(|| target.ticks - distance / 8);
        let mut next = self.inputs.partition_point(|given| given.at < self.now);
        while self.now < target {
            if let Some(given) = self.inputs.get(next).filter(|given| given.at == self.now) {
                // It was applied in just this state before, so it cannot fail.
                let _ = given.input.apply(simulation);
                self.now.inputs += 1;
                next += 1;
            } else {
                simulation.tick();
                self.now.ticks += 1;
                if Some(self.now.ticks) == waypoint {
                    self.add_bookmark(simulation);
                }
            }
            simulation.stage.take_events();
        }
        simulation.stage.take_events();
        simulation.owed = Seconds(0.0);
    }
}

/// The length of something's JSON, which is a fair guide to the memory that it takes.
fn json_size(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}
