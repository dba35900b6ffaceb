//! Rooms, doors, things and zones, as they are now.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{Entity, EntityId, Place, Property, RoomId, Vector, ZoneId};
use schemars::JsonSchema;
use serde::Serialize;

use super::layer_of;
use crate::values::properties;

/// A room.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoomOverview {
    /// Its id.
    pub id: String,
    /// As it reads in a sentence.
    pub name: String,
    /// The number, truth or entity id of each of its properties, such as `light`.
    pub properties: BTreeMap<String, serde_json::Value>,
}

/// A door.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoorOverview {
    /// Its id.
    pub id: String,
    /// Whether it stands open.
    pub open: bool,
    /// Whether it is locked.
    pub locked: bool,
}

/// A thing that is in the world.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThingOverview {
    /// Its id.
    pub id: String,
    /// The room that it is in.
    pub room: Option<String>,
    /// In metres.
    pub x: f64,
    /// In metres.
    pub y: f64,
    /// In metres, upward.
    pub z: f64,
    /// The layer of the map that it is on.
    pub layer: usize,
    /// What carries it.
    pub holder: Option<String>,
    /// Whether it can be seen.
    pub visible: bool,
}

/// A trigger zone.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ZoneOverview {
    /// Its id.
    pub id: String,
    /// The characters that it counts as inside it.
    pub inside: Vec<String>,
}

impl RoomOverview {
    pub(super) fn of(scene: Scene<'_>, room: RoomId) -> Self {
        let entity = scene.story.room_entity(room);
        let Entity { id, name, .. } = &scene.story.entities[entity];
        Self { id: id.clone(), name: name.clone(), properties: properties(scene, entity) }
    }
}

impl DoorOverview {
    pub(super) fn of(scene: Scene<'_>, door: EntityId) -> Self {
        let [open, locked] = [Property::OPEN, Property::LOCKED].map(|property| scene.flag(door, property));
        Self { id: scene.story.id_of(door), open, locked }
    }
}

impl ThingOverview {
    pub(super) fn of(scene: Scene<'_>, thing: EntityId) -> Option<Self> {
        let (story, Place { cell, position: Vector { x, y, z }, room, holder, .. }) =
            (scene.story, *scene.place(thing));
        Some(Self {
            layer: layer_of(&story.map, cell?),
            id: story.id_of(thing),
            room: room.map(|room| story.room_id(room)),
            x,
            y,
            z,
            holder: holder.map(|holder| story.id_of(holder)),
            visible: scene.flag(thing, Property::VISIBLE),
        })
    }
}

impl ZoneOverview {
    pub(super) fn of(Scene { story, state, .. }: Scene<'_>, zone: ZoneId) -> Self {
        let inside = story.characters.ids().filter(|&who| state.presences[(zone, who)].is_inside);
        Self {
            id: story.id_of(story.zones[zone].entity),
            inside: inside.map(|who| story.id_of(who.entity())).collect(),
        }
    }
}
