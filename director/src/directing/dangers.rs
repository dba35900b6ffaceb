//! The rooms that someone must not be sent into, since that would bring about a point to avoid.

use callboard_engine::{Locals, Scene};
use callboard_model::{Aim, CharacterId, EntityId, Exit, PlotPoint, PointStatus, Property, RoomId};
use pathfinding::directed::bfs::bfs_reach;

use super::need::journey_of;

/// The index of a point's only failing precondition, if that is for someone to get somewhere, with who and where.
pub fn journey_that_completes(scene: Scene<'_>, point: &PlotPoint) -> Option<(usize, CharacterId, EntityId)> {
    if point.preconditions.iter().all(|precondition| precondition.journey.is_none()) {
        return None;
    }
    let mut failing =
        point.preconditions.iter().enumerate().filter(|(_, it)| !scene.holds(&it.test, &mut Locals::of(&[])));
    let (Some((index, precondition)), None) = (failing.next(), failing.next()) else { return None };
    journey_of(scene, precondition).map(|(who, target)| (index, who, target))
}

/// The rooms that are a danger to a character, other than the one that they are in.
pub fn rooms(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = RoomId> {
    let feared = scene.state.in_play.iter().filter(move |&&id| {
        scene.story.plot[id].aim == Aim::Avoid && scene.state.points[id].status == PointStatus::Open
    });
    let journeys = feared.filter_map(move |&id| journey_that_completes(scene, &scene.story.plot[id]));
    journeys
        .filter(move |&(_, traveller, target)| traveller == who && !scene.is_at(who.entity(), target))
        .filter_map(move |(.., target)| scene.place(target).room)
}

/// Whether a character could get to a place only through a room that is a danger to them.
pub fn bar_the_way(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    let Some((start, goal)) = scene.place(who.entity()).room.zip(scene.place(target).room) else { return false };
    let on_the_way: Vec<_> = rooms(scene, who).filter(|&room| room != goal).collect();
    let is_safe = |exit: &&Exit| {
        !on_the_way.contains(&exit.to) && exit.door.is_none_or(|door| !scene.flag(door, Property::LOCKED))
    };
    let next = |&room: &RoomId| scene.story.map.areas[room].exits.iter().filter(is_safe).map(|exit| exit.to);
    !on_the_way.is_empty()
        && !scene.flag(who.entity(), Property::INTANGIBLE)
        && bfs_reach(start, next).all(|it| it != goal)
}
