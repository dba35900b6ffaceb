//! The preconditions that the story's own verbs, rules, minds and directions can no longer make true.
//!
//! This too is an over-approximation that ignores time. It is finer than the one in [`super`], since it tells one
//! thing from another and heeds what verbs refuse, but it leaves out what only a host could do. It works out the values
//! that each thing asked about might come to have, and adds to them until nothing more can be added.

mod changeable;
mod effects;
mod expressions;
mod future;
mod possible_values;
mod present;
mod prospects;

use std::collections::BTreeSet;

use callboard_model::{PointId, PointStatus, State, Story};

use crate::ways::causes::Causes;
pub use changeable::Changeable;
use prospects::Prospects;

/// What was found, and what it rested on.
#[derive(Debug, Default)]
pub struct Reckoning {
    /// Each precondition, as its point and its index, that can never hold.
    pub hopeless: BTreeSet<(PointId, usize)>,
    /// What was asked about that could change and never change back.
    pub one_way: Vec<Changeable>,
}

/// What is running is counted on if `is_patient`.
pub async fn reckon(story: &Story, causes: &Causes, state: &State, is_patient: bool) -> Reckoning {
    let mut prospects = Prospects::new(story, causes, state, is_patient);
    let is_ahead = |&id: &PointId| matches!(state.points[id].status, PointStatus::Waiting | PointStatus::Open);
    let ahead = story.plot.ids().filter(is_ahead);
    let mut hopeless: BTreeSet<_> =
        ahead.flat_map(|id| (0..story.plot[id].preconditions.len()).map(move |index| (id, index))).collect();
    let mut is_growing = true;
    while !hopeless.is_empty() && is_growing {
        if causes.is_partial || prospects.is_spent() {
            return Reckoning::default();
        }
        is_growing = prospects.grow().await;
        let count = prospects.asked().len();
        for (id, index) in hopeless.clone() {
            if prospects.may_satisfy(id, index) {
                hopeless.remove(&(id, index));
            }
            prospects.pay().await;
        }
        is_growing |= prospects.asked().len() > count;
    }
    let one_way = prospects.asked().iter().copied().filter(|&it| prospects.is_one_way(it)).collect();
    Reckoning { hopeless, one_way }
}
