//! Defending a point to avoid against a character who is about to walk into it.

use callboard_engine::{Locals, Message, Scene, World};
use callboard_model::{CellId, CharacterId, DirectionId, DirectionReason, EntityId, Giver, PointId, Progress, RoleId};

use super::dangers::{self, Danger};
use super::directions;
use super::need::Need;
use crate::plot::casting::{self, Assignment};
use crate::ways::leader;

/// Turns aside a character whose next few paces would bring about a point to avoid.
pub fn character(world: &mut World<'_>, id: PointId) {
    let point = &world.story.plot[id];
    if point.preconditions.iter().all(|precondition| precondition.journey.is_none()) {
        return;
    }
    let Some(cast) = casting::likely_cast(world, point) else { return };
    turn_all_aside(world, id, cast);
    // Anyone else who could play an open role may be about to do as much.
    for (place, &role) in point.roles.iter().enumerate() {
        let spec = &world.story.roles[role];
        let members =
            if world.state.cast[role].holder.is_none() { &world.story.kinds[spec.kind].members[..] } else { &[] };
        for &member in members.iter().filter(|&&member| !cast.contains(&Some(member))) {
            let walks = |who: CharacterId| world.state.bodies[who].progress == Progress::Walking;
            let mut other = cast;
            other[place] = Some(member);
            if world.story.as_character(member).is_some_and(walks) {
                turn_all_aside(world, id, other);
            }
        }
    }
}

/// Turns aside whoever would bring a point about with this cast, if it is one that could play the point.
fn turn_all_aside(world: &mut World<'_>, id: PointId, cast: Assignment) {
    let point = &world.story.plot[id];
    casting::with_cast(world, point, cast, |world| {
        let is_well_cast = |&role: &RoleId| {
            world.state.cast[role].holder.is_some()
                || world.scene().allows(world.story.roles[role].when.as_ref(), &mut Locals::of(&[]))
        };
        if point.roles.iter().all(is_well_cast) {
            dangers::walks_that_complete(world.scene(), point).for_each(|danger| turn_aside(world, id, danger));
        }
    });
}

fn turn_aside(world: &mut World<'_>, id: PointId, danger: Danger) {
    let (scene, Danger { who, target, .. }) = (world.scene(), danger);
    let mut need = Need::if_it_failed(scene, id, danger.precondition);
    if danger.is_reversed {
        need.arguments.swap(0, 1);
        need.journey = Some((who, target));
    }
    if need.is_under_way(scene) {
        // One who has been turned aside does not take up the same walk again afterwards.
        world.state.minds[who].resume = None;
        return;
    }
    // A story's own direction was written for the precondition as it stands.
    let fits = |&id: &DirectionId| !danger.is_reversed || scene.story.directions[id].is_standard;
    let gentlest = is_heading_for(scene, who, target).then(|| need.remedies(scene).find(fits)).flatten();
    if let Some(direction) = gentlest {
        // If it was the director who sent them that way, its new order would otherwise wait for the old one.
        let sender = scene.state.minds[who].order.map(|order| order.giver);
        if matches!(sender, Some(Giver::Direction(_))) {
            world.send(who, Message::Release(sender));
        }
        directions::give(world, &need, direction, DirectionReason::Predicted);
    }
}

fn is_heading_for(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    /// A follower is close behind, and is stopped while their leader is still this many cells from the threshold.
    const LEADERS_PACES: usize = 3;
    let (bodies, room) = (&scene.state.bodies, scene.place(target).room);
    let ahead = |who: CharacterId| bodies[who].route.ahead().map(|step| step.cell);
    let soon = |who: CharacterId, paces: usize| being_crossed(scene, who).chain(ahead(who).take(paces));
    let leader = leader(scene, who).filter(|&leader| bodies[leader].progress == Progress::Walking);
    let leaders = leader.into_iter().flat_map(|leader| soon(leader, LEADERS_PACES));
    let mut cells = soon(who, usize::MAX).chain(bodies[who].route.goal()).chain(leaders);
    !scene.story.is_player(who)
        && bodies[who].progress == Progress::Walking
        && room.is_some()
        && cells.any(|cell| scene.story.map.cells[cell].room == room)
}

/// The cells of a walker's route that lie between them and the one that they are making straight for.
fn being_crossed(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = CellId> {
    let route = &scene.state.bodies[who].route;
    let cut_out = route.steps().take(route.steps_behind()).map(|step| step.cell);
    let distance = |cell: CellId| scene.story.map.centre(cell).distance(scene.place(who.entity()).position);
    let nearest = cut_out.clone().min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    cut_out.skip_while(move |&cell| Some(cell) != nearest)
}
