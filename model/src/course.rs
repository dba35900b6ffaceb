//! How the director means to bring a plot point about. Slack is the time left, less the walking time, in seconds.

use serde::{Deserialize, Serialize};

pub const TACTIC_LIMIT: usize = 4;

/// What the clock is to do about a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Course {
    /// A director that rehearses has yet to, and meanwhile guides a player who has deeds to do. Any other follows its timer.
    #[default]
    Undecided,
    Timer,
    /// What did better than the timer in rehearsal.
    Own(Approach),
    /// Lead the player one hint at a time, at their own pace.
    Guide(Guidance),
}

/// When a player who is being guided gets hints. Each figure multiplies the usual slack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guidance {
    /// For the first hint. The higher, the sooner it comes.
    pub start: f32,
    /// For the plainest hint, which then takes the place of gentler ones.
    pub bluntness: f32,
}

impl Guidance {
    pub const USUAL: Self = Self { start: 1.0, bluntness: 1.0 };
}

/// Gentle means for each precondition, and then a last effort for them all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approach {
    /// By precondition. Any beyond these share the last.
    pub tactics: [Option<Tactic>; TACTIC_LIMIT],
    /// The slack at which the strongest direction is given.
    pub last: f32,
}

/// One rung of a precondition's ladder of directions, given again each time that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tactic {
    /// The intrusiveness of the rung.
    pub rung: f32,
    /// The slack at which it is first given.
    pub from: f32,
}

impl Approach {
    /// Nothing but a last effort.
    pub fn waiting(last: f32) -> Self {
        Self { tactics: [None; TACTIC_LIMIT], last }
    }

    /// The same, with another tactic in one slot.
    #[must_use]
    pub fn with(mut self, slot: usize, tactic: Option<Tactic>) -> Self {
        self.tactics[slot] = tactic;
        self
    }

    #[inline]
    pub fn slot(precondition: usize) -> usize {
        precondition.min(TACTIC_LIMIT - 1)
    }
}

impl Tactic {
    /// Whether a direction is on the rung, or so little above it as to stand in while the rung cannot be used.
    #[inline]
    pub fn allows(self, intrusiveness: f64) -> bool {
        const LEEWAY: f32 = 0.19;
        (self.rung..self.rung + LEEWAY).contains(&(intrusiveness as f32))
    }
}
