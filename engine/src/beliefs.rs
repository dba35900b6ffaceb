//! What characters come to believe, and where they think things are.

use callboard_model::*;

use crate::{Audience, Locals, Scene, World};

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
        for who in self.story.characters.ids() {
            let here = self.state.places[who.entity()].room;
            if let Some(room) = here {
                self.locate(who, self.story.room_entity(room));
            }
            let nearby = self.scene().nearby(who.entity());
            for other in self.story.characters.ids().skip(who.index() + 1) {
                let (scene, there) = (self.scene(), self.state.places[other.entity()].room);
                let (mut sees, mut is_seen) = (false, false);
                if nearby.may_hold(there) {
                    (sees, is_seen) =
                        (scene.could_make_out(who, other.entity()), scene.could_make_out(other, who.entity()));
                }
                let is_open = (sees || is_seen) && scene.is_open_between(who.entity(), other.entity());
                self.note_person(who, here, other.entity(), sees && is_open);
                self.note_person(other, there, who.entity(), is_seen && is_open);
            }
        }
    }

    #[inline(always)]
    fn note_person(&mut self, who: CharacterId, here: Option<RoomId>, other: EntityId, in_sight: bool) {
        let sighting = &mut self.state.sightings[(who, other)];
        let was_in_sight = std::mem::replace(&mut sighting.in_sight, in_sight);
        if !in_sight {
            sighting.room = sighting.room.filter(|&room| Some(room) != here);
            return;
        }
        sighting.familiarity = sighting.familiarity.saturating_add(1);
        self.take_in(who, other);
        if !was_in_sight {
            self.happen(Trigger::Notices, who.entity(), Some(other));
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
