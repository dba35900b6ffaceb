//! Describing a room to a player who comes into it, however they come.
//!
//! A room that is new to them is described when they stop there, or before anything that they are told there if that is
//! sooner. One that they know is left to the verb that brought them, unless someone speaks before that verb can `look`.

use callboard_model::{Arrival, CharacterId, EntityId, EventKind, Language, Progress};

use crate::{Audience, Detail, World};

impl World<'_> {
    /// A host that moves a player shows them the room itself, and a story with no `look` has no use for descriptions.
    pub(crate) fn note_arrival(&mut self, who: CharacterId) {
        let story = self.story;
        if self.detail == Detail::Live
            && story.is_player(who)
            && !story.characters[who].is_hosted
            && story.language.verb_called(Language::LOOK).is_some()
        {
            self.state.bodies[who].arrival = Arrival::Untold;
        }
    }

    /// A script that moves a player and then narrates has chosen its own order.
    pub(crate) fn note_placing(&mut self, entity: EntityId) {
        if let Some(who) =
            self.story.as_character(entity).filter(|&who| self.state.bodies[who].arrival == Arrival::Untold)
        {
            self.state.bodies[who].arrival = Arrival::PutThere(self.state.now);
        }
    }

    /// The effect `look`.
    pub(crate) fn look(&mut self, who: CharacterId) {
        if std::mem::take(&mut self.state.bodies[who].arrival) != Arrival::ToldEarly {
            self.describe_room(who);
        }
    }

    /// Call this before an event is recorded for these witnesses.
    pub(crate) fn tell_arrivals_before(&mut self, event: &EventKind, witnesses: &[String]) {
        let story = self.story;
        for &who in &story.players {
            let arrival @ (Arrival::Untold | Arrival::PutThere(_)) = self.state.bodies[who].arrival else { continue };
            let is_due = match event {
                EventKind::Say { .. } => self.is_in_a_new_room(who) || self.is_in_the_room_walked_to(who),
                EventKind::Narration { .. } | EventKind::Action { .. } | EventKind::Learn { .. } => {
                    arrival != Arrival::PutThere(self.state.now) && self.is_in_a_new_room(who)
                }
                _ => false,
            };
            if is_due && witnesses.contains(&story.entities[who.entity()].id) {
                self.state.bodies[who].arrival = Arrival::ToldEarly;
                self.describe_room(who);
            }
        }
    }

    /// Call this at the end of a step, to describe the new rooms that players have stopped in.
    #[inline]
    pub fn tell_arrivals(&mut self) {
        for &who in &self.story.players {
            let arrival = self.state.bodies[who].arrival;
            if arrival != Arrival::Settled && self.state.bodies[self.walker(who)].progress != Progress::Walking {
                self.state.bodies[who].arrival = Arrival::Settled;
                if self.is_in_a_new_room(who) {
                    self.describe_room(who);
                }
            }
        }
    }

    fn describe_room(&mut self, who: CharacterId) {
        if let Some(room) = self.room_of(who).filter(|_| self.detail == Detail::Live) {
            self.state.sightings[(who, room)].is_described = true;
        }
        self.narrate(Audience::Only(who), None, |scene| scene.surroundings(who));
    }

    fn room_of(&self, who: CharacterId) -> Option<EntityId> {
        Some(self.story.room_entity(self.state.places[who.entity()].room?))
    }

    fn is_in_a_new_room(&self, who: CharacterId) -> bool {
        self.room_of(who).is_some_and(|room| !self.state.sightings[(who, room)].is_described)
    }

    fn is_in_the_room_walked_to(&self, who: CharacterId) -> bool {
        let goal = self.state.bodies[who].route.goal();
        goal.is_some_and(|goal| self.story.map.cells[goal].room == self.state.places[who.entity()].room)
    }

    /// Whose legs a player moves by: their own, or those of whoever carries them.
    fn walker(&self, who: CharacterId) -> CharacterId {
        self.scene().holders(who.entity()).filter_map(|holder| self.story.as_character(holder)).last().unwrap_or(who)
    }
}
