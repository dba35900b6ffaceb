//! Choosing the character whom a direction for a step of a way may call on.

use callboard_engine::Scene;
use callboard_model::{CharacterId, EntityId, Expr, Property, Value};

use super::need::Need;

/// The nearest character who is free to lend a hand. One whom a point to avoid is about is no friend.
pub fn nearest(scene: Scene<'_>, need: &Need, who: CharacterId, object: EntityId) -> Option<CharacterId> {
    let (story, is_fetch) = (scene.story, need.step.is_some_and(|step| step.is_fetch));
    let is_feared = |other: CharacterId| {
        let feared = story.points_to_avoid.iter().flat_map(|&id| &story.plot[id].preconditions);
        let mut named = feared.flat_map(|it| it.entity_arguments.iter().map(|&index| &it.arguments[index]));
        named.any(|argument| matches!(argument, Expr::Constant(value) if *value == Value::of(other)))
    };
    let is_free = |&other: &CharacterId| {
        let (character, body) = (&story.characters[other], &scene.state.bodies[other]);
        character.mind.is_some()
            && !character.is_hosted
            && other.entity() != object
            && !scene.state.minds[other].is_busy()
            && body.speech.is_none()
            && scene.flag(other.entity(), Property::VISIBLE)
    };
    let is_the_receiver = |other| is_fetch && is_meant_for(scene, need, object, other);
    let free = scene.in_focus().filter(is_free).filter(|&other| !is_feared(other) && !is_the_receiver(other));
    let distances = free.filter_map(|other| Some((scene.distance(who.entity(), other.entity())?, other)));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}

/// Whether a player is to take a thing to a character, who would do that for them by picking it up.
fn is_meant_for(scene: Scene<'_>, need: &Need, thing: EntityId, who: CharacterId) -> bool {
    let anyone_will_do = need.precondition(scene.story).roles_needed > 0;
    let is_for_them = |&to: &EntityId| to == who.entity() || (anyone_will_do && scene.story.as_character(to).is_some());
    let steps = scene.state.way_to(need.point).into_iter().flat_map(|way| way.steps());
    let mut commands = steps.filter_map(|step| step.deed.command());
    commands.any(|it| it.roles.contains(&Some(thing)) && it.roles.iter().flatten().any(is_for_them))
}
