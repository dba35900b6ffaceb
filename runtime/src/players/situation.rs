//! What the reader of typed commands asks about a player's world.

use callboard_commands::{Awareness, Correction, Intent, Refusal, Situation};
use callboard_engine::Locals;
use callboard_model::{EntityId, NO_TEXT, Phrase, Scenery, SceneryId, Story, Value, without_accents};

use super::help;
use super::scope::PlayerScope;

impl Situation for PlayerScope<'_> {
    fn story(&self) -> &Story {
        self.scene.story
    }

    fn player(&self) -> EntityId {
        self.who.entity()
    }

    fn awareness(&self, entity: EntityId) -> Awareness {
        PlayerScope::awareness(*self, entity)
    }

    fn holder(&self, entity: EntityId) -> Option<EntityId> {
        self.scene.place(entity).holder.filter(|_| self.awareness(entity).is_seen())
    }

    fn room_of(&self, entity: EntityId) -> Option<EntityId> {
        let is_seen = self.awareness(entity).is_seen();
        let room =
            if is_seen { self.scene.place(entity).room } else { self.scene.state.sightings[(self.who, entity)].room };
        room.map(|room| self.scene.story.room_entity(room))
    }

    fn distance(&self, from: EntityId, to: EntityId) -> f64 {
        self.scene.distance(from, to).unwrap_or(f64::INFINITY)
    }

    fn exits(&self, room: EntityId, direction: &str) -> Vec<EntityId> {
        let story = self.scene.story;
        let exits = story.as_room(room).map(|room| self.scene.exits_from(room)).unwrap_or_default();
        exits
            .iter()
            .filter(|exit| exit.direction == direction)
            .filter_map(|exit| story.entity_called(&exit.room))
            .collect()
    }

    fn objection(&self, intent: &Intent) -> Option<Refusal> {
        self.refusal(intent)
    }

    fn preference(&self, intent: &Intent) -> f64 {
        let prefer = self.scene.story.language.verbs[intent.verb].prefer.as_ref();
        prefer.map_or(0.0, |prefer| self.scene.evaluate(prefer, &mut Locals::of(&intent.bindings)).finite().0)
    }

    fn describe(&self, scenery: SceneryId) -> String {
        let Scenery { owner, description } = self.scene.story.language.scenery[scenery];
        self.scene.render(description, &mut Locals::of(&[Value::of(owner)]))
    }

    fn is_described(&self, word: &str) -> bool {
        let seen = self.scene.story.entities.ids().filter(|&entity| self.scene.sees(self.who, entity));
        let described = seen.filter(|&entity| self.scene.story.entities[entity].description != NO_TEXT);
        let mut written = described.flat_map(|entity| self.story().language.split(&self.scene.description(entity)));
        written.any(|written| without_accents(&written.spelling) == without_accents(word))
    }

    fn help(&self) -> String {
        let line =
            |entry: &help::HelpEntry| self.story().word(Phrase::HelpEntry { usage: &entry.usage, help: &entry.text });
        help::entries(*self).iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn word(&self, refusal: &Refusal) -> String {
        PlayerScope::word(*self, refusal)
    }

    fn word_corrections(&self, corrections: &[Correction], message: &str) -> String {
        callboard_narration::with_corrections(self.scene.story, corrections, message)
    }
}
