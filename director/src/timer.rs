//! Directing by the clock, with no forecast: before a deadline, and after one is missed.

use callboard_engine::World;
use callboard_model::*;

use crate::casting;
use crate::directions::{self, Need};
use crate::policy::Policy;

/// How often the clock is looked at.
const PERIOD: Ticks = Ticks::from_seconds(2);

#[inline]
pub fn direct(world: &mut World<'_>, policy: &Policy) {
    if !policy.reacts() || !world.is_time_for(PERIOD) {
        return;
    }
    let tuning = &policy.tuning;
    for (id, point) in world.story.plot.entries() {
        let state = &world.state.points[id];
        let Some(deadline) = point.deadline(state).filter(|_| point.aim_now(state) == Aim::Seek) else { continue };
        if state.violated {
            escalate(world, id, None, Reason::Violated, tuning);
        } else if policy.runs_timer() && could_be_pressing(world, deadline, tuning) {
            hurry(world, id, deadline, tuning);
        }
    }
}

/// A cheap test that spares working out walking times while a deadline is far off.
fn could_be_pressing(world: &World<'_>, deadline: Ticks, tuning: &Tuning) -> bool {
    /// A walk is taken to be no longer than this many times the map's width and height, at a metre a second.
    const WINDING: f64 = 1.5;
    let map = &world.story.map;
    let longest_walk = WINDING * (map.width + map.height) as f64 * map.cell_size;
    (deadline - world.state.now).seconds().0 < tuning.margin + tuning.lead + longest_walk
}

/// The time left before a deadline, less the time that a need's journey takes.
pub fn slack(world: &World<'_>, need: &Need, deadline: Ticks) -> f64 {
    (deadline - world.state.now).seconds().0 - need.walking_time(world.scene()).0
}

/// For each need, gives the strongest direction whose time has come: the gentler, the earlier that is.
fn hurry(world: &mut World<'_>, id: PointId, deadline: Ticks, tuning: &Tuning) {
    let state = world.state.points[id];
    let is_held = world.state.now < state.held_until;
    let reason = if state.risk.is_some_and(|risk| risk > 0.0) { Reason::Predicted } else { Reason::Timer };
    for_each_need(world, id, |world, need| {
        let (scene, slack) = (world.scene(), slack(world, need, deadline));
        if slack >= tuning.margin + if is_held { 0.0 } else { tuning.lead } {
            return;
        }
        let pressure = need.pressure(scene).unwrap_or(f64::MIN);
        let is_due = |&direction: &DirectionId| {
            let intrusiveness = scene.story.directions[direction].intrusiveness;
            intrusiveness > pressure && slack < tuning.margin + tuning.lead * (1.0 - intrusiveness)
        };
        let strongest = need.remedies(scene).rfind(is_due);
        if let Some(direction) = strongest {
            directions::give(world, need, direction, reason);
        }
    });
}

/// Gives the gentlest direction for each need (or only for `blamed`), and a stronger one each time it is called
/// again, at most once in the director's patience.
pub fn escalate(world: &mut World<'_>, id: PointId, blamed: Option<usize>, reason: Reason, tuning: &Tuning) {
    let state = world.state.points[id];
    if world.state.now < state.held_until {
        return;
    }
    let mut has_directed = false;
    for_each_need(world, id, |world, need| {
        let is_wanted = blamed.is_none_or(|blamed| need.precondition <= blamed);
        let rung = need.remedies(world.scene()).take(state.escalations + 1).last();
        let is_stronger = |&direction: &DirectionId| {
            need.pressure(world.scene())
                .is_none_or(|pressure| world.story.directions[direction].intrusiveness > pressure)
        };
        if let Some(direction) = rung.filter(is_stronger).filter(|_| is_wanted) {
            directions::give(world, need, direction, reason);
            has_directed = true;
        }
    });
    if has_directed {
        let held_until = world.state.now + Seconds(tuning.patience).ticks();
        let point = &mut world.state.points[id];
        (point.held_until, point.escalations) = (held_until, state.escalations + 1);
    }
}

/// Visits a point's foremost needs, with its likely cast in the roles.
pub fn for_each_need(world: &mut World<'_>, id: PointId, mut visit: impl FnMut(&mut World<'_>, &Need)) {
    let point = &world.story.plot[id];
    let Some(cast) = casting::likely_cast(world, point) else { return };
    casting::with_cast(world, point, cast, |world| {
        for index in 0..point.preconditions.len() {
            if let Some(need) = Need::foremost(world.scene(), id, index) {
                visit(world, &need);
            }
        }
    });
}

/// The first precondition that fails for the point's likely cast.
pub fn first_need(world: &mut World<'_>, point: PointId) -> Option<usize> {
    let mut first = None;
    for_each_need(world, point, |_, need| first = first.or(Some(need.precondition)));
    first
}
