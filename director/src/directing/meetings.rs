//! Bringing everyone whom a point ties together to one place.
//!
//! Read alone, `near(player, ada)` sends the player to Ada. If the point also wants the player in the gallery, or with
//! Bram, that would pull them back and forth. So Ada is sent to the gallery, or to Bram, instead. In the same way
//! `!at(ada, bram)` sends Ada away, unless she is wanted where she is.

use callboard_engine::Scene;
use callboard_model::{Aim, CharacterId, EntityId, Expr, PlotPoint, Precondition, Query};

use super::journeys::{can_be_sent, has_route, is_a_meeting, journey_of};
use super::need::Need;
use crate::ways::leader;

/// A character, and the character or place that a precondition wants them with.
type Tie = [EntityId; 2];

/// So many of a point's ties are heeded, which lets a set of them be the bits of one number.
const MOST_TIES: usize = u32::BITS as usize;

/// A need as it applies to the second of the two whom it names, if it is better that they should be the one to move.
pub fn turned_round(scene: Scene<'_>, need: &Need) -> Option<Need> {
    if scene.story.plot[need.point].aim == Aim::Avoid || need.awaits_a_deed {
        return None;
    }
    // A story's own direction was written for the precondition as it stands.
    let is_left_to_the_story = || need.eventual_remedies(scene).any(|id| !scene.story.directions[id].is_standard);
    let turned = sending_for_the_other(scene, need).or_else(|| sending_the_other_away(scene, need))?;
    (!is_left_to_the_story() && turned.eventual_remedies(scene).next().is_some()).then_some(turned)
}

/// The need to part two characters by moving the second, if the first is a player or is wanted somewhere.
fn sending_the_other_away(scene: Scene<'_>, need: &Need) -> Option<Need> {
    let who = need.leaver(scene)?;
    let other = scene.character(need.arguments[1]).filter(|&other| can_be_sent(scene, other))?;
    let is_to_stay = |who| scene.story.is_player(who) || is_tied(scene, &scene.story.plot[need.point], who);
    let mut parting = *need;
    parting.arguments.swap(0, 1);
    (is_to_stay(who) && !is_to_stay(other)).then_some(parting)
}

/// The need to send for whomever a traveller is to meet, if the traveller is wanted somewhere else.
fn sending_for_the_other(scene: Scene<'_>, need: &Need) -> Option<Need> {
    let point = &scene.story.plot[need.point];
    let (who, target) = need.mere_journey().filter(|_| point.preconditions.len() > 1)?;
    let other = scene.story.as_character(target).filter(|&other| can_be_sent(scene, other))?;
    let mut ties = [tie_of(scene, need.precondition(scene.story))?; MOST_TIES];
    let found = point.preconditions.iter().filter_map(|it| tie_of(scene, it)).filter(|&tie| !travels(scene, tie));
    let count = ties.iter_mut().zip(found).map(|(slot, tie)| *slot = tie).count();
    let ties = &ties[..count];
    // One whom nothing else ties can simply go to the other.
    ties.iter().filter(|tie| tie.contains(&who.entity())).nth(1)?;
    let place = meeting_place(scene, ties, target)?;
    let is_no_closer = ties_between(ties, place, target) >= ties_between(ties, place, who.entity());
    // Once both are in the room, it matters who moves only if the traveller has to stay near something else.
    let keeps_a_spot = || scene.is_at(who.entity(), place) && nearnesses_of(scene, point, who) > 1;
    let goal = if scene.is_at(target, place) { keeps_a_spot().then_some(who.entity())? } else { place };
    (is_no_closer && has_route(scene, other, goal)).then(|| need.sending(other, goal))
}

/// How many of a point's preconditions want a character `near` someone or something.
fn nearnesses_of(scene: Scene<'_>, point: &PlotPoint, who: CharacterId) -> usize {
    let nearnesses = point.preconditions.iter().filter(|it| matches!(it.test, Expr::Query(Query::Near, _)));
    nearnesses.filter_map(|it| tie_of(scene, it)).filter(|tie| tie.contains(&who.entity())).count()
}

/// Whether a point wants a character somewhere, or with someone.
pub fn is_tied(scene: Scene<'_>, point: &PlotPoint, who: CharacterId) -> bool {
    point.preconditions.iter().filter_map(|it| tie_of(scene, it)).any(|tie| tie.contains(&who.entity()))
}

fn tie_of(scene: Scene<'_>, precondition: &Precondition) -> Option<Tie> {
    let (who, target) = journey_of(scene, precondition).filter(|_| is_a_meeting(precondition))?;
    Some([who.entity(), target])
}

/// Whether a tie would hold wherever its character went, since they carry the other or are being followed by them.
fn travels(scene: Scene<'_>, [who, target]: Tie) -> bool {
    let is_led = |other| leader(scene, other).is_some_and(|it| it.entity() == who);
    scene.place(target).holder == Some(who) || scene.story.as_character(target).is_some_and(is_led)
}

/// Where all who are tied to someone are to gather: at a place that any of them is wanted in, or with any who cannot be
/// sent, or else with the first who is to be gone to. None if they are wanted in different rooms, as two who are to see
/// each other may be.
fn meeting_place(scene: Scene<'_>, ties: &[Tie], someone: EntityId) -> Option<EntityId> {
    let mut its_ties = ties.iter().filter(|&&[who, _]| ties_between(ties, someone, who).is_some());
    let can_come = |who| scene.story.is_player(who) || can_be_sent(scene, who);
    let mut places =
        its_ties.clone().flatten().copied().filter(|&it| !scene.story.as_character(it).is_some_and(can_come));
    match places.next() {
        Some(first) => places.all(|other| scene.is_at(other, first)).then_some(first),
        None => its_ties.next().map(|&[_, target]| target),
    }
}

/// The fewest ties that lead from one entity to another.
fn ties_between(ties: &[Tie], from: EntityId, to: EntityId) -> Option<usize> {
    let bits_of_ties_with =
        |entity| ties.iter().rev().fold(0, |bits: u32, tie| bits << 1 | u32::from(tie.contains(&entity)));
    if from == to {
        return Some(0);
    }
    let (mut reached, goal) = (bits_of_ties_with(from), bits_of_ties_with(to));
    for count in 1..=ties.len() {
        if reached & goal != 0 {
            return Some(count);
        }
        let ends = ties.iter().enumerate().filter(|(index, _)| reached >> index & 1 == 1).flat_map(|(_, &tie)| tie);
        reached =
            Some(ends.fold(reached, |bits, end| bits | bits_of_ties_with(end))).filter(|&more| more != reached)?;
    }
    None
}
