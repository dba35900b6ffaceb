//! Restoring what entities are like, what characters know, and the story's own values.

use std::collections::BTreeSet;

use callboard_model::{
    Belief, CharacterId, EntityId, Id, LastAction, Phrase, Presence, RoomId, Sighting, SightingMatrix, Type,
};

use super::{Adapter, Details};
use crate::save::named::{NamedEntity, NamedPresence, NamedValue};

impl Adapter<'_, '_, '_> {
    pub fn entities(&mut self, details: &Details) {
        let (story, names) = (self.story, self.names);
        let saved: Vec<_> =
            self.named.entities.iter().filter_map(|(name, saved)| Some((names.entity(name)?, saved))).collect();
        let old: BTreeSet<_> = saved.iter().map(|&(id, _)| id).collect();
        let new = story.entities.entries().filter(|(id, _)| !old.contains(id));
        let each = new.map(|(_, new)| Phrase::LoadNewEntity { id: &new.id });
        names.note_new(each.collect(), |count| Phrase::LoadNewEntities { count });
        saved.iter().for_each(|&(id, saved)| self.properties(id, saved));
        self.places(&saved);
        // Being put in place has characters look about them, so what they really knew is restored last.
        for (who, saved) in saved.iter().filter_map(|&(id, saved)| Some((story.as_character(id)?, saved))) {
            self.knowledge(who, saved);
        }
        if let Details::Sightings(sightings) = details {
            self.sightings(sightings);
        }
        for group in &self.named.groups {
            let members: Vec<_> = group.iter().filter_map(|name| names.character(name)).collect();
            members.iter().for_each(|&member| self.world.state.groups.join(member, members[0]));
        }
    }

    fn properties(&mut self, id: EntityId, saved: &NamedEntity) {
        let properties = &self.story.properties;
        for (name, value) in &saved.values {
            if let Some(property) =
                self.names.kept(Phrase::LoadPropertyGone { id: name }, properties.find(|property| property.id == *name))
                && let Some(value) = self.names.stored_value(name, value, properties[property].of_type)
            {
                self.world.set_property(id, property, value);
            }
        }
    }

    fn knowledge(&mut self, who: CharacterId, saved: &NamedEntity) {
        let (story, names, state) = (self.story, self.names, &mut *self.world.state);
        state.beliefs.row_mut(who).fill(None);
        state.sightings.forget(who);
        state.bodies[who].has_stayed = false;
        for (name, (source, since)) in &saved.beliefs {
            if let Some(fact) = names.fact(name) {
                state.beliefs[(who, fact)] = Some(Belief { source: names.any_entity(source.as_ref()), since: *since });
            }
        }
        for (name, (target, when)) in &saved.deeds {
            if let Some(action) =
                names.kept(Phrase::LoadActionGone { id: name }, story.actions.find(|action| action.id == *name))
            {
                state.last_actions[(who, action)] =
                    Some(LastAction { target: names.any_entity(target.as_ref()), when: *when });
            }
        }
        for (name, &NamedPresence { dwelt, is_inside, has_entered }) in &saved.zones {
            if let Some(zone) = names.entity(name).and_then(|entity| story.zones.find(|zone| zone.entity == entity)) {
                state.presences[(zone, who)] = Presence { estimate: None, dwelt, is_inside, has_entered };
            }
        }
        for (name, sighting) in &saved.sightings {
            let room = names.any_entity(sighting.room.as_ref()).and_then(|room| story.as_room(room));
            if let Some(seen) = names.entity(name) {
                let in_sight = self.world.scene().sees(who, seen);
                self.world.state.sightings[(who, seen)] = Sighting {
                    when: Some(sighting.when),
                    room,
                    familiarity: sighting.familiarity,
                    in_sight,
                    is_described: false,
                };
            }
        }
    }

    fn sightings(&mut self, saved: &SightingMatrix) {
        let story = self.story;
        let entities: Vec<_> = self.named.order.iter().map(|name| self.names.entity(name)).collect();
        let (cast, after_the_cast) = entities.split_at(self.named.cast_size);
        let room = |room: RoomId| story.as_room((*after_the_cast.get(room.index())?)?);
        for (row, entity) in cast.iter().enumerate() {
            let Some(who) = entity.and_then(|entity| story.as_character(entity)) else { continue };
            for (sighting, seen) in saved.row(CharacterId::new(row)).iter().zip(&entities) {
                if let Some(seen) = *seen {
                    self.world.state.sightings[(who, seen)] =
                        Sighting { room: sighting.room.and_then(room), ..*sighting };
                }
            }
        }
    }

    pub fn story_values(&mut self) {
        let (story, names, named) = (self.story, self.names, self.named);
        for (name, value) in &named.variables {
            let id = story.variables.find(|variable| variable.id == *name);
            // The compiler's own variables go with the lines of Yarn that they count, which is not worth a note.
            let Some(id) =
                (if name.contains('#') { id } else { names.kept(Phrase::LoadVariableGone { id: name }, id) })
            else {
                continue;
            };
            if let (NamedValue::Name(Some(words)), Type::Text) = (value, story.variables[id].of_type) {
                self.world.set_text(id, words);
            } else if let Some(value) = names.stored_value(name, value, story.variables[id].of_type) {
                self.world.state.variables[id] = value;
            }
        }
        let state = &mut *self.world.state;
        for (id, &last) in named.signals.iter().filter_map(|(name, last)| Some((names.signal(name)?, last))) {
            state.signals[id].last = Some(last);
        }
        named.raised.iter().filter_map(|name| names.signal(name)).for_each(|id| state.signals[id].pending = true);
        for (id, line) in story.lines.entries() {
            state.said[id] = named.lines.get(&line.id).copied().unwrap_or_default();
        }
    }
}
