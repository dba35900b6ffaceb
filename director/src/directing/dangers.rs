//! The rooms that someone must not be sent into, since that would bring about a point to avoid.

use callboard_engine::{Locals, Scene};
use callboard_model::{
    Aim, CharacterId, EntityId, Exit, Expr, Giver, PlotPoint, PointStatus, Property, Query, RoomId, UnderWay, Value,
};
use pathfinding::directed::bfs::bfs_reach;

use super::need::journey_of;

/// A walk that would bring a point about.
#[derive(Clone, Copy)]
pub struct Danger {
    /// The index of the point's only failing precondition.
    pub precondition: usize,
    pub who: CharacterId,
    pub target: EntityId,
    /// The precondition names the walker second, as `sees(player, wolf)` does the wolf.
    pub is_reversed: bool,
}

/// The walks that would complete a point. A meeting comes about whichever of the two goes to the other.
pub fn walks_that_complete(scene: Scene<'_>, point: &PlotPoint) -> impl Iterator<Item = Danger> + use<> {
    let forward = journey_that_completes(scene, point);
    let is_a_meeting = |danger: &Danger| {
        let test = &point.preconditions[danger.precondition].test;
        matches!(test, Expr::Query(Query::At | Query::Near | Query::Sees | Query::Hears, _))
    };
    let reversed = forward.filter(is_a_meeting).and_then(|danger| {
        let who = scene.story.as_character(danger.target)?;
        Some(Danger { who, target: danger.who.entity(), is_reversed: true, ..danger })
    });
    forward.into_iter().chain(reversed)
}

fn journey_that_completes(scene: Scene<'_>, point: &PlotPoint) -> Option<Danger> {
    if point.preconditions.iter().all(|precondition| precondition.journey.is_none()) {
        return None;
    }
    let mut failing =
        point.preconditions.iter().enumerate().filter(|(_, it)| !scene.holds(&it.test, &mut Locals::of(&[])));
    let (Some((index, precondition)), None) = (failing.next(), failing.next()) else { return None };
    journey_of(scene, precondition).map(|(who, target)| Danger { precondition: index, who, target, is_reversed: false })
}

/// The points to avoid that are open.
pub fn feared_points(scene: Scene<'_>) -> impl Iterator<Item = &PlotPoint> {
    let open = scene.state.in_play.iter().filter(move |&&id| scene.state.points[id].status == PointStatus::Open);
    open.map(move |&id| &scene.story.plot[id]).filter(|point| point.aim == Aim::Avoid)
}

/// The rooms that are a danger to a character, other than the one that they are in.
pub fn rooms(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = RoomId> {
    feared_points(scene)
        .flat_map(move |point| walks_that_complete(scene, point))
        .filter(move |danger| danger.who == who && !scene.is_at(who.entity(), danger.target))
        .filter_map(move |danger| scene.place(danger.target).room)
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

/// The directions that are keeping a character back from a point to avoid.
pub fn holding_back(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = Giver> {
    let holds_them = move |it: &UnderWay| {
        it.gave_orders
            && !it.is_over
            && scene.story.plot[it.point].aim == Aim::Avoid
            && it.bindings[0] == Value::of(who)
    };
    let slots = scene.state.under_way.iter().enumerate();
    slots.filter(move |(_, given)| given.as_ref().is_some_and(holds_them)).map(|(slot, _)| Giver::Direction(slot))
}

/// Whether there is a danger to a character at a place, or on every way to it.
pub fn lie_before(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    rooms(scene, who).any(|room| scene.place(target).room == Some(room)) || bar_the_way(scene, who, target)
}
