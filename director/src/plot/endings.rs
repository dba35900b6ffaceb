//! Noticing in play that an ending is lost, and turning to another.

use std::sync::Arc;

use callboard_engine::{Audience, Workspace, World, opening_state};
use callboard_model::{Aim, Attendance, PlotPoint, PointId, PointState, PointStatus, State, Story, Ticks, events, mix};

use crate::reach::{Changeable, Preconditions, impossible_points, reckon};
use crate::ways::causes::Causes;

/// What the director works out about a story once, before it is played.
#[derive(Debug)]
pub struct Groundwork {
    pub causes: Arc<Causes>,
    /// The preconditions that nothing in the story could ever make true. They must be a host's business, so play
    /// cannot lose them.
    hopeless_from_the_start: Preconditions,
    /// What could change for good. With who is on stage and how the plot stands, it is how most endings are lost.
    one_way: Vec<Changeable>,
}

impl Groundwork {
    pub fn of(story: &Story) -> Self {
        let causes = Causes::of_story(story);
        let mut state = opening_state(story, 0, Attendance::Host, &mut Workspace::default());
        let is_first = |point: &PlotPoint| point.after.is_empty() && point.after_any.is_empty();
        for id in story.plot.ids().filter(|&id| is_first(&story.plot[id])) {
            state.points[id].status = PointStatus::Open;
        }
        let reckoning = reckon(story, &causes, &state, false);
        Self { hopeless_from_the_start: reckoning.hopeless, one_way: reckoning.one_way, causes: Arc::new(causes) }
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
    fn note_hopeless(&self, story: &Story, state: &mut State) {
        const IN_ANY_CASE: Ticks = Ticks::from_seconds(120);
        let signature = self.signature(state);
        let is_any_hopeless = state.points.iter().any(|point| point.hopeless.is_some());
        let rest = if is_any_hopeless { Ticks(IN_ANY_CASE.0 / 6) } else { IN_ANY_CASE };
        if state.stock_taken.is_some_and(|(when, then)| then == signature && state.now - when < rest) {
            return;
        }
        state.stock_taken = Some((state.now, signature));
        let beyond_hope =
            |is_patient| &reckon(story, &self.causes, state, is_patient).hopeless - &self.hopeless_from_the_start;
        let mut hopeless = beyond_hope(false);
        // What is still running may yet save a point, but does not bring back one that has been given up.
        let is_known = |&(id, _): &(PointId, usize)| state.points[id].is_lost;
        if !hopeless.iter().all(is_known) {
            let (surely, count) = (beyond_hope(true), hopeless.len());
            hopeless.retain(|precondition| is_known(precondition) || surely.contains(precondition));
            state.stock_taken = state.stock_taken.filter(|_| hopeless.len() == count);
        }
        state.points.iter_mut().for_each(|point| point.hopeless = None);
        hopeless.into_iter().rev().for_each(|(id, index)| state.points[id].hopeless = Some(index));
    }
}

/// How often the director takes stock: every ten seconds, or less often in a plot so long that this would be slow.
fn period(story: &Story) -> Ticks {
    Ticks::from_seconds((story.plot.len() as u32 / 5).max(10))
}

/// Gives up the points that can no longer happen, and reports the endings among them.
pub fn take_stock(world: &mut World<'_>, groundwork: &Groundwork) {
    let story = world.story;
    let is_ending = |(point, state): (&PlotPoint, &PointState)| point.ending && state.status == PointStatus::Cueing;
    if !world.is_time_for(period(story)) || story.plot.iter().zip(world.state.points.iter()).any(is_ending) {
        return;
    }
    groundwork.note_hopeless(story, world.state);
    let mut lost = Vec::new();
    for (id, reason) in impossible_points(story, world.state).entries() {
        let (point, state) = (&story.plot[id], &mut world.state.points[id]);
        // A host can do what the story cannot, and so bring back what was lost.
        let was_lost = std::mem::replace(&mut state.is_lost, reason.is_some());
        if let Some(reason) = reason.as_ref().filter(|_| !was_lost) {
            lost.extend((point.ending && point.aim != Aim::Avoid).then(|| (point.id.clone(), reason.clone())));
        }
    }
    let instead = if lost.is_empty() { None } else { turn_to_another(world) };
    let is_hopeless =
        story.plot.iter().zip(world.state.points.iter()).all(|(point, state)| !point.ending || state.is_lost);
    while let Some((id, reason)) = lost.pop() {
        // Players are told only when no ending at all is left.
        let audience = if is_hopeless && lost.is_empty() { Audience::Everyone } else { Audience::Nobody };
        let instead = instead.map(|other| story.plot[other].id.clone());
        world.emit(audience, |_| events::EndingLost { id, reason, instead });
    }
}

/// If no sought ending is left, adopts the first that the story allows and that can still happen.
fn turn_to_another(world: &mut World<'_>) -> Option<PointId> {
    let left = |aim: Aim| {
        let mut endings =
            world.story.plot.entries().filter(|&(id, point)| point.ending && !world.state.points[id].is_lost);
        endings
            .find(|&(id, point)| point.aim_now(&PointState { is_set_aside: false, ..world.state.points[id] }) == aim)
            .map(|(id, _)| id)
    };
    let other = left(Aim::Allow).filter(|_| left(Aim::Seek).is_none())?;
    let mut wanted = vec![other];
    while let Some(id) = wanted.pop() {
        let point = &world.story.plot[id];
        if world.state.points[id].adopted.is_none() {
            world.state.points[id].adopted = Some(world.state.now);
            wanted
                .extend(point.after.iter().chain(point.after_any.iter().find(|&&id| !world.state.points[id].is_lost)));
        }
    }
    Some(other)
}
