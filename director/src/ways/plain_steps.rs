//! Telling the steps of a way that are a mere journey, and so are left to the directions for their precondition.

use callboard_engine::{Locals, Scene, World};
use callboard_model::{Deed, Expr, Language, PlayerCommand, PlotPoint, PointId, Precondition, Query, Story, WayStep};

use crate::directing::journeys::{has_route, is_a_parting, journey_of};
use crate::directing::meetings::is_tied;
use crate::plot::casting;

/// Marks the steps of each precondition that asks only for someone to get somewhere that they can get to.
pub fn mark_plain_steps(world: &mut World<'_>, id: PointId, steps: &mut Vec<WayStep>) {
    let point = &world.story.plot[id];
    let Some(cast) = casting::likely_cast(world, point) else { return };
    casting::with_cast(world, point, cast, |world| {
        for (index, precondition) in point.preconditions.iter().enumerate() {
            let is_for_it = |step: &WayStep| step.precondition == index;
            if is_led_in_vain(world.scene(), precondition, steps.iter().filter(|it| is_for_it(it))) {
                steps.retain(|step| !is_for_it(step) || step.deed.command().is_none());
            }
            let commands: Vec<_> = steps.iter().filter(|it| is_for_it(it)).filter_map(|it| it.deed.command()).collect();
            let is_plain = (is_plain(world.scene(), precondition, &commands)
                && !may_serve_another(world.scene(), point, precondition, &commands))
                || is_for_another_to_leave(world.scene(), point, precondition, &commands);
            steps.iter_mut().filter(|step| is_for_it(step)).for_each(|step| step.is_plain = is_plain);
        }
    });
    unmark_journeys_before_deeds(world.story, steps);
}

/// A search leaves journeys until last if it can. So one that comes before a deed has to, and is a step like any other.
fn unmark_journeys_before_deeds(story: &Story, steps: &mut [WayStep]) {
    let is_a_deed = |step: &WayStep| !step.is_plain && step.deed.is_more_than_a_walk(story);
    let last_deed = steps.iter().rposition(is_a_deed).unwrap_or_default();
    for step in &mut steps[..last_deed] {
        step.is_plain &= step.deed.is_more_than_a_walk(story);
    }
}

/// Whether a precondition's steps have a player walk about, and then send one of its two to the other all the same. The
/// search has tried to lead them or to go to them, and that has come to nothing.
fn is_led_in_vain<'s>(
    scene: Scene<'_>,
    precondition: &Precondition,
    mut steps: impl Iterator<Item = &'s WayStep> + Clone,
) -> bool {
    let Some((traveller, target)) = journey_of(scene, precondition) else { return false };
    steps.clone().filter_map(|step| step.deed.command()).all(|command| command.is_going(scene.story))
        && steps.any(|step| matches!(step.deed, Deed::Errand { who, .. } if who == traveller || who.entity() == target))
        && has_route(scene, traveller, target)
}

/// Whether a precondition's steps only walk a player away from a character, who could leave instead, though the point
/// wants that player somewhere or with someone.
fn is_for_another_to_leave(
    scene: Scene<'_>,
    point: &PlotPoint,
    precondition: &Precondition,
    commands: &[PlayerCommand],
) -> bool {
    let pair: [_; 2] = scene.arguments(&precondition.arguments, &mut Locals::of(&[]));
    let could_leave = |who| !scene.story.is_player(who) && !is_tied(scene, point, who);
    is_a_parting(precondition)
        && pair.into_iter().filter_map(|it| scene.character(it)).any(could_leave)
        && commands.iter().all(|it| it.is_going(scene.story) && is_tied(scene, point, it.player))
}

/// Whether a player's deeds for what a character could do instead, such as taking a letter to show them, may be wanted for
/// another precondition too. That one would then have no steps of its own.
fn may_serve_another(
    scene: Scene<'_>,
    point: &PlotPoint,
    precondition: &Precondition,
    commands: &[PlayerCommand],
) -> bool {
    let needs_a_deed =
        |other: &Precondition| journey_of(scene, other).is_none() && !scene.holds(&other.test, &mut Locals::of(&[]));
    journey_of(scene, precondition).is_some_and(|(who, _)| !scene.story.is_player(who))
        && commands.iter().any(|command| !command.is_going(scene.story))
        && point.preconditions.iter().any(needs_a_deed)
}

fn is_plain(scene: Scene<'_>, precondition: &Precondition, commands: &[PlayerCommand]) -> bool {
    let Some((who, target)) = journey_of(scene, precondition) else { return false };
    let can_get_there = has_route(scene, who, target);
    if !can_get_there || !scene.story.is_player(who) {
        // To lead someone there is the player's part, which a direction to that someone would take from them.
        // A player who is the very one to be met leads nobody by going to them.
        let leads = |command: &PlayerCommand| command.is_going(scene.story) && command.player.entity() != target;
        return can_get_there && !commands.iter().any(leads);
    }
    let is_examining = |command: &PlayerCommand| {
        scene.story.language.verbs[command.verb].id == Language::EXAMINE && command.roles[0] == Some(target)
    };
    match (commands, &precondition.test) {
        (_, Expr::Query(Query::Did, _)) => false,
        ([], _) => true,
        // The way may have tried several holders for a role, and the director will choose its own.
        _ if precondition.roles_needed > 0 && commands.iter().all(|command| command.is_going(scene.story)) => true,
        // One who moves about may have to be gone after more than once.
        ([first, rest @ ..], _) => {
            (first.is_going(scene.story) || is_examining(first)) && rest.iter().all(|other| other == first)
        }
    }
}
