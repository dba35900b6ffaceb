//! The rooms that someone must not be sent into, since that would bring about a point to avoid.

use callboard_engine::{Locals, Scene};
use callboard_model::{
    Aim, CharacterId, EntityId, Exit, Expr, Giver, PlotPoint, PointStatus, Precondition, Property, Query, RoomId,
    UnderWay, Value,
};
use pathfinding::directed::bfs::{bfs, bfs_reach};

use super::journeys::{is_a_meeting, journey_of};

/// A walk that would bring a point about.
#[derive(Clone, Copy)]
pub struct Danger {
    /// The index of the point's only failing precondition.
    pub precondition: usize,
    pub who: CharacterId,
    pub target: EntityId,
    /// The precondition names the walker second, as `sees(player, wolf)` does the wolf.
    pub is_reversed: bool,
    /// It is only coming near that is feared, so the two could be in one room.
    pub leaves_room_to_share: bool,
}

/// The walks that would complete a point. A meeting comes about whichever of the two goes to the other.
pub fn walks_that_complete(scene: Scene<'_>, point: &PlotPoint) -> impl Iterator<Item = Danger> + use<> {
    let forward = journey_that_completes(scene, point);
    let reversed =
        forward.filter(|danger| is_a_meeting(&point.preconditions[danger.precondition])).and_then(|danger| {
            let who = scene.story.as_character(danger.target)?;
            Some(Danger { who, target: danger.who.entity(), is_reversed: true, ..danger })
        });
    let is_unguarded = |danger: &Danger| !point.preconditions.iter().any(|it| finds_a_chaperone(scene, it, danger));
    forward.filter(is_unguarded).into_iter().chain(reversed.filter(is_unguarded))
}

/// Whether a precondition has a walker apart from someone who is in the very room that they are walking to.
fn finds_a_chaperone(scene: Scene<'_>, precondition: &Precondition, danger: &Danger) -> bool {
    let Expr::Not(negated) = &precondition.test else { return false };
    let Expr::Query(Query::At, pair) = &**negated else { return false };
    let [one, other] = scene.arguments(pair, &mut Locals::of(&[]));
    [(one, other), (other, one)].into_iter().any(|(walker, chaperone)| {
        walker == Value::of(danger.who) && scene.entity(chaperone).is_some_and(|it| scene.is_at(it, danger.target))
    })
}

fn journey_that_completes(scene: Scene<'_>, point: &PlotPoint) -> Option<Danger> {
    if point.preconditions.iter().all(|precondition| precondition.journey.is_none()) {
        return None;
    }
    let mut failing =
        point.preconditions.iter().enumerate().filter(|(_, it)| !scene.holds(&it.test, &mut Locals::of(&[])));
    let (Some((index, precondition)), None) = (failing.next(), failing.next()) else { return None };
    let (who, target) = journey_of(scene, precondition)?;
    let leaves_room_to_share = matches!(precondition.test, Expr::Query(Query::Near, _));
    Some(Danger { precondition: index, who, target, is_reversed: false, leaves_room_to_share })
}

/// The points to avoid that are open.
pub fn feared_points(scene: Scene<'_>) -> impl Iterator<Item = &PlotPoint> {
    let open =
        scene.story.points_to_avoid.iter().filter(move |&&id| scene.state.points[id].status == PointStatus::Open);
    open.map(move |&id| &scene.story.plot[id])
}

/// The walks that are a danger to a character, other than within the room that they are in.
fn walks_of(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = Danger> {
    feared_points(scene)
        .flat_map(move |point| walks_that_complete(scene, point))
        .filter(move |danger| danger.who == who && !scene.is_at(who.entity(), danger.target))
}

/// The rooms that those walks are to.
pub fn rooms(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = RoomId> {
    walks_of(scene, who).filter_map(move |danger| scene.place(danger.target).room)
}

/// Whether a character could get to a place only through a room that is a danger to them.
pub fn bar_the_way(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    let Some((start, goal)) = scene.place(who.entity()).room.zip(scene.place(target).room) else { return false };
    let on_the_way: Vec<_> = rooms(scene, who).filter(|&room| room != goal).collect();
    let next = |&room: &RoomId| rooms_next_to(scene, room).filter(|it| !on_the_way.contains(it));
    !on_the_way.is_empty()
        && !scene.flag(who.entity(), Property::INTANGIBLE)
        && bfs_reach(start, next).all(|it| it != goal)
}

/// The rooms that a room opens on, other than by a locked door.
pub fn rooms_next_to(scene: Scene<'_>, room: RoomId) -> impl Iterator<Item = RoomId> {
    let is_usable = move |exit: &&Exit| exit.door.is_none_or(|door| !scene.flag(door, Property::LOCKED));
    scene.story.map.areas[room].exits.iter().filter(is_usable).map(|exit| exit.to)
}

/// The fewest rooms that take a character to a room, with their own and that one, whatever dangers are in them.
pub fn rooms_on_the_way(scene: Scene<'_>, who: CharacterId, goal: RoomId) -> Option<Vec<RoomId>> {
    bfs(&scene.place(who.entity()).room?, |&room| rooms_next_to(scene, room), |&room| room == goal)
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
    let is_there = |danger: Danger| {
        danger.target == target || (!danger.leaves_room_to_share && scene.is_at(danger.target, target))
    };
    walks_of(scene, who).any(is_there) || bar_the_way(scene, who, target)
}

/// The point to avoid that a character could not help bringing about if they went to a place now.
pub fn sprung_by_going(scene: Scene<'_>, who: CharacterId, target: EntityId) -> Option<&PlotPoint> {
    let goal = scene.place(target).room.filter(|_| lie_before(scene, who, target))?;
    let rooms = if bar_the_way(scene, who, target) { rooms_on_the_way(scene, who, goal)? } else { vec![goal] };
    let is_on_the_way =
        |danger: Danger| danger.who == who && scene.place(danger.target).room.is_some_and(|room| rooms.contains(&room));
    feared_points(scene).find(|point| walks_that_complete(scene, point).any(is_on_the_way))
}
