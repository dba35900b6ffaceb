//! What characters come to believe, and where they think things are.

use callboard_model::*;

use crate::{Audience, Locals, Scene, World};

/// Storage for a look at the people.
#[derive(Debug, Default)]
pub(crate) struct Roll {
    /// Each character's.
    rooms: Vec<Option<RoomId>>,
    /// For each character, whether it has seen each of them in this look.
    seen: Vec<bool>,
}

impl Scene<'_> {
    /// The line for the newest gossip that `teller` has and `listener` lacks.
    pub fn news(self, teller: CharacterId, listener: CharacterId) -> Option<LineId> {
        let untold = self.story.facts.entries().filter(|&(id, _)| self.state.beliefs[(listener, id)].is_none());
        untold
            .filter_map(|(id, fact)| Some((self.state.beliefs[(teller, id)]?.since, fact.gossip?)))
            .max_by_key(|&(since, _)| since)
            .map(|(_, line)| line)
    }
}

impl World<'_> {
    pub fn learn(&mut self, who: CharacterId, fact: FactId, source: Option<EntityId>) {
        let belief = &mut self.state.beliefs[(who, fact)];
        if belief.is_some() {
            return;
        }
        *belief = Some(Belief { source, since: self.state.now });
        self.wake(who);
        self.happen(Trigger::Learns(fact), who.entity(), source);
        self.emit(Audience::Only(who), |scene| EventKind::Learn {
            who: scene.story.id_of(who.entity()),
            fact: scene.story.facts[fact].id.clone(),
            text: scene.render(scene.story.facts[fact].text, &mut Locals::of(&[])),
            source: source.map(|source| scene.story.id_of(source)),
        });
    }

    /// Tells a character where something is, as if they had seen it.
    #[inline]
    pub fn locate(&mut self, who: CharacterId, target: EntityId) {
        let sighting = &mut self.state.sightings[(who, target)];
        sighting.when = Some(self.state.now);
        sighting.room = self.state.places[target].room;
    }

    /// Has a character catch sight of something, whatever its own senses say.
    pub fn glimpse(&mut self, who: CharacterId, target: EntityId) {
        self.take_in(who, target);
        self.wake(who);
        if self.story.as_character(target).is_some() {
            self.happen(Trigger::Notices, who.entity(), Some(target));
        }
    }

    /// Has everyone take in their room and the people. Called once a second, which is the unit of familiarity.
    pub fn look_at_people(&mut self) {
        let (count, mut roll) = (self.story.characters.len(), std::mem::take(&mut self.workspace.roll));
        roll.rooms.clear();
        roll.rooms.extend(self.state.places.iter().take(count).map(|place| place.room));
        roll.seen.resize(count * count, false);
        for who in self.story.characters.ids() {
            let nearby = self.scene().nearby(who.entity());
            for (index, _) in
                roll.rooms.iter().enumerate().skip(who.index() + 1).filter(|(_, room)| nearby.may_hold(**room))
            {
                let other = CharacterId::new(index);
                let [sees, is_seen] = self.scene().see_each_other(who, other);
                if sees {
                    self.note_person(who, other.entity());
                    roll.seen[who.index() * count + index] = true;
                }
                if is_seen {
                    self.note_person(other, who.entity());
                    roll.seen[index * count + who.index()] = true;
                }
            }
            self.note_room(who, &mut roll.seen[who.index() * count..][..count]);
        }
        self.workspace.roll = roll;
    }

    #[inline(always)]
    fn note_person(&mut self, who: CharacterId, other: EntityId) {
        let sighting = &mut self.state.sightings[(who, other)];
        let was_in_sight = std::mem::replace(&mut sighting.in_sight, true);
        sighting.familiarity = sighting.familiarity.saturating_add(1);
        self.take_in(who, other);
        if !was_in_sight {
            self.happen(Trigger::Notices, who.entity(), Some(other));
        }
    }

    /// Has a character note where it is, and that those whom it has not `seen` are not there. Leaves `seen` all false.
    #[inline(always)]
    fn note_room(&mut self, who: CharacterId, seen: &mut [bool]) {
        let here = self.state.places[who.entity()].room;
        if let Some(room) = here {
            self.locate(who, self.story.room_entity(room));
        }
        seen[who.index()] = true;
        for (sighting, is_seen) in self.state.sightings.row_mut(who).iter_mut().zip(seen) {
            if !std::mem::take(is_seen) && (sighting.in_sight || sighting.room == here) {
                (sighting.in_sight, sighting.room) = (false, sighting.room.filter(|&room| Some(room) != here));
            }
        }
    }

    /// Takes in the room's doors and things, which seldom change. A glimpse through a doorway is not enough.
    pub fn look_at_scenery(&mut self, who: CharacterId) {
        let here = self.state.places[who.entity()].room;
        let exits = here.map_or(&[][..], |room| &self.story.map.areas[room].exits);
        for thing in self.story.scenery() {
            if self.state.places[thing].room == here {
                self.look_at(who, thing);
            }
        }
        for door in exits.iter().filter_map(|exit| exit.door) {
            self.locate(who, door);
        }
    }

    #[inline]
    fn look_at(&mut self, who: CharacterId, target: EntityId) {
        let in_sight = self.scene().sees(who, target);
        self.state.sightings[(who, target)].in_sight = in_sight;
        if in_sight {
            self.take_in(who, target);
        }
    }

    #[inline]
    fn take_in(&mut self, who: CharacterId, target: EntityId) {
        self.locate(who, target);
        for &fact in &self.story.entities[target].shows {
            self.learn(who, fact, Some(target));
        }
    }
}
