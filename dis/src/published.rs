//! Telling the exercise of the story's own characters.

use std::collections::BTreeMap;
use std::time::Duration;

use callboard_engine::{Locals, Scene};
use callboard_model::{CharacterId, DisEntity, DisMapping, PropertyId, Story, Type, Value, Vector};

use crate::earth::MapFrame;
use crate::wire::{Appearance, EntityState, Sender};

/// The standard's: whatever has not changed is told again this often.
pub const HEARTBEAT: Duration = Duration::from_secs(5);
/// A character is told of sooner once it has moved this many metres, or turned about this many radians.
const THRESHOLD: f64 = 0.1;
/// The properties that give a character's side, each with the standard's number for it. Someone who has both is
/// hostile, as they are on the studio's map.
const FORCES: [(&str, u8); 2] = [("hostile", 2), ("friendly", 1)];
const NEUTRAL: u8 = 3;

#[derive(Debug, Default)]
pub struct PublishedCharacters {
    /// By entity number.
    told: BTreeMap<u16, Told>,
}

#[derive(Debug)]
struct Told {
    state: EntityState,
    facing: Vector,
    when: Duration,
}

impl PublishedCharacters {
    pub fn publish(&mut self, scene: Scene<'_>, mapping: &DisMapping, sender: &mut Sender, now: Duration) {
        for entity in &mapping.published {
            let (mut state, facing) = (state_of(scene, mapping, entity), scene.state.bodies[entity.who].facing);
            let is_due = match self.told.get(&entity.number) {
                None => !state.appearance.is_gone,
                // One that has left the stage is told of once, at the place where it was.
                Some(told) if state.appearance.is_gone => {
                    state.place = told.state.place;
                    !told.state.appearance.is_gone
                }
                Some(told) => {
                    now >= told.when + HEARTBEAT
                        || (told.state.appearance, told.state.force) != (state.appearance, state.force)
                        || told.state.place.distance(state.place).max(told.facing.distance(facing)) > THRESHOLD
                }
            };
            if is_due {
                sender.entity_state(mapping, entity, state, now);
                self.told.insert(entity.number, Told { state, facing, when: now });
            }
        }
    }

    /// Has everyone told of afresh.
    pub fn forget(&mut self) {
        self.told.clear();
    }
}

fn state_of(scene: Scene<'_>, mapping: &DisMapping, entity: &DisEntity) -> EntityState {
    let (frame, me) = (MapFrame::at(mapping.origin), entity.who.entity());
    let is = |name| property_of(scene.story, entity.who, name, Type::Truth).is_some_and(|id| scene.flag(me, id));
    let lost = full_health(scene.story, entity.who).map_or(0.0, |(id, full)| 1.0 - scene.number(me, id) / full);
    let posture = scene.number_or(1.0, entity.posture.as_ref(), &mut Locals::of(&[Value::of(me)]));
    let damage = if lost >= 1.0 { Appearance::DEAD } else { (lost * 2.0).ceil() as u32 };
    EntityState {
        force: FORCES.into_iter().find(|&(side, _)| is(side)).map_or(NEUTRAL, |(_, force)| force),
        place: frame.on_earth(scene.place(me).position),
        orientation: frame.orientation_of(scene.state.bodies[entity.who].facing),
        appearance: Appearance { damage, posture: posture as u32, is_frozen: false, is_gone: !scene.is_present(me) },
    }
}

/// A character's property `health`, if they have one, and the value that it started with.
pub fn full_health(story: &Story, who: CharacterId) -> Option<(PropertyId, f64)> {
    let property = property_of(story, who, "health", Type::Number)?;
    Some((property, story.starting_values[(who.entity(), property)].0)).filter(|&(_, full)| full > 0.0)
}

fn property_of(story: &Story, who: CharacterId, name: &str, of_type: Type) -> Option<PropertyId> {
    story.property_of(who.entity(), name).filter(|&id| story.properties[id].of_type == of_type)
}
