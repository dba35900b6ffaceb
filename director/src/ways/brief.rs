//! What a search for a way is asked, and what it works with.

use callboard_model::{Deed, PointId, State, Story, Ticks};
use serde::{Deserialize, Serialize};

use super::causes::Causes;
use super::regress::RegressionNotes;
use super::trial::{TrialRoom, copy_for_trial};
use crate::plot::groundwork::Groundwork;
use crate::plot::threads::Thread;

/// How many conditions a regression reads in the time of one step.
pub(super) const CONDITIONS_A_STEP: u32 = 12;

/// All that a search depends on. A save holds only this, and loading it does the work again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchBrief {
    pub(super) state: State,
    pub point: PointId,
    /// The ending that the way must leave open. Without one, any that the point leads to and the director seeks.
    pub ending: Option<PointId>,
    /// Whether the way may rely on a director to move the cast.
    pub may_direct: bool,
    /// The deeds of the way that was last found, which are preferred while they are still of use.
    pub kept: Vec<Deed>,
    /// The signature of the state that it was found in. If that is unchanged, so is the way.
    pub kept_signature: Option<u64>,
    /// Whether to go on and find when the way [closes](super::closing).
    #[serde(default)]
    pub asks_when_it_closes: bool,
}

impl SearchBrief {
    pub fn new(live: &State, point: PointId) -> Self {
        let mut state = copy_for_trial(live);
        // A way is wanted even if it is too long for the deadline, which must therefore not close the point.
        state.points[point].violated = true;
        Self {
            state,
            point,
            ending: None,
            may_direct: true,
            kept: Vec::new(),
            kept_signature: None,
            asks_when_it_closes: false,
        }
    }

    pub fn began(&self) -> Ticks {
        self.state.now
    }
}

/// What one search works with.
pub struct SearchTools<'a> {
    pub story: &'a Story,
    pub causes: &'a Causes,
    pub threads: &'a [Thread],
    pub room: &'a mut TrialRoom,
    pub notes: RegressionNotes<'a>,
}

impl<'a> SearchTools<'a> {
    pub fn new(story: &'a Story, groundwork: &'a Groundwork, room: &'a mut TrialRoom) -> Self {
        Self {
            story,
            causes: &groundwork.causes,
            threads: &groundwork.threads,
            room,
            notes: RegressionNotes::default(),
        }
    }
}
