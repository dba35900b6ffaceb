//! What is worked out about a story once, and how it shows which preconditions play has made hopeless.

use callboard_engine::navigation::Atlas;
use callboard_engine::{Workspace, opening_state};
use callboard_model::{Attendance, PlotPoint, PointId, PointState, PointStatus, State, Story, Ticks, mix};

use super::principals::Principals;
use super::threads::Thread;
use crate::reach::{Changeable, Preconditions, reckon};
use crate::spreading::at_once;
use crate::ways::causes::Causes;

/// What the director works out about a story once, before it is played.
#[derive(Debug)]
pub struct Groundwork {
    pub causes: Causes,
    pub atlas: Atlas,
    pub threads: Vec<Thread>,
    pub principals: Principals,
    /// The preconditions that nothing in the story could ever make true. They must be a host's business, so play
    /// cannot lose them.
    hopeless_from_the_start: Preconditions,
    /// What could change for good. With who is on stage and how the plot stands, it is how most endings are lost.
    one_way: Vec<Changeable>,
}

impl Groundwork {
    pub fn of(story: &Story) -> Self {
        let causes = Causes::of_story(story);
        let atlas = Atlas::default();
        let workspace = &mut Workspace::sharing(&atlas);
        let mut state = opening_state(story, 0, Attendance::Host, workspace);
        workspace.scene(story, &state).prepare_routes();
        let is_first = |point: &PlotPoint| point.after.is_empty() && point.after_any.is_empty();
        for id in story.plot.ids().filter(|&id| is_first(&story.plot[id])) {
            state.points[id].status = PointStatus::Open;
        }
        let reckoning = at_once(reckon(story, &causes, &state, false));
        Self {
            hopeless_from_the_start: reckoning.hopeless,
            one_way: reckoning.one_way,
            principals: Principals::of(story, &causes),
            causes,
            atlas,
            threads: Thread::all_of(story),
        }
    }

    /// A number that changes whenever something happens that cannot be undone.
    fn signature(&self, state: &State) -> u64 {
        let values = self.one_way.iter().filter_map(|it| Some(it.value_in(state)?.0.to_bits()));
        let on_stage = state.places.iter().map(|place| u64::from(place.cell.is_some()));
        let over = |point: &PointState| match point.status {
            PointStatus::Done | PointStatus::Closed => 1 + point.status as u64,
            _ => 0,
        };
        values.chain(on_stage).chain(state.points.iter().map(over)).fold(0, mix)
    }

    /// Notes, for each point, a precondition that play has made hopeless. That takes too long to do every time, so it
    /// is done when something has changed for good, and now and then in case some other change mattered.
    pub(super) async fn note_hopeless(&self, story: &Story, state: &mut State) {
        const IN_ANY_CASE: Ticks = Ticks::from_seconds(120);
        let signature = self.signature(state);
        let is_any_hopeless = state.points.iter().any(|point| point.hopeless.is_some());
        let rest = if is_any_hopeless { Ticks(IN_ANY_CASE.0 / 6) } else { IN_ANY_CASE };
        if state.stock_taken.is_some_and(|(when, then)| then == signature && state.now - when < rest) {
            return;
        }
        state.stock_taken = Some((state.now, signature));
        let mut hopeless = self.beyond_hope(story, state, false).await;
        // What is still running may yet save a point, but does not bring back one that has been given up.
        let is_known = |&(id, _): &(PointId, usize)| state.points[id].is_lost;
        if !hopeless.iter().all(is_known) {
            let (surely, count) = (self.beyond_hope(story, state, true).await, hopeless.len());
            hopeless.retain(|precondition| is_known(precondition) || surely.contains(precondition));
            state.stock_taken = state.stock_taken.filter(|_| hopeless.len() == count);
        }
        state.points.iter_mut().for_each(|point| point.hopeless = None);
        hopeless.into_iter().rev().for_each(|(id, index)| state.points[id].hopeless = Some(index));
    }

    async fn beyond_hope(&self, story: &Story, state: &State, is_patient: bool) -> Preconditions {
        &reckon(story, &self.causes, state, is_patient).await.hopeless - &self.hopeless_from_the_start
    }
}
