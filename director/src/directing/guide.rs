//! Guiding a player: one hint at a time, each given its chance before the next.
//!
//! The timer grows louder as the clock runs down, whatever the player is doing. A guide grows louder only when hints
//! have failed, or when there is no time left for one to.

use callboard_engine::{Locals, Scene, World};
use callboard_model::{CharacterId, DirectionId, Guidance, PlayerCommand, PointId, Precondition, Ticks, Tuning};

use super::journeys::journey_of;
use super::need::{Need, for_each_need};
use super::priorities::{has_a_prior_errand, time_for_next_journeys, time_owed_to_others};
use super::{directions, restraint, timer};
use crate::ways::progress;

/// The usual slack at which hints begin, in seconds, and what is added for each deed that is still to be done.
const FIRST_HINT: f64 = 90.0;
pub const TIME_FOR_A_DEED: f64 = 30.0;
/// What is added again for each choice from a menu, once a player has needed a hint. They will be left to find it by trying
/// the others, and that takes time.
const TIME_FOR_A_MENU: f64 = 60.0;
/// The usual slack below which only the plainest hint is given, and the player is no longer waited for, in seconds.
const PLAINEST_HINT: f64 = 35.0;
/// How many gentle hints are tried for one deed before the plainest.
const GENTLE_TRIES: u8 = 2;
/// A player who is baffled more often than this is told each deed plainly, since a gentle hint would only be one more.
const OFTEN_BAFFLED: f32 = 0.65;
/// One who is baffled more often than this is not pointed again to a thing that they have been to in vain.
const BAFFLED_AS_A_RULE: f32 = 0.5;
/// How long a hint about a deed is left to stand, while the player has begun no command since.
const TIME_TO_ANSWER: Ticks = Ticks::from_seconds(30);
/// How long a player who has answered a hint is left to see what to do.
const TIME_TO_TRY: Ticks = Ticks::from_seconds(10);
/// A player with more competence than this is trusted to find the way, until they have done nothing for so long.
const TRUST: (f32, Ticks) = (0.4, Ticks::from_seconds(30));
/// With this much slack, in seconds, a player who has been led to one deed is given the chance to find the next alone.
const ROOM_TO_TRY: f64 = 150.0;

/// Hints about a mere journey start this soon, since an ignored one costs little and the last effort is to force them.
/// They do not for a player who has shown some competence, or has had no time to.
pub const SOONER: Guidance = Guidance { start: 1.6, bluntness: 1.0 };

/// Gives whatever is due for each of a point's needs.
pub fn lead(world: &mut World<'_>, id: PointId, deadline: Ticks, guidance: Guidance, tuning: &Tuning) {
    let deadline = deadline - time_for_next_journeys(world.scene(), id, deadline);
    let first_hint = slack_for_first_hint(world.scene(), id, guidance);
    if !timer::could_be_within(world, id, deadline, first_hint.max(tuning.slack_for(0.0))) {
        return;
    }
    let reason = timer::reason_to_hurry(&world.state.points[id]);
    for_each_need(world, id, |world, need| {
        if let Some(direction) = due(world.scene(), need, guidance, timer::slack(world, need, deadline), tuning) {
            directions::give(world, need, direction, reason);
        }
    });
}

/// Whether a point should be guided without waiting for a rehearsal: it has deeds to do, or a player's journey for which
/// there would then be no time to try a hint.
pub fn cannot_wait(world: &mut World<'_>, id: PointId, deadline: Ticks) -> bool {
    let mut cannot_wait = deeds_left(world.scene(), id) > 0;
    if !cannot_wait && timer::could_be_within(world, id, deadline, PLAINEST_HINT) {
        for_each_need(world, id, |world, need| {
            cannot_wait |= guided(world.scene(), need).is_some() && timer::slack(world, need, deadline) < PLAINEST_HINT;
        });
    }
    cannot_wait
}

/// The direction that a guide gives for a need with this much slack. Whatever is more than a hint is left to the timer,
/// and so is the last effort.
pub fn due(scene: Scene<'_>, need: &Need, guidance: Guidance, slack: f64, tuning: &Tuning) -> Option<DirectionId> {
    let timers = timer::due_by_the_clock(scene, need, slack, tuning);
    let Some(who) = guided(scene, need).filter(|_| slack >= tuning.margin) else {
        return timers.or_else(|| call_to_join_the_players(scene, need, guidance, slack));
    };
    let more_than_a_hint = timers.filter(|&id| !scene.story.directions[id].is_an_invitation());
    more_than_a_hint.or_else(|| {
        hint_due(scene, need, who, guidance, slack)
            .filter(|&id| !timer::would_delay_last_effort(scene, need, id, slack - tuning.margin))
    })
}

/// The gentlest direction that sends a character to a gathering, once the players are there or have been called. If that were
/// left to the timer they would come to an empty room, leave it, and be forced back. One whose going a player's deed has to wait
/// for is sent as soon as that deed would be hinted at.
fn call_to_join_the_players(scene: Scene<'_>, need: &Need, guidance: Guidance, slack: f64) -> Option<DirectionId> {
    let are_players_called = || scene.state.points[need.point].hint.is_some() && deeds_left(scene, need.point) == 0;
    let holds_up_a_deed = || need.step.is_some() && deeds_left(scene, need.point) > 0;
    let is_due = need.journey.is_some_and(|(who, _)| !scene.story.is_player(who))
        && (are_players_called() || holds_up_a_deed() || are_players_in_place(scene, need.point))
        && slack < slack_for_first_hint(scene, need.point, guidance)
        && need.pressure(scene).is_none()
        && !restraint::holds_back(scene, need)
        && !restraint::is_in_hand(scene, need);
    let orders = timer::stronger_remedies(scene, need).filter(|&id| !scene.story.directions[id].is_an_invitation());
    is_due.then(|| timer::gentlest(scene, orders))?
}

/// Whether a point asks for a player to be somewhere, and the players have nothing more to do for it.
pub fn are_players_in_place(scene: Scene<'_>, id: PointId) -> bool {
    let is_a_players = |it: &&Precondition| journey_of(scene, it).is_some_and(|(who, _)| scene.story.is_player(who));
    let mut journeys = scene.story.plot[id].preconditions.iter().filter(is_a_players).peekable();
    journeys.peek().is_some()
        && journeys.all(|it| scene.holds(&it.test, &mut Locals::of(&[])))
        && deeds_left(scene, id) == 0
}

fn hint_due(scene: Scene<'_>, need: &Need, who: CharacterId, guidance: Guidance, slack: f64) -> Option<DirectionId> {
    let can_wait = slack >= PLAINEST_HINT;
    let is_worth_waiting = || {
        may_find_it_alone(scene, need.point, who)
            || has_yet_to_answer(scene, need, who)
            || is_choosing(scene, need, who)
    };
    if slack >= slack_for_first_hint(scene, need.point, guidance)
        || need.pressure(scene).is_some()
        || restraint::holds_back(scene, need)
        || restraint::is_in_hand(scene, need)
        || is_trying(scene, need, who)
        // To turn a player from one point's deeds to another's, however late it is, would only lose them both.
        || ((can_wait || deeds_left(scene, need.point) > 0) && has_a_prior_errand(scene, need.point))
        || (slack >= ROOM_TO_TRY && has_just_done_a_deed(scene, need, who))
        || (can_wait && is_worth_waiting())
    {
        return None;
    }
    let speaks_plainly = needs_plain_words(scene, need, who) || slack < slack_for_plainest_hint(guidance);
    let mut hints = timer::stronger_remedies(scene, need).filter(|&id| scene.story.directions[id].is_an_invitation());
    if !speaks_plainly {
        return timer::gentlest(scene, hints);
    }
    // A story's own hint was written for this very need, so it may well be plain enough.
    let is_own = |&id: &DirectionId| can_wait && !scene.story.directions[id].is_standard;
    hints.clone().find(is_own).or_else(|| hints.next_back())
}

/// Whether gentle hints have failed for this deed, or usually do for this player.
fn needs_plain_words(scene: Scene<'_>, need: &Need, who: CharacterId) -> bool {
    let headway = &scene.state.headway[who];
    let has_been_in_vain =
        restraint::hint_about(scene.state, need).is_some_and(|hint| headway.has_moved_since(hint.given));
    let is_obvious = need.step.and_then(|step| step.deed.command()).is_some_and(|it| it.is_obvious(scene.story));
    let would_baffle = headway.bafflement > if has_been_in_vain { BAFFLED_AS_A_RULE } else { OFTEN_BAFFLED };
    need.step.is_some()
        && (scene.state.points[need.point].hints_since_a_deed() >= GENTLE_TRIES || (would_baffle && !is_obvious))
}

/// Whether a point is left to the timer until a rehearsal finds better: it is a mere journey, and the timer that
/// `predictive` falls back on has been tuned.
pub fn defers_to_the_timer(scene: Scene<'_>, id: PointId, tuning: &Tuning) -> bool {
    deeds_left(scene, id) == 0 && tuning.has_own_timer()
}

/// How a player is guided to a point until a rehearsal finds better.
pub fn usual(scene: Scene<'_>, id: PointId) -> Guidance {
    if deeds_left(scene, id) > 0 || may_know_the_way(scene) { Guidance::USUAL } else { SOONER }
}

/// Whether any player has shown some competence, or has had no time to.
pub fn may_know_the_way(scene: Scene<'_>) -> bool {
    scene.story.players.iter().any(|&who| scene.state.headway[who].may_know_the_way(scene.state.now))
}

/// The player whose part a need is, if there are hints for it.
pub fn guided(scene: Scene<'_>, need: &Need) -> Option<CharacterId> {
    need.player(scene).filter(|_| need.eventual_remedies(scene).any(|id| scene.story.directions[id].is_an_invitation()))
}

pub fn slack_for_first_hint(scene: Scene<'_>, id: PointId, guidance: Guidance) -> f64 {
    let has_needed_a_hint = scene.state.points[id].hint.is_some();
    let is_a_choice = |deed: PlayerCommand| scene.story.yarn.choice_of(deed.verb).is_some();
    let time_for = |deed| TIME_FOR_A_DEED + if has_needed_a_hint && is_a_choice(deed) { TIME_FOR_A_MENU } else { 0.0 };
    f64::from(guidance.start) * (FIRST_HINT + deeds(scene, id).map(time_for).sum::<f64>())
        + time_owed_to_others(scene, id)
}

pub fn slack_for_plainest_hint(guidance: Guidance) -> f64 {
    f64::from(guidance.bluntness) * PLAINEST_HINT
}

/// The steps of the way to a point that are a player's, besides merely getting somewhere.
fn deeds(scene: Scene<'_>, id: PointId) -> impl Iterator<Item = PlayerCommand> {
    let steps = scene.state.way_to(id).into_iter().flat_map(|way| way.steps());
    steps.filter(|step| !step.is_plain).filter_map(|step| step.deed.command())
}

pub fn deeds_left(scene: Scene<'_>, id: PointId) -> usize {
    deeds(scene, id).count()
}

/// Whether a player has just answered a hint about this very step, and has turned to nothing else since.
fn is_trying(scene: Scene<'_>, need: &Need, who: CharacterId) -> bool {
    let headway = &scene.state.headway[who];
    // A hint about a walk may have named the deed at the end of it.
    let was_named = need.step.and_then(|step| step.deed.command()).zip(headway.named);
    let was_named = was_named.is_some_and(|(deed, (_, named))| progress::is_the_same(scene.story, &named, &deed));
    (was_named || restraint::hint_about(scene.state, need).is_some())
        && headway.strayed <= headway.last
        && restraint::is_within(scene, headway.last, TIME_TO_TRY)
}

/// Whether a player has only just made progress, has had no hint since, and has turned to nothing else.
fn has_just_done_a_deed(scene: Scene<'_>, need: &Need, who: CharacterId) -> bool {
    let (point, headway) = (&scene.state.points[need.point], &scene.state.headway[who]);
    point.hints_since_a_deed() == 0
        && headway.strayed <= headway.last
        && restraint::is_within(scene, headway.last, restraint::GRACE)
}

/// Whether a player has had a hint about this very step, and has not had their turn since.
fn has_yet_to_answer(scene: Scene<'_>, need: &Need, who: CharacterId) -> bool {
    let headway = &scene.state.headway[who];
    let given = need.step.and(restraint::hint_about(scene.state, need)).map(|hint| hint.given);
    headway.last_played() <= given && restraint::is_within(scene, given, TIME_TO_ANSWER)
}

/// Whether a player has a menu of choices before them. It shows all that they can do, so a hint could only choose for them.
fn is_choosing(scene: Scene<'_>, need: &Need, who: CharacterId) -> bool {
    need.step.is_some() && scene.dialogue_awaiting(who).is_some()
}

/// Whether a player who was not being led has only just been set the point, or has been finding the way alone and is
/// still busy. What they are doing may be for a later point, and if it is for none their competence soon falls.
fn may_find_it_alone(scene: Scene<'_>, id: PointId, who: CharacterId) -> bool {
    let (headway, opened) = (&scene.state.headway[who], scene.state.points[id].opened);
    let is_busy = || {
        let latest = headway.last_played().max(opened);
        scene.state.minds[who].is_busy() || restraint::is_within(scene, latest, TRUST.1)
    };
    (!headway.is_prompted && restraint::is_within(scene, opened, restraint::GRACE))
        || (headway.competence > TRUST.0 && is_busy())
}
