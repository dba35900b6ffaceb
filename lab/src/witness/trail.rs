//! The furthest places that a search has come to on the way to one ending.

use std::collections::BTreeMap;
use std::rc::Rc;

use callboard_runtime::{Bookmark, Goal, Move, Seconds};

/// Progress is told apart to this many parts of a plot point.
const GRAIN: f64 = 100.0;
/// Camps within about this many parts of the furthest are as good as one another.
const NEAR_THE_FRONT: u64 = 4;
const CAMPS_LIMIT: usize = 10;
/// Each camp is tried this many times as often as the one behind it.
const FAVOUR: f64 = 1.6;
/// How many tries the furthest camp has before any other has one.
const HEAD_START: u32 = 8;

/// A place to set out from again.
pub struct Camp {
    pub bookmark: Bookmark,
    pub time: Seconds,
    /// What led here from the start.
    pub moves: Vec<(Seconds, Move)>,
}

struct Pitch {
    camp: Rc<Camp>,
    tries: u32,
}

pub struct Trail {
    pub ending: String,
    pub goal: Goal,
    /// By progress.
    pitches: BTreeMap<u64, Pitch>,
    /// Tries since it last got further.
    pub stalls: u32,
    /// The runs of moves that have got it further, which may well do so again.
    pub tricks: Vec<Vec<Move>>,
}

impl Trail {
    pub fn new(ending: &str, goal: Goal) -> Self {
        Self { ending: ending.into(), goal, pitches: BTreeMap::new(), stalls: 0, tricks: Vec::new() }
    }

    /// Keeps a camp that is the furthest yet, or the soonest to have come so far, which leaves the most time for what
    /// is still to do.
    pub fn offer(&mut self, progress: f64, time: Seconds, camp: impl FnOnce() -> Rc<Camp>) {
        let level = (progress * GRAIN) as u64;
        let is_furthest = self.pitches.last_key_value().is_none_or(|(&furthest, _)| level > furthest);
        if is_furthest {
            self.pitches.insert(level, Pitch { camp: camp(), tries: 0 });
            self.stalls = 0;
        } else if let Some(pitch) = self.pitches.get_mut(&level).filter(|pitch| time.0 < pitch.camp.time.0) {
            *pitch = Pitch { camp: camp(), tries: 0 };
        }
        if self.pitches.len() > CAMPS_LIMIT {
            self.thin_out();
        }
    }

    /// Strikes the camp that will be missed least, so that they lie close together near the front and far apart behind.
    fn thin_out(&mut self) {
        let levels: Vec<_> = self.pitches.keys().copied().collect();
        let Some(&front) = levels.last() else { return };
        let loss =
            |around: &&[u64]| (front - around[0] + NEAR_THE_FRONT) as f64 / (front - around[2] + NEAR_THE_FRONT) as f64;
        if let Some(around) = levels.windows(3).min_by(|a, b| loss(a).total_cmp(&loss(b))) {
            self.pitches.remove(&around[1]);
        }
    }

    /// The camp to try next, and how often it has been tried. The furthest may be a dead end, so the others get turns.
    pub fn next_camp(&mut self) -> Option<(Rc<Camp>, u32)> {
        let handicaps = std::iter::successors(Some(1.0), |handicap| Some(handicap * FAVOUR));
        let pitches = self.pitches.values_mut().rev().zip(handicaps);
        let costs = pitches.map(|(pitch, handicap)| (f64::from(pitch.tries + HEAD_START) * handicap, pitch));
        let (_, pitch) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (pitch.tries, self.stalls) = (pitch.tries + 1, self.stalls + 1);
        Some((pitch.camp.clone(), pitch.tries - 1))
    }
}
