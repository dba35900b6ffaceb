//! Noticing in play that an ending is lost, and turning to another.

use std::sync::Arc;

use callboard_engine::{Audience, World};
use callboard_model::{Aim, PlotPoint, PointId, PointState, PointStatus, State, Story, Table, Ticks, events};
use serde::{Deserialize, Serialize};

use super::groundwork::Groundwork;
use crate::lending::Threads;
use crate::reach::impossible_points;
use crate::spreading::{Outcome, Sideline};

/// How much [work](crate::work) goes to taking stock in one tick.
const WORK_A_TICK: u32 = 300;

/// Takes stock now and then of which points can still happen.
#[derive(Debug)]
pub struct StockTaker {
    story: Arc<Story>,
    groundwork: Arc<Groundwork>,
    sideline: Sideline<Stock>,
    /// When the stock-taking that is under way began.
    began: Option<Ticks>,
}

/// How the plot stood at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stock {
    taken: Option<(Ticks, u64)>,
    /// A precondition of each point that play has made hopeless.
    hopeless: Table<PointId, Option<usize>>,
    /// Why each point can never happen.
    reasons: Table<PointId, Option<String>>,
}

/// A stock-taking that has yet to land, as a save holds it. What it finds is much smaller than the state that it is of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PendingStock {
    began: Ticks,
    outcome: Outcome<Stock>,
}

impl StockTaker {
    pub fn new(story: Arc<Story>, groundwork: Arc<Groundwork>) -> Self {
        Self { story, groundwork, sideline: Sideline::new(WORK_A_TICK), began: None }
    }

    pub fn pending(&self) -> Option<PendingStock> {
        Some(PendingStock { began: self.began?, outcome: self.sideline.preview()? })
    }

    pub fn resume(&mut self, pending: Option<PendingStock>) {
        self.began = pending.as_ref().map(|pending| pending.began);
        pending.into_iter().for_each(|pending| self.sideline.resume(pending.outcome));
    }

    /// Does one tick's work.
    pub fn carry_on(&mut self, world: &mut World<'_>, threads: Option<&Threads>) {
        let now = world.state.now;
        if let Some((stock, _)) = self.began.and_then(|began| self.sideline.carry_on(now - began)) {
            self.began = None;
            if !is_ending(world) {
                give_up_the_lost(world, stock);
            }
        }
        if self.began.is_none() && world.is_time_for(period(world.story)) && !is_ending(world) {
            self.began = Some(now);
            self.sideline.begin(Stock::of(world.state.clone(), self.story.clone(), self.groundwork.clone()), threads);
        }
    }
}

impl Stock {
    async fn of(mut state: State, story: Arc<Story>, groundwork: Arc<Groundwork>) -> Self {
        groundwork.note_hopeless(&story, &mut state).await;
        let (taken, hopeless) = (state.stock_taken, state.points.map(|point| point.hopeless));
        Self { taken, hopeless, reasons: impossible_points(&story, &state) }
    }
}

/// How often the director takes stock: every ten seconds, or less often in a plot so long that this would be slow.
fn period(story: &Story) -> Ticks {
    Ticks::from_seconds((story.plot.len() as u32 / 5).max(10))
}

fn is_ending(world: &World<'_>) -> bool {
    let is_ending = |(point, state): (&PlotPoint, &PointState)| point.ending && state.status == PointStatus::Cueing;
    world.story.plot.iter().zip(world.state.points.iter()).any(is_ending)
}

/// Gives up the points that can no longer happen, and reports the endings among them.
fn give_up_the_lost(world: &mut World<'_>, stock: Stock) {
    let story = world.story;
    world.state.stock_taken = stock.taken;
    let mut lost = Vec::new();
    for (id, reason) in stock.reasons.entries() {
        let (point, state) = (&story.plot[id], &mut world.state.points[id]);
        state.hopeless = stock.hopeless[id];
        // A host can do what the story cannot, and so bring back what was lost, even since the stock was taken.
        let reason = reason.as_ref().filter(|_| state.reached.is_none());
        let was_lost = std::mem::replace(&mut state.is_lost, reason.is_some());
        if let Some(reason) = reason.filter(|_| !was_lost) {
            lost.extend((point.ending && point.aim != Aim::Avoid).then(|| (point.id.clone(), reason.clone())));
        }
    }
    let is_sought_again =
        |(point, state): (&PlotPoint, &PointState)| point.ending && point.aim == Aim::Seek && !state.is_lost;
    if story.plot.iter().zip(world.state.points.iter()).any(is_sought_again) {
        world.state.points.iter_mut().for_each(|point| point.adopted = None);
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
