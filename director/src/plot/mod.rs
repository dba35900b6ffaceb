//! Advancing the plot: opening points, cueing them, and recording missed deadlines.

pub mod casting;
pub mod endings;
mod forks;
pub mod groundwork;
pub mod principals;
pub mod secret_roles;
pub mod threads;
pub mod under_way;

use callboard_agents::Company;
use callboard_engine::{Audience, Detail, Locals, World};
use callboard_model::{
    Aim, Expr, Giver, PlotPoint, PointId, PointState, PointStatus, State, Story, Summary, Ticks, events,
};

use crate::directing::need;
use crate::plot::casting::Assignment;
use crate::plot::threads::Thread;
use crate::ways::keeper::WayKeeper;

/// Plays every point that can happen now, including those that this opens.
#[inline]
pub fn advance(world: &mut World<'_>, company: &mut Company) {
    let (mut has_moved, locals) = (true, &mut Locals::of(&[]));
    while has_moved && world.state.ending.is_none() {
        has_moved = false;
        let mut place = 0;
        while let Some(&id) = world.state.in_play.get(place) {
            place += 1;
            let before = world.state.points[id].status;
            match before {
                PointStatus::Open => test(world, id, locals),
                PointStatus::Cueing
                    if !under_way::has_orders_from(world, Giver::Cue(id)) && !is_in_dialogue(world, id) =>
                {
                    finish(world, id)
                }
                _ => {}
            }
            if world.state.points[id].status != before {
                company.settle(world);
                if world.detail == Detail::Forecast {
                    // Live, a cue is taken up in the next tick. The next step of a future is a whole second off.
                    company.think(world);
                }
                let point = &world.story.plot[id];
                if world.state.points[id].status != PointStatus::Cueing || point.ending || !point.excludes.is_empty() {
                    open_points(world);
                }
                (has_moved, place) = (true, world.state.in_play.partition_point(|&other| other <= id));
            }
        }
    }
}

/// Decides afresh, once a second, which ending and which branches to back. The points of the others are set aside.
pub fn choose_what_to_back(world: &mut World<'_>, threads: &[Thread], ways: &WayKeeper) {
    if world.is_time_for(Ticks::SECOND) {
        world.state.points.iter_mut().for_each(|point| point.is_set_aside = false);
        threads::back_one(world, threads, ways);
        forks::back_one(world, threads, ways);
    }
}

/// Whether a dialogue that a point's cue opened is still going on. A player's own part in it ends at each choice.
fn is_in_dialogue(world: &World<'_>, id: PointId) -> bool {
    world.state.dialogues.iter().any(|dialogue| dialogue.cue == Some(id) && dialogue.is_under_way())
}

/// Opens the points whose predecessors have finished, and closes those whose predecessors never will.
pub fn open_points(world: &mut World<'_>) {
    /// How many points can be looked at in the time that it takes to try a rule.
    const POINTS_A_TRY: usize = 8;
    world.scene().note_routine_work(world.story.plot.len() / POINTS_A_TRY);
    let is_ending = |(point, state): (&PlotPoint, &PointState)| {
        point.ending && matches!(state.status, PointStatus::Cueing | PointStatus::Done)
    };
    let mut has_closed = !world.story.plot.iter().zip(world.state.points.iter()).any(is_ending);
    while std::mem::take(&mut has_closed) {
        for (id, point) in world.story.plot.entries() {
            let states = &world.state.points;
            let is = |status| move |&other: &PointId| states[other].status == status;
            let (all, any) = (&point.after, &point.after_any);
            if world.state.points[id].status != PointStatus::Waiting {
                continue;
            }
            world.scene().note_routine_work((all.len() + any.len()) / POINTS_A_TRY);
            if all.iter().any(is(PointStatus::Closed)) || (!any.is_empty() && any.iter().all(is(PointStatus::Closed))) {
                world.state.points[id].status = PointStatus::Closed;
                has_closed = true;
            } else if all.iter().all(is(PointStatus::Done)) && (any.is_empty() || any.iter().any(is(PointStatus::Done)))
            {
                open(world, id);
            }
        }
    }
    let State { points, in_play, .. } = &mut *world.state;
    in_play.clear();
    in_play.extend(points.ids().filter(|&id| matches!(points[id].status, PointStatus::Open | PointStatus::Cueing)));
}

fn open(world: &mut World<'_>, id: PointId) {
    let (point, now) = (&world.story.plot[id], world.state.now);
    let state = &mut world.state.points[id];
    (state.status, state.opened) = (PointStatus::Open, Some(now));
    let deadline = point.deadline(state).map(Ticks::seconds);
    world.emit(Audience::Nobody, |_| events::PointOpened { point: point.id.clone(), deadline });
}

#[inline]
fn test(world: &mut World<'_>, id: PointId, locals: &mut Locals) {
    let (point, state, now) = (&world.story.plot[id], &world.state.points[id], world.state.now);
    let is_early = state.opened.is_some_and(|opened| !world.has_come(opened + point.not_before));
    let is_due = !state.violated && point.deadline(state).is_some_and(|deadline| now >= deadline);
    if !is_early && let Some(cast) = cast_in_this_step(world, point, locals) {
        reach(world, id, cast);
    } else if is_due {
        miss(world, id);
    }
}

/// The cast for which a point's preconditions hold. A future's step has as many draws of chance as its ticks would have had.
#[inline]
fn cast_in_this_step(world: &mut World<'_>, point: &PlotPoint, locals: &mut Locals) -> Option<Assignment> {
    let draws = if point.is_random { world.detail.step().0 } else { 1 };
    (0..draws).find_map(|draw| {
        world.state.instants = world.state.instants.wrapping_add(u32::from(draw > 0));
        casting::cast_that_satisfies(world, point, locals)
    })
}

fn reach(world: &mut World<'_>, id: PointId, cast: Assignment) {
    let point = &world.story.plot[id];
    for (&role, holder) in point.roles.iter().zip(cast) {
        world.cast(role, holder);
        world.state.cast[role].shown = true;
    }
    world.state.points[id].reached = Some(world.state.now);
    world.emit(Audience::Nobody, |scene| {
        let holders = point.roles.iter().zip(cast.into_iter().flatten());
        let roles = holders.map(|(&role, holder)| (scene.story.roles[role].id.clone(), scene.story.id_of(holder)));
        events::PlotPoint { id: point.id.clone(), roles: roles.collect() }
    });
    for &other in &point.excludes {
        let status = &mut world.state.points[other].status;
        if matches!(status, PointStatus::Waiting | PointStatus::Open) {
            *status = PointStatus::Closed;
        }
    }
    cue(world, id, point.cues.as_ref());
}

fn miss(world: &mut World<'_>, id: PointId) {
    let point = &world.story.plot[id];
    if point.aim == Aim::Avoid {
        world.state.points[id].status = PointStatus::Closed;
        return;
    }
    let state = &mut world.state.points[id];
    (state.violated, state.held_until) = (true, Ticks::ZERO);
    let blamed = if world.detail == Detail::Live { need::first_need(world, id) } else { None };
    world.emit(Audience::Nobody, |_| events::Violation { point: point.id.clone(), blame: point.blame(blamed) });
    if point.fallback.is_some() {
        cue(world, id, point.fallback.as_ref());
    }
}

fn cue(world: &mut World<'_>, id: PointId, effects: Option<&Expr>) {
    world.state.points[id].status = PointStatus::Cueing;
    if world.story.plot[id].ending {
        // Nothing else happens, or falls due, while the last cues are played.
        let open = world.state.points.iter_mut().filter(|other| other.status == PointStatus::Open);
        open.for_each(|other| other.status = PointStatus::Closed);
    }
    under_way::end_finished(world);
    world.run_for(Giver::Cue(id), effects, &[]);
}

fn finish(world: &mut World<'_>, id: PointId) {
    let point = &world.story.plot[id];
    world.state.points[id].status = PointStatus::Done;
    if point.ending && world.state.ending.is_none() {
        world.state.ending = Some(id);
        world.emit(Audience::Everyone, |_| events::Ending { id: point.id.clone() });
    }
}

/// The totals of a drama so far.
pub fn summary(story: &Story, state: &State) -> Summary {
    let ending = state.ending.map(|id| &story.plot[id]);
    let mut summary = Summary::default();
    summary.ending = ending.map(|point| point.id.clone());
    summary.completed = ending.is_some_and(|point| point.aim == Aim::Seek);
    summary.directions = state.uses.iter().map(|uses| uses.count as usize).sum();
    for (point, state) in story.plot.iter().zip(state.points.iter()) {
        summary.violations += usize::from(state.violated);
        summary.unplayed += usize::from(state.is_unplayed);
        summary.intrusiveness += state.intrusiveness;
        // What a completed story did without was not required.
        summary.unreached +=
            usize::from(!summary.completed && point.aim == Aim::Seek && state.status == PointStatus::Waiting);
    }
    summary.intrusiveness = (summary.intrusiveness * 1e6).round() / 1e6;
    summary
}
