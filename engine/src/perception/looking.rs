//! Characters looking about them.

use callboard_model::{CharacterId, EntityId, Trigger};

use crate::World;

impl World<'_> {
    /// Has everyone take in their room and the people. Called once a second, which is the unit of familiarity.
    pub fn look_at_people(&mut self) {
        let mut table = std::mem::take(&mut self.workspace.sight_table);
        table.update(self.scene());
        for who in self.scene().in_focus() {
            if let Some(room) = self.state.places[who.entity()].room {
                self.locate(who, self.story.room_entity(room));
            }
            let seen = table.seen_by(who);
            match table.possibly_gone(self.scene(), who) {
                Some(lists) => self.note_absences(who, seen, lists.into_iter().flatten().copied()),
                None => self.note_absences(who, seen, self.story.characters.ids()),
            }
            seen.iter().for_each(|other| self.note_person(who, other.entity()));
        }
        if self.scene().is_crowded() {
            self.state.bodies.iter_mut().for_each(|body| body.has_stayed = true);
        }
        self.workspace.sight_table = table;
    }

    /// Has a character note that those of some `others` whom it has not `seen` are out of its sight, and not in its room.
    #[inline]
    fn note_absences(&mut self, who: CharacterId, seen: &[CharacterId], others: impl Iterator<Item = CharacterId>) {
        let here = self.state.places[who.entity()].room;
        let sightings = &mut self.state.sightings;
        others.for_each(|other| {
            let sighting = &sightings[(who, other.entity())];
            if (sighting.in_sight || sighting.room == here) && other != who && seen.binary_search(&other).is_err() {
                let sighting = &mut sightings[(who, other.entity())];
                sighting.in_sight = false;
                sighting.room = sighting.room.filter(|&room| Some(room) != here);
            }
        });
    }

    #[inline]
    fn note_person(&mut self, who: CharacterId, other: EntityId) {
        let sighting = &mut self.state.sightings[(who, other)];
        let was_in_sight = std::mem::replace(&mut sighting.in_sight, true);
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
}
