//! Defending a point to avoid against a character who is about to walk into it.

use callboard_engine::{Locals, Message, Scene, World};
use callboard_model::{
    Aim, CellId, CharacterId, DirectionId, DirectionReason, EntityId, Giver, PointId, Progress, RoleId, RoomId, Value,
};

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
            let mut other = cast;
            other[place] = Some(member);
            if world.story.as_character(member).is_some_and(|who| is_walking(world.scene(), who)) {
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
        need = need.sending(who, target);
    }
    if need.is_under_way(scene) {
        // One who has been turned aside does not take up the same walk again afterwards.
        world.state.minds[who].resume = None;
        return;
    }
    // A story's own direction was written for the precondition as it stands.
    let fits = |&id: &DirectionId| !danger.is_reversed || scene.story.directions[id].is_standard;
    let gentlest = is_imminent(scene, &need, danger).then(|| need.remedies(scene).find(fits)).flatten();
    if let Some(direction) = gentlest {
        // If it was the director who sent them that way, its new order would otherwise wait for the old one.
        let sender = scene.state.minds[who].order.map(|order| order.giver);
        if matches!(sender, Some(Giver::Direction(_))) {
            world.send(who, Message::Release(sender));
        }
        directions::give(world, &need, direction, DirectionReason::Predicted);
    }
}

/// So many cells ahead, a walker is about to be there.
const FEW_PACES: usize = 3;

/// Whether a character who can be stopped is on the walk that is feared.
fn is_imminent(scene: Scene<'_>, need: &Need, danger: Danger) -> bool {
    let Danger { who, target, is_reversed, .. } = danger;
    if scene.story.is_player(who) || !is_walking(scene, who) {
        return false;
    }
    let (map, place) = (&scene.story.map, scene.place(target));
    if danger.leaves_room_to_share && is_sent_to(scene, who, target) {
        // The room may be big enough for both, and the director wants them in it.
        let reach = need.arguments[2].0 + map.cell_size;
        return next_cells(scene, who, FEW_PACES).any(|cell| map.centre(cell).distance(place.position) <= reach);
    }
    // Of two who are about to enter the same room, it is enough to stop one.
    let other = scene.story.as_character(target).filter(|&it| !is_reversed || scene.story.is_player(it));
    let their_next_room = other.and_then(|it| room_about_to_be_entered(scene, it));
    place.room.is_some_and(|room| is_heading_for(scene, who, room))
        || (their_next_room.is_some() && their_next_room == room_about_to_be_entered(scene, who))
}

fn is_walking(scene: Scene<'_>, who: CharacterId) -> bool {
    scene.state.bodies[who].progress == Progress::Walking
}

/// Whether the director is sending or luring a character to the room that something is in, for a point that it seeks.
fn is_sent_to(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    let is_there = |goal: EntityId| goal != target && scene.is_at(goal, target);
    let mut given = scene.state.under_way.iter().flatten().filter(|it| scene.story.plot[it.point].aim != Aim::Avoid);
    given.any(|it| it.bindings[0] == Value::of(who) && scene.entity(it.bindings[1]).is_some_and(is_there))
}

fn is_heading_for(scene: Scene<'_>, who: CharacterId, room: RoomId) -> bool {
    // A follower is close behind, and is stopped while their leader is still short of the threshold.
    let leader = leader(scene, who).filter(|&leader| is_walking(scene, leader));
    let leaders = leader.into_iter().flat_map(|leader| next_cells(scene, leader, FEW_PACES));
    let mut cells = next_cells(scene, who, usize::MAX).chain(scene.state.bodies[who].route.goal()).chain(leaders);
    cells.any(|cell| scene.story.map.cells[cell].room == Some(room))
}

fn room_about_to_be_entered(scene: Scene<'_>, who: CharacterId) -> Option<RoomId> {
    let here = scene.place(who.entity()).room.filter(|_| is_walking(scene, who))?;
    next_cells(scene, who, FEW_PACES).filter_map(|cell| scene.story.map.cells[cell].room).find(|&room| room != here)
}

/// The cells that a walker is crossing, and so many more of their route.
fn next_cells(scene: Scene<'_>, who: CharacterId, paces: usize) -> impl Iterator<Item = CellId> {
    being_crossed(scene, who).chain(scene.state.bodies[who].route.ahead().map(|step| step.cell).take(paces))
}

/// The cells of a walker's route that lie between them and the one that they are making straight for.
fn being_crossed(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = CellId> {
    let route = &scene.state.bodies[who].route;
    let cut_out = route.steps().take(route.steps_behind()).map(|step| step.cell);
    let distance = |cell: CellId| scene.story.map.centre(cell).distance(scene.place(who.entity()).position);
    let nearest = cut_out.clone().min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    cut_out.skip_while(move |&cell| Some(cell) != nearest)
}
