//! Directing by the clock, with no forecast: before a deadline, and after one is missed.

use callboard_engine::{Scene, World};
use callboard_model::{
    Approach, Course, DirectionId, DirectionReason, Headway, PointId, PointState, Seconds, Ticks, Tuning,
};

use crate::directing::need::{Need, for_each_need};
use crate::directing::{directions, restraint};

/// After so many escalations, an overdue point has had the strongest directions that there are for it.
pub const TRIES_TO_CLIMB_A_LADDER: usize = 3;
/// The intrusiveness of a direction that leaves a player no choice.
const FORCE: f64 = 1.0;

/// Whether a point's slack could be as little as this. It spares working out walks while a deadline is far off.
pub fn could_be_within(world: &World<'_>, id: PointId, deadline: Ticks, slack: f64) -> bool {
    /// A walk is taken to be no longer than this many times the map's width and height, at a metre a second.
    const WINDING: f64 = 1.5;
    let map = &world.story.map;
    let deeds = world.state.way_to(id).map_or(0.0, |way| way.seconds(Headway::LONGEST_PAUSE));
    let longest = f64::from(deeds) + WINDING * (map.width + map.height) as f64 * map.cell_size;
    (deadline - world.state.now).seconds().0 < slack + longest
}

/// The time left before a deadline, less the time that a need takes to see to. It goes on falling once the deadline
/// has passed.
pub fn slack(world: &World<'_>, need: &Need, deadline: Ticks) -> f64 {
    let now = world.state.now;
    (deadline - now).seconds().0 - (now - deadline).seconds().0 - need.seconds_needed(world.scene())
}

/// The directions that it would be decent to give for a need now, and that are stronger than any under way for it.
pub fn stronger_remedies<'a>(scene: Scene<'a>, need: &'a Need) -> impl DoubleEndedIterator<Item = DirectionId> + Clone {
    stronger_among(scene, need, need.precondition(scene.story).remedies.iter().copied())
}

/// The same, among some of its remedies. Each is dear to test, so it pays to leave out those that are not wanted anyway.
fn stronger_among<'a>(
    scene: Scene<'a>,
    need: &'a Need,
    remedies: impl DoubleEndedIterator<Item = DirectionId> + Clone,
) -> impl DoubleEndedIterator<Item = DirectionId> + Clone {
    let pressure = need.pressure(scene);
    let is_stronger = move |id: DirectionId| pressure.is_none_or(|it| scene.story.directions[id].intrusiveness > it);
    remedies.filter(move |&id| is_stronger(id) && need.admits(scene, id) && restraint::allows(scene, need, id))
}

/// The first of some remedies or, if others are as gentle, the last of those. That is the story's own, if it has one.
pub fn gentlest(scene: Scene<'_>, mut remedies: impl Iterator<Item = DirectionId>) -> Option<DirectionId> {
    let intrusiveness = |id: DirectionId| scene.story.directions[id].intrusiveness;
    let first = remedies.next()?;
    remedies.take_while(|&id| intrusiveness(id) == intrusiveness(first)).last().or(Some(first))
}

/// Whether a hint given now could not be answered before the last effort, which would then have to wait for it.
pub fn would_delay_last_effort(scene: Scene<'_>, need: &Need, id: DirectionId, seconds_to_go: f64) -> bool {
    let is_invitation = |id: DirectionId| scene.story.directions[id].is_an_invitation();
    seconds_to_go < restraint::INVITATION.seconds().0
        && is_invitation(id)
        && need.eventual_remedies(scene).next_back().is_some_and(|last| !is_invitation(last))
}

/// For each need, gives the strongest direction whose time has come: the gentler, the earlier that is.
pub fn hurry(world: &mut World<'_>, id: PointId, deadline: Ticks, tuning: &Tuning) {
    if !could_be_within(world, id, deadline, tuning.slack_for(0.0)) {
        return;
    }
    let reason = reason_to_hurry(&world.state.points[id]);
    for_each_need(world, id, |world, need| {
        if let Some(direction) = due_by_the_clock(world.scene(), need, slack(world, need, deadline), tuning) {
            directions::give(world, need, direction, reason);
        }
    });
}

/// Why a point is directed before its deadline. It is put down to looking ahead only if a forecast has shown a risk, or a
/// rehearsal has chosen its course.
pub fn reason_to_hurry(point: &PointState) -> DirectionReason {
    let is_rehearsed = matches!(point.course, Course::Guide(_) | Course::Own(_));
    let is_foreseen = is_rehearsed || point.risk.is_some_and(|risk| risk > 0.0);
    if is_foreseen { DirectionReason::Predicted } else { DirectionReason::Timer }
}

/// The direction that the timer gives for a need with this much slack.
pub fn due_by_the_clock(scene: Scene<'_>, need: &Need, slack: f64, tuning: &Tuning) -> Option<DirectionId> {
    let is_in_hand = || slack >= tuning.margin && restraint::is_in_hand(scene, need);
    if slack >= tuning.slack_for(0.0) || restraint::holds_back(scene, need) || is_in_hand() {
        return None;
    }
    // The remedies are in order of intrusiveness, so those whose time has come are the first few.
    let remedies = &need.precondition(scene.story).remedies;
    let due = remedies.partition_point(|&id| slack < tuning.slack_for(scene.story.directions[id].intrusiveness));
    stronger_among(scene, need, remedies[..due].iter().copied())
        .next_back()
        .filter(|&id| !would_delay_last_effort(scene, need, id, slack - tuning.margin))
}

/// Keeps to a rehearsed approach.
pub fn follow(world: &mut World<'_>, id: PointId, deadline: Ticks, approach: Approach) {
    let earliest = approach.tactics.iter().flatten().fold(approach.last, |earliest, tactic| earliest.max(tactic.from));
    if !could_be_within(world, id, deadline, f64::from(earliest)) {
        return;
    }
    for_each_need(world, id, |world, need| {
        if let Some(direction) = due(world.scene(), need, approach, slack(world, need, deadline) as f32) {
            directions::give(world, need, direction, DirectionReason::Predicted);
        }
    });
}

/// The direction that an approach gives for a need with this much slack.
pub fn due(scene: Scene<'_>, need: &Need, approach: Approach, slack: f32) -> Option<DirectionId> {
    let tactic = approach.tactics[Approach::slot(need.precondition)].filter(|tactic| slack < tactic.from);
    if (slack >= approach.last && tactic.is_none()) || restraint::holds_back(scene, need) {
        return None;
    }
    let intrusiveness = |id: DirectionId| scene.story.directions[id].intrusiveness;
    let direction = match tactic.filter(|_| slack >= approach.last) {
        None => stronger_remedies(scene, need).next_back(),
        Some(_) if need.pressure(scene).is_some() || restraint::is_in_hand(scene, need) => None,
        Some(tactic) => {
            let on_the_rung = stronger_remedies(scene, need).filter(|&id| tactic.allows(intrusiveness(id)));
            // A rung that has to come after another is climbed to.
            let strongest = scene.state.points[need.point].strongest;
            let is_on_the_way_up =
                |&id: &DirectionId| intrusiveness(id) > strongest && (intrusiveness(id) as f32) < tactic.rung;
            gentlest(scene, on_the_rung)
                .or_else(|| stronger_remedies(scene, need).rfind(is_on_the_way_up).filter(|_| need.step.is_some()))
        }
    };
    direction.filter(|&id| !would_delay_last_effort(scene, need, id, f64::from(slack - approach.last)))
}

/// Whether a point lacks something that the director has no direction for.
fn has_a_need_beyond_help(world: &mut World<'_>, id: PointId) -> bool {
    let mut has_one = false;
    for_each_need(world, id, |world, need| has_one |= need.eventual_remedies(world.scene()).next().is_none());
    has_one
}

/// How much longer than its patience the director waits to see to the rest of such a point again, or to force a player again. It never gives up, since
/// what it cannot help may follow from what it can.
fn wait_when_in_vain(escalations: usize) -> Ticks {
    const FIRST_WAIT: Ticks = Ticks::from_seconds(60);
    escalations.checked_sub(TRIES_TO_CLIMB_A_LADDER).map_or(Ticks::ZERO, |more| Ticks(FIRST_WAIT.0 << more.min(2)))
}

/// Gives the gentlest direction for each need (or only for `blamed`), and a stronger one each time it is called
/// again, at most once in the director's patience.
pub fn escalate(world: &mut World<'_>, id: PointId, blamed: Option<usize>, reason: DirectionReason, tuning: &Tuning) {
    let state = world.state.points[id];
    // A player who has taken one step is not kept waiting for help with the next.
    let has_been_led = |world: &World<'_>, need: &Need| {
        let headway = need.step.and(need.player(world.scene())).map(|who| &world.state.headway[who]);
        headway.zip(state.hint).is_some_and(|(headway, hint)| headway.has_moved_since(hint.given))
    };
    let is_patient = world.state.now < state.held_until;
    let is_soon = world.state.now < state.held_until + wait_when_in_vain(state.escalations);
    let is_in_vain = |world: &mut World<'_>| state.strongest >= FORCE || has_a_need_beyond_help(world, id);
    if world.state.way_to(id).is_none() && (is_patient || (is_soon && is_in_vain(world))) {
        return;
    }
    let mut has_directed = false;
    for_each_need(world, id, |world, need| {
        let scene = world.scene();
        let is_wanted = blamed.is_none_or(|blamed| need.precondition <= blamed);
        if !is_wanted || (is_patient && !has_been_led(world, need)) || restraint::holds_back(scene, need) {
            return;
        }
        // The steps of a way go on from the rung that was reached before the deadline.
        let is_climbed = |&id: &DirectionId| scene.story.directions[id].intrusiveness <= state.strongest;
        let is_a_players_step = need.step.is_some_and(|step| step.deed.command().is_some());
        let climbed =
            if is_a_players_step { need.remedies(scene).filter(is_climbed).count() } else { state.escalations };
        let rungs = need.remedies(scene).take(climbed + 1);
        // A player who has done a deed since the last hint is told of the next step before they are made to take it.
        let is_owed_a_hint =
            need.player(scene).is_some() && state.progressed.is_some() && state.hints_since_a_deed() == 0;
        let hint = rungs.clone().filter(|&id| is_owed_a_hint && scene.story.directions[id].is_an_invitation()).last();
        let rung = hint.or_else(|| rungs.last());
        if let Some(direction) = rung.filter(|&rung| stronger_remedies(scene, need).any(|id| id == rung)) {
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
