//! Clearing a room that someone has to enter or cross, when to do so now would bring about a point to avoid.

use callboard_engine::Scene;
use callboard_model::{Aim, CharacterId, EntityId, Expr, PlotPoint, Query, RoomId};
use pathfinding::directed::bfs::bfs_reach;

use super::dangers;
use super::journeys::journey_of;
use super::need::Need;

/// The need to send away whoever makes a journey dangerous, if someone does. It takes the place of the journey's own.
pub fn needed_for(scene: Scene<'_>, need: &Need) -> Option<Need> {
    let point = &scene.story.plot[need.point];
    let (who, target) = need.mere_journey().filter(|_| point.aim != Aim::Avoid)?;
    let goal = scene.place(target).room?;
    let is_barred = dangers::bar_the_way(scene, who, target);
    let is_room_wanted = matches!(need.precondition(scene.story).test, Expr::Query(Query::At, _));
    let is_dangerous = |&room: &RoomId| dangers::rooms(scene, who).any(|it| it == room);
    if !(is_barred || (is_room_wanted && is_dangerous(&goal))) {
        return None;
    }
    let path = dangers::rooms_on_the_way(scene, who, goal)?;
    let to_clear = if is_barred { path.iter().copied().find(is_dangerous)? } else { goal };
    let in_the_way = whom_to_send_away(scene, point, who, scene.story.room_entity(to_clear))?;
    let is_safe = |&room: &RoomId| dangers::rooms(scene, in_the_way).all(|it| it != room);
    let mut refuges = bfs_reach(to_clear, |&room| dangers::rooms_next_to(scene, room).filter(is_safe));
    let refuge = scene.story.room_entity(refuges.find(|room| !path.contains(room))?);
    Some(Need { clears_for: Some((who, target)), ..need.sending(in_the_way, refuge) })
}

/// The character whose being in a room makes it a danger to whoever is `coming`, unless the `sought` point wants them there.
fn whom_to_send_away(scene: Scene<'_>, sought: &PlotPoint, coming: CharacterId, room: EntityId) -> Option<CharacterId> {
    let is_sprung_there = |feared: &&PlotPoint| {
        dangers::walks_that_complete(scene, feared).any(|it| it.who == coming && scene.is_at(it.target, room))
    };
    let feared = dangers::feared_points(scene).find(is_sprung_there)?;
    let has_journey = |point: &PlotPoint, test: &dyn Fn(CharacterId, EntityId) -> bool| {
        point.preconditions.iter().filter_map(|it| journey_of(scene, it)).any(|(walker, target)| test(walker, target))
    };
    scene.in_focus().filter(|&who| scene.is_at(who.entity(), room) && !scene.story.is_player(who)).find(|&who| {
        let is_named = |walker, target| walker == who || target == who.entity();
        let is_wanted_there = |walker, target| is_named(walker, target) && scene.is_at(target, room);
        has_journey(feared, &is_named) && !has_journey(sought, &is_wanted_there)
    })
}
