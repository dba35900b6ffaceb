//! Clearing a room for someone who is wanted there, when to enter it now would bring about a point to avoid.

use callboard_engine::Scene;
use callboard_model::{Aim, CharacterId, EntityId, Exit, Expr, PlotPoint, Precondition, Property, Query, Value};

use super::dangers;
use super::need::{Need, journey_of};

/// The need to send away whoever makes a journey dangerous, if someone does. It takes the place of the journey's own.
pub fn needed_for(scene: Scene<'_>, need: &Need) -> Option<Need> {
    let point = &scene.story.plot[need.point];
    let (who, target) =
        need.journey.filter(|_| point.aim != Aim::Avoid && !need.awaits_a_deed && need.step.is_none())?;
    let is_room_wanted = matches!(need.precondition(scene.story).test, Expr::Query(Query::At, _));
    let is_sprung_by_it = |feared: &&PlotPoint| {
        dangers::walks_that_complete(scene, feared).any(|it| it.who == who && scene.is_at(it.target, target))
    };
    let feared = dangers::feared_points(scene).filter(|_| is_room_wanted).find(is_sprung_by_it)?;
    let is_wanted_too = |other: CharacterId| point.preconditions.iter().any(|it| is_about(scene, it, other));
    let in_the_way = scene.in_focus().find(|&other| {
        scene.is_at(other.entity(), target)
            && !scene.story.is_player(other)
            && feared.preconditions.iter().any(|it| is_about(scene, it, other))
            && !is_wanted_too(other)
    })?;
    let elsewhere = room_to_send_to(scene, in_the_way, who)?;
    let mut clearing = Need { journey: Some((in_the_way, elsewhere)), clears_for: Some((who, target)), ..*need };
    clearing.arguments[..2].copy_from_slice(&[Value::of(in_the_way), Value::of(elsewhere)]);
    Some(clearing)
}

/// Whether a precondition is about where a character is.
fn is_about(scene: Scene<'_>, precondition: &Precondition, who: CharacterId) -> bool {
    journey_of(scene, precondition).is_some_and(|(walker, target)| walker == who || target == who.entity())
}

/// The next room that is safe for a character to go to, and is furthest from whoever is `coming`.
fn room_to_send_to(scene: Scene<'_>, who: CharacterId, coming: CharacterId) -> Option<EntityId> {
    let exits = &scene.story.map.areas[scene.place(who.entity()).room?].exits;
    let is_safe = |exit: &&Exit| {
        exit.door.is_none_or(|door| !scene.flag(door, Property::LOCKED))
            && dangers::rooms(scene, who).all(|room| room != exit.to)
    };
    let distance = |room: EntityId| scene.distance(coming.entity(), room).unwrap_or_default();
    let rooms = exits.iter().filter(is_safe).map(|exit| scene.story.room_entity(exit.to));
    rooms.max_by(|&one, &other| distance(one).total_cmp(&distance(other)))
}
