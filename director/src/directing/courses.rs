//! Keeping each open point on its course: the timer's, a guide's, or one that was rehearsed.

use callboard_engine::World;
use callboard_model::{Aim, Course, DirectionReason, Ticks};

use super::policy::Policy;
use super::{guide, head_off, priorities, restraint, timer};

/// How often the clock is looked at.
const PERIOD: Ticks = Ticks::from_seconds(2);
/// So many of the points in play are seen to in one tick. The next so many have the tick after, and so on round the period.
const POINTS_A_TICK: usize = 32;
/// A point that has just opened waits this long for a rehearsal, unless it has less time left than the second figure.
const WAIT_FOR_REHEARSAL: Ticks = Ticks::from_seconds(12);
const NO_TIME_TO_REHEARSE: Ticks = Ticks::from_seconds(8);

#[inline]
pub fn direct(world: &mut World<'_>, policy: &Policy) {
    if !policy.reacts() {
        return;
    }
    let is_on_the_second = world.is_time_for(Ticks::SECOND);
    for place in 0..world.state.in_play.len() {
        let id = world.state.in_play[place];
        let (point, state) = (&world.story.plot[id], &world.state.points[id]);
        if policy.defends() && point.can_be_defended(state) {
            // A follower can cross a threshold within a second. Casting roles is too dear to do more often than that.
            if is_on_the_second || point.roles.is_empty() {
                head_off::character(world, id);
            }
            continue;
        }
        let is_its_turn = world.is_time_after(PERIOD, Ticks((place / POINTS_A_TICK) as u32));
        let is_business = is_its_turn && point.aim_now(state) == Aim::Seek;
        let Some(deadline) = point.last_chance(state).filter(|_| is_business) else { continue };
        let sooner = point.working_deadline(state).unwrap_or(deadline);
        match state.course {
            _ if state.violated && policy.rehearses() && priorities::keeps_overdue_point_waiting(world.scene(), id) => {
            }
            _ if state.violated => timer::escalate(world, id, None, DirectionReason::Violated, &policy.tuning),
            _ if !policy.runs_timer() => {}
            Course::Undecided
                if policy.rehearses() && !guide::defers_to_the_timer(world.scene(), id, &policy.tuning) =>
            {
                let is_waiting = deadline - world.state.now > NO_TIME_TO_REHEARSE
                    && restraint::is_within(world.scene(), state.opened, WAIT_FOR_REHEARSAL);
                if !is_waiting || guide::cannot_wait(world, id, sooner) {
                    guide::lead(world, id, sooner, guide::usual(world.scene(), id), &policy.tuning);
                }
            }
            Course::Undecided | Course::Timer => timer::hurry(world, id, sooner, &policy.tuning),
            Course::Own(approach) => timer::follow(world, id, deadline, approach),
            Course::Guide(guidance) => guide::lead(world, id, sooner, guidance, &policy.tuning),
        }
    }
}
