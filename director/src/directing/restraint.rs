//! When the director keeps its hands off, though it has a direction that it could give.

use callboard_engine::Scene;
use callboard_model::{
    Aim, Body, Change, CharacterId, Direction, DirectionId, EntityId, Giver, HintGiven, Leaf, PointId, PointStatus,
    Progress, State, Ticks, UnderWay, Value, VerbId,
};

use super::need::Need;

/// How long a player who has taken a step of their own accord is left to take the next.
pub const GRACE: Ticks = Ticks::from_seconds(14);
/// The same after a step that a hint led them to, which is time for the way to be checked.
const GRACE_WHEN_LED: Ticks = Ticks::from_seconds(2);
/// How long a nudge has its hearer's attention to itself.
const HEEDED: Ticks = Ticks::from_seconds(6);
/// How long a player has to answer a hint before anything more than words is done about the same thing.
pub const INVITATION: Ticks = Ticks::from_seconds(12);
/// How many hints about one step may be of the same strength, unless there is no stronger.
const TRIES_A_RUNG: u8 = 2;
/// The wait after a hint that has twice been repeated in vain. It doubles each time, up to the second figure.
const BACK_OFF: (Ticks, Ticks) = (Ticks::from_seconds(30), Ticks::from_seconds(240));

/// Whether nothing at all should be done for a need just now.
pub fn holds_back(scene: Scene<'_>, need: &Need) -> bool {
    let is_getting_on = need.player(scene).is_some_and(|who| {
        let headway = &scene.state.headway[who];
        let grace = if headway.is_prompted { GRACE_WHEN_LED } else { GRACE };
        let is_reading = need.step.is_some()
            && scene.state.bodies[who]
                .nudged
                .is_some_and(|it| scene.state.now - it < HEEDED && !headway.has_moved_since(it));
        headway.is_under_way || is_within(scene, headway.last, grace) || is_reading
    });
    is_getting_on || scene.story.players.iter().any(|&who| is_watching_a_scene(scene, who))
}

/// Whether a nudge would be wasted: its traveller is on the way there already, or has just had one for another need.
pub fn is_in_hand(scene: Scene<'_>, need: &Need) -> bool {
    let Some((who, target)) = need.journey.filter(|_| need.step.is_none()) else { return false };
    let (body, room) = (&scene.state.bodies[who], scene.place(target).room);
    let is_on_the_way = body.route.goal().is_some_and(|goal| {
        let is_for_target = Some(goal) == scene.place(target).cell;
        is_for_target || (room != scene.place(who.entity()).room && room == scene.story.map.cells[goal].room)
    });
    is_on_the_way || is_within(scene, body.nudged, HEEDED)
}

/// Whether it is a decent moment for one direction.
pub fn allows(scene: Scene<'_>, need: &Need, id: DirectionId) -> bool {
    let direction = &scene.story.directions[id];
    if direction.is_standard && direction.step.is_none() && is_on_a_prior_errand(scene, need) {
        return false;
    }
    if would_wear_off_too_soon(scene, need.point, direction) {
        return false;
    }
    let Some(who) = need.player(scene) else { return true };
    let headway = &scene.state.headway[who];
    if !direction.is_an_invitation() {
        let invited = scene.state.points[need.point].hint.filter(|hint| hint.precondition == need.precondition);
        return !is_within(scene, invited.map(|hint| hint.given), INVITATION) && !is_within(scene, headway.last, GRACE);
    }
    let Some(latest) = latest_hint(scene.state, need, who).filter(|hint| direction.intrusiveness <= hint.loudest)
    else {
        return true;
    };
    // Hints about one step only rise, and do not stay long on a rung that has another above it.
    let is_the_top = || {
        let strongest = need.eventual_remedies(scene).rfind(|&it| scene.story.directions[it].is_an_invitation());
        strongest.is_none_or(|it| scene.story.directions[it].intrusiveness <= direction.intrusiveness)
    };
    let is_on_the_rung = direction.intrusiveness == latest.loudest && latest.tries < TRIES_A_RUNG;
    // A player who answers a hint and still does not take the step gets one more try than one who ignores it.
    let ignored = if headway.has_moved_since(latest.given) { 0 } else { latest.repeats };
    let in_vain = ignored.max(latest.tries.saturating_sub(2));
    (need.step.is_none() || is_on_the_rung || is_the_top()) && !is_within(scene, Some(latest.given), back_off(in_vain))
}

/// Whether a direction would be undone again before its point is allowed to happen.
fn would_wear_off_too_soon(scene: Scene<'_>, id: PointId, direction: &Direction) -> bool {
    let earliest = scene.state.points[id].opened.unwrap_or_default() + scene.story.plot[id].not_before;
    let gives_orders = || direction.effects.effects().iter().any(|it| matches!(it.change, Change::Direct { .. }));
    direction.undo.is_some() && scene.state.now + direction.lasts <= earliest && !gives_orders()
}

/// Whether a need's traveller is being sent somewhere for another point, which falls due no later than this one.
fn is_on_a_prior_errand(scene: Scene<'_>, need: &Need) -> bool {
    let Some((who, _)) = need.journey else { return false };
    let urgency = |id: PointId| {
        let (point, state) = (&scene.story.plot[id], &scene.state.points[id]);
        Some((state.violated, point.last_chance(state).filter(|_| point.aim_now(state) == Aim::Seek)?))
    };
    let is_walking_for = |slot| {
        scene.state.bodies[who].progress != Progress::Arrived
            && scene.orders(who).any(|it| it.giver == Giver::Direction(slot))
    };
    // The orders that were given in this tick have yet to reach them.
    let is_just_sent = |given: &UnderWay| given.given == scene.state.now && given.bindings[0] == Value::of(who);
    let mut errands = scene.state.under_way.iter().enumerate().filter_map(|(slot, given)| {
        given.as_ref().filter(|it| it.gave_orders && !it.is_over && (is_just_sent(it) || is_walking_for(slot)))
    });
    errands.any(|it| it.point != need.point && urgency(it.point).is_some_and(|its| Some(its) <= urgency(need.point)))
}

/// The latest hint, if it was about the same step, or was about a place and has been ignored.
fn latest_hint(state: &State, need: &Need, who: CharacterId) -> Option<HintGiven> {
    // A deed that has been done, and has to be done again, starts from the foot of the ladder.
    let hint =
        hint_about(state, need).filter(|it| it.step.is_none() || state.points[need.point].hints_since_a_deed() > 0)?;
    (hint.step.is_some() || !state.headway[who].has_moved_since(hint.given)).then_some(hint)
}

/// The point's latest hint, if it was about the same precondition and step.
pub fn hint_about(state: &State, need: &Need) -> Option<HintGiven> {
    state.points[need.point].hint.filter(|it| (it.precondition, it.step) == (need.precondition, step_of(need)))
}

fn step_of(need: &Need) -> Option<(VerbId, Option<EntityId>)> {
    Some((need.step?.deed.command()?.verb, need.step?.object))
}

fn back_off(repeats: u8) -> Ticks {
    match repeats.checked_sub(2) {
        Some(doublings) => Ticks(BACK_OFF.0.0 << doublings.min(8)).min(BACK_OFF.1),
        None => Ticks::ZERO,
    }
}

/// Notes a hint that has been given for a need, and whether it only repeats one that was ignored.
pub fn note_hint(state: &mut State, need: &Need, who: CharacterId, intrusiveness: f64) {
    let as_loud = latest_hint(state, need, who).filter(|hint| intrusiveness <= hint.loudest);
    let ignored = as_loud.filter(|hint| !state.headway[who].has_moved_since(hint.given));
    let since_a_deed = state.points[need.point].hints_since_a_deed().saturating_add(1);
    state.points[need.point].hint = Some(HintGiven {
        given: state.now,
        precondition: need.precondition,
        step: step_of(need),
        loudest: as_loud.map_or(intrusiveness, |hint| hint.loudest),
        tries: as_loud.map_or(1, |hint| hint.tries.saturating_add(1)),
        repeats: ignored.map_or(0, |hint| hint.repeats.saturating_add(1)),
        since_a_deed,
    });
}

pub fn is_within(scene: Scene<'_>, time: Option<Ticks>, length: Ticks) -> bool {
    time.is_some_and(|time| scene.state.now - time < length)
}

/// Whether a player can see someone speaking or acting out a cue.
fn is_watching_a_scene(scene: Scene<'_>, player: CharacterId) -> bool {
    let is_on_cue =
        |&who: &CharacterId| scene.state.minds[who].order.is_some_and(|it| matches!(it.giver, Giver::Cue(_)));
    let is_performing = |who| {
        let mut options = scene.running(who).map(|(option, _)| &option.body);
        options.any(|body| matches!(body, Body::Leaf(Leaf::Say { .. } | Leaf::Talk { .. } | Leaf::Perform(_))))
    };
    scene.state.in_play.iter().any(|&id| scene.state.points[id].status == PointStatus::Cueing)
        && scene
            .story
            .characters
            .ids()
            .filter(is_on_cue)
            .any(|who| is_performing(who) && scene.sees(player, who.entity()))
}
