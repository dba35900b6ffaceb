//! What the operator's station needs that neither `describe` nor `state` gives.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{Change, CharacterId, EntityId, Expr, PropertyId, SignalId, Story, Type};
use serde::Serialize;

/// How one person is drawn on the map. Each part is missing if the story has no property for it.
#[derive(Debug, Serialize)]
pub struct SideAndHealth {
    /// `friendly`, `hostile` or `civilian`.
    side: Option<&'static str>,
    /// From 0 to 1, as a share of what they started with.
    health: Option<f64>,
}

/// The side and health of each character that has either.
pub fn roster(scene: Scene<'_>) -> BTreeMap<String, SideAndHealth> {
    let story = scene.story;
    let named = |name: &str, of_type: Type| story.properties.find(|it| it.id == name && it.of_type == of_type);
    let sides = ["hostile", "friendly"].map(|side| (side, named(side, Type::Truth)));
    let health = named("health", Type::Number);
    let standing = |who: EntityId| {
        let is_theirs = |&property: &PropertyId| story.has_property(who, &story.properties[property]);
        let taken = sides.iter().find(|(_, side)| side.filter(is_theirs).is_some_and(|side| scene.flag(who, side)));
        let neither = sides.iter().any(|(_, side)| side.is_some()).then_some("civilian");
        let share = |health| {
            let full = story.starting_values[(who, health)].0;
            (scene.number(who, health) / if full > 0.0 { full } else { 1.0 }).clamp(0.0, 1.0)
        };
        SideAndHealth { side: taken.map(|&(side, _)| side).or(neither), health: health.filter(is_theirs).map(share) }
    };
    let everyone = story.characters.ids().map(CharacterId::entity).map(|who| (story.id_of(who), standing(who)));
    everyone.filter(|(_, standing)| standing.side.is_some() || standing.health.is_some()).collect()
}

/// The signals that a control with `confirm` raises. Raising one by hand can no more be undone than pressing that.
pub fn signals_to_confirm(story: &Story) -> Vec<&str> {
    let effects = story.controls.iter().filter(|control| control.confirm).flat_map(|control| control.effects.effects());
    let raised = effects.filter_map(|effect| match (effect.change, &effect.arguments[..]) {
        (Change::Raise, [Expr::Constant(signal)]) => Some(story.signals[signal.id::<SignalId>()].as_str()),
        _ => None,
    });
    raised.collect()
}
