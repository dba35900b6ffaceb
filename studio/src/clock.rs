//! How fast story time passes against the wall clock.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The wall time between beats: one tick, at ordinary speed.
pub const BEAT: Duration = Duration::from_millis(100);
/// Story seconds to a wall second.
pub const SPEEDS: RangeInclusive<f64> = 0.25..=32.0;

/// It counts beats and never reads the time, so a machine that cannot keep up plays slower and skips nothing.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub is_running: bool,
    pub speed: f64,
    /// The part of a tick that earlier beats have left over.
    owed: f64,
}

impl Clock {
    pub const PAUSED: Self = Self { is_running: false, speed: 1.0, owed: 0.0 };

    /// How many ticks this beat is worth.
    pub fn beat(&mut self) -> u32 {
        let due = self.owed + if self.is_running { self.speed } else { 0.0 };
        self.owed = due.fract();
        due as u32
    }
}
