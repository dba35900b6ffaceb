//! A story's values as the outside gives and takes them: numbers, truths and names.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{EntityId, Property, PropertyId, Story, Type, Value};

use crate::error::Error;

/// The value of a number, a truth, an entity's id or null, as a given type.
pub fn from_json(story: &Story, given: &serde_json::Value, of_type: Type) -> Result<Value, Error> {
    match (of_type, given) {
        (Type::Entity(_), serde_json::Value::Null) => Ok(Value::NOBODY),
        (Type::Entity(_), serde_json::Value::String(id)) => from_text(story, id, of_type),
        _ => from_text(story, &given.to_string(), of_type),
    }
}

/// The value of a name or a number, as a given type.
pub fn from_text(story: &Story, written: &str, of_type: Type) -> Result<Value, Error> {
    let (what, value) = match of_type {
        Type::Entity(kind) => {
            let entity = story
                .entity_called(written)
                .or_else(|| Some(story.players.first().filter(|_| written == "player")?.entity()));
            if entity.is_some_and(|entity| !story.is_a(entity, kind)) {
                return Err(Error::Invalid(format!("`{written}` is not of the kind `{}`", story.kinds[kind].id)));
            }
            ("character, room or thing", entity.map(Value::of).or((written == "nobody").then_some(Value::NOBODY)))
        }
        Type::Line => ("line", story.lines.find(|line| line.id == written).map(Value::of)),
        Type::Fact => ("fact", story.facts.find(|fact| fact.id == written).map(Value::of)),
        Type::Node => ("node", story.yarn.nodes.find(|node| node.id == written).map(Value::of)),
        Type::Conversation => ("conversation", story.conversations.find(|talk| talk.id == written).map(Value::of)),
        Type::Truth => {
            let truth = written.parse::<bool>().map(Value::from);
            return truth.map_err(|_| Error::Invalid(format!("expected true or false, but found {written}")));
        }
        _ => {
            let number = written.parse().ok().filter(|number: &f64| number.is_finite());
            return number.map(Value).ok_or_else(|| Error::Invalid(format!("expected a number, but found {written}")));
        }
    };
    value.ok_or_else(|| Error::unknown(what, written))
}

/// A value as JSON, with whole numbers written as such.
pub fn to_json(scene: Scene<'_>, value: Value, of_type: Type) -> serde_json::Value {
    match of_type {
        Type::Truth => value.is_true().into(),
        Type::Entity(_) => scene.entity(value).map(|entity| scene.story.id_of(entity)).into(),
        Type::Text => scene.text_of(value).into(),
        _ if value.0.fract() == 0.0 && value.0.abs() < 1e15 => (value.0 as i64).into(),
        _ => value.0.into(),
    }
}

/// A value as the name or number that [`from_text`] reads.
pub fn to_text(scene: Scene<'_>, value: Value, of_type: Type) -> String {
    let story = scene.story;
    let name = match of_type {
        Type::Entity(_) => scene.entity(value).map(|entity| story.id_of(entity)),
        Type::Line => story.lines.entries().find(|&(id, _)| Value::of(id) == value).map(|(_, it)| it.id.clone()),
        Type::Fact => story.facts.entries().find(|&(id, _)| Value::of(id) == value).map(|(_, it)| it.id.clone()),
        Type::Conversation => {
            story.conversations.entries().find(|&(id, _)| Value::of(id) == value).map(|(_, it)| it.id.clone())
        }
        Type::Node => story.yarn.nodes.entries().find(|&(id, _)| Value::of(id) == value).map(|(_, it)| it.id.clone()),
        _ => Some(to_json(scene, value, of_type).to_string()),
    };
    name.unwrap_or_else(|| "nobody".to_owned())
}

/// The value of each property that an entity's kind has.
pub fn properties(scene: Scene<'_>, entity: EntityId) -> BTreeMap<String, serde_json::Value> {
    let is_own = |(_, property): &(_, &Property)| scene.story.has_property(entity, property);
    let value = |(id, property): (PropertyId, &Property)| {
        (property.id.clone(), to_json(scene, scene.state.values[(entity, id)], property.of_type))
    };
    scene.story.properties.entries().filter(is_own).map(value).collect()
}
