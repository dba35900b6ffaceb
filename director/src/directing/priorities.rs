//! Sharing a player's time among several points: which one they are led toward, and how much sooner that has to begin.

use std::cmp::Reverse;

use callboard_engine::Scene;
use callboard_model::{Aim, Guidance, PointId, Ticks, Way};

use super::guide::{TIME_FOR_A_DEED, deeds_left, guided, slack_for_first_hint};
use super::need::Need;
use super::restraint;
use crate::ways::progress;

/// How long after a player was last led toward a more urgent point this one waits.
const ONE_AT_A_TIME: Ticks = Ticks::from_seconds(45);
/// How long a forced journey is taken to keep a player from the next.
const ONE_JOURNEY: Ticks = Ticks::from_seconds(20);

/// A player cannot be made to go to two places at once. So a journey leaves time for each other that falls due with it
/// or just after.
pub fn time_for_next_journeys(scene: Scene<'_>, id: PointId, deadline: Ticks) -> Ticks {
    let is_a_journey =
        |way: &&Way| deeds_left(scene, way.point) == 0 && way.steps().any(|step| step.deed.command().is_some());
    let comes_next = |way: &&Way| {
        let (point, state) = (&scene.story.plot[way.point], &scene.state.points[way.point]);
        let due = point.working_deadline(state).filter(|_| point.aim_now(state) == Aim::Seek);
        due.is_some_and(|due| (due, way.point) > (deadline, id) && due - deadline < ONE_JOURNEY)
    };
    let others = scene.state.way_to(id).filter(is_a_journey).into_iter().flat_map(|_| &scene.state.ways);
    Ticks(ONE_JOURNEY.0 * others.filter(comes_next).filter(is_a_journey).count() as u32)
}

/// How long before its own deadline a point's deeds have to be over, if a player is to be led through those of the points
/// that fall due with it or after it in time.
pub fn time_owed_to_others(scene: Scene<'_>, id: PointId) -> f64 {
    let due = |id: PointId| {
        let (point, state) = (&scene.story.plot[id], &scene.state.points[id]);
        point.last_chance(state).filter(|_| point.aim_now(state) == Aim::Seek && !state.violated)
    };
    let Some(own) = due(id).filter(|_| scene.state.ways.len() > 1 && deeds_left(scene, id) > 0) else { return 0.0 };
    let others = rivals(scene, id).filter_map(|way| {
        let deadline = due(way.point).filter(|&it| it >= own)?;
        let deeds = deeds_left(scene, way.point);
        (deeds > 0).then(|| (deadline, f64::from(way.seconds(0.0)) + TIME_FOR_A_DEED * deeds as f64))
    });
    let owed = |(until, _): (Ticks, f64)| {
        others.clone().filter(|&(deadline, _)| deadline <= until).map(|(_, time)| time).sum::<f64>()
            - (until - own).seconds().0
    };
    others.clone().map(owed).fold(0.0, f64::max)
}

/// Whether a player's next step toward an overdue point should wait for another point.
pub fn keeps_overdue_point_waiting(scene: Scene<'_>, id: PointId) -> bool {
    scene.state.way_to(id).is_some() && has_a_prior_errand(scene, id) && has_a_step_to_hint_at(scene, id)
}

/// Whether the next step of the way to a point is a player's, and there are hints for it.
fn has_a_step_to_hint_at(scene: Scene<'_>, id: PointId) -> bool {
    let step =
        scene.state.way_to(id).and_then(Way::step_to_help).filter(|it| it.deed.command().is_some() && !it.is_secret);
    step.is_some_and(|step| guided(scene, &Need::if_it_failed(scene, id, step.precondition)).is_some())
}

/// The ways to the other points, but for those that are another player's.
fn rivals(scene: Scene<'_>, id: PointId) -> impl Iterator<Item = &Way> + Clone {
    let own = scene.state.way_to(id).and_then(Way::next_player);
    let is_anothers = move |way: &Way| own.zip(way.next_player()).is_some_and(|(one, other)| one != other);
    scene.state.ways.iter().filter(move |way| way.point != id && !is_anothers(way))
}

/// Whether a point's player is being led to a more urgent one, or is about to be. One that can still be in time is more
/// urgent than one that is overdue. Of two that fall due together, the one that they were led toward last goes first.
pub fn has_a_prior_errand(scene: Scene<'_>, id: PointId) -> bool {
    let points = &scene.state.points;
    let urgency =
        |id: PointId| (points[id].violated, scene.story.plot[id].last_chance(&points[id]).unwrap_or(Ticks::NEVER));
    let rank = |id: PointId| (urgency(id), Reverse(last_led(scene, id)));
    let is_next = |other: PointId| {
        let ((is_overdue, deadline), way) = (urgency(other), scene.state.way_to(other));
        let slack = |way| (deadline - scene.state.now).seconds().0 - progress::seconds_left(scene, way);
        !is_overdue
            && urgency(other) < urgency(id)
            && scene.story.plot[other].aim_now(&points[other]) == Aim::Seek
            && way.is_some_and(|way| slack(way) < slack_for_first_hint(scene, other, Guidance::USUAL))
            && has_a_step_to_hint_at(scene, other)
    };
    let own_rank = rank(id);
    let mut others = rivals(scene, id).map(|way| way.point).filter(|&other| rank(other) < own_rank);
    others.any(|other| restraint::is_within(scene, last_led(scene, other), ONE_AT_A_TIME) || is_next(other))
}

/// When a point was last hinted at or, if a player has been making for it ever since, when they were last at that.
fn last_led(scene: Scene<'_>, id: PointId) -> Option<Ticks> {
    let (points, hinted) = (&scene.state.points, scene.state.points[id].hint?.given);
    let latest_approach = scene.state.ways.iter().filter_map(|way| points[way.point].approached).max();
    let is_followed = points[id].approached >= Some(hinted) && points[id].approached == latest_approach;
    let at_it = scene.story.players.iter().filter_map(|&who| scene.state.headway[who].last).filter(|_| is_followed);
    at_it.chain([hinted]).max()
}
