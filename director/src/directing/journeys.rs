//! Who has to get where for a precondition, and whether they can.

use callboard_engine::{Locals, Scene};
use callboard_model::{CharacterId, EntityId, Expr, PlayerCommand, Precondition, Property, Query, Seconds};

/// Who must get to what for a precondition to hold, if it is of a kind that says.
pub fn journey_of(scene: Scene<'_>, precondition: &Precondition) -> Option<(CharacterId, EntityId)> {
    let [who, target] = scene.arguments(precondition.journey.as_ref()?, &mut Locals::of(&[]));
    Some((scene.character(who)?, scene.entity(target)?))
}

/// Whether a precondition is about two being together, and so would hold whichever of them went to the other.
pub fn is_a_meeting(precondition: &Precondition) -> bool {
    matches!(precondition.test, Expr::Query(Query::At | Query::Near | Query::Sees | Query::Hears, _))
}

/// Whether a precondition is about two being in different rooms.
pub fn is_a_parting(precondition: &Precondition) -> bool {
    matches!(&precondition.test, Expr::Not(negated) if matches!(**negated, Expr::Query(Query::At, _)))
}

/// Whether someone could get to a place. One who cannot move may still be come to.
pub fn has_route(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    scene.is_at(who.entity(), target)
        || scene.cell_to_make_for(who, target).is_some_and(|cell| scene.route(who, cell, None).is_some())
}

/// Whether a character would go somewhere if the director told them to.
pub fn can_be_sent(scene: Scene<'_>, who: CharacterId) -> bool {
    !scene.is_hosted(who)
        && scene.number(who.entity(), Property::SPEED) > 0.0
        && !scene.running(who).any(|(option, _)| option.refuses_orders)
}

/// Whether a player could not set off for a place in another room, since they are carried or `go` would be refused.
pub fn is_forbidden(scene: Scene<'_>, who: CharacterId, target: EntityId) -> bool {
    let room = scene.place(target).room.filter(|_| !scene.is_at(who.entity(), target));
    let walk = room.and_then(|room| PlayerCommand::going(scene.story, who, scene.story.room_entity(room)));
    walk.is_some_and(|walk| scene.place(who.entity()).holder.is_some() || scene.refuses(&walk))
}

/// How long someone needs to be well inside the room of something that may be far from its entrances.
pub fn time_to_enter(scene: Scene<'_>, who: CharacterId, target: EntityId) -> Option<Seconds> {
    /// The walk within the room counts for at most this many metres.
    const WELL_INSIDE: f64 = 10.0;
    let (map, whole) = (&scene.story.map, scene.walk_time(who, target)?);
    let exits = scene.place(target).room.map_or(&[][..], |room| &map.areas[room].exits);
    let distant =
        exits.iter().filter(|exit| map.centre(exit.from).distance(scene.place(target).position) > WELL_INSIDE);
    let inside = WELL_INSIDE / scene.number(who.entity(), Property::SPEED);
    let times = distant.filter_map(|exit| scene.walk_time_to_cell(who, exit.from));
    Some(Seconds(times.fold(whole.0, |least, time| least.min(time.0 + inside))))
}
