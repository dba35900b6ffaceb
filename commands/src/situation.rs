//! What the parser asks about the world, and what it hands back.

use callboard_model::{
    Act, BindingSlots, Bindings, EntityId, Language, SceneryId, Story, Value, VerbId, VerbRole, VerbScope, bind,
};
use serde::{Deserialize, Serialize};

use crate::refusal::{Correction, Refusal};

/// The world as one player has it. The parser asks only about what a command names.
pub trait Situation {
    fn story(&self) -> &Story;

    fn player(&self) -> EntityId;

    fn awareness(&self, entity: EntityId) -> Awareness;

    /// What the player sees carrying an entity.
    fn holder(&self, entity: EntityId) -> Option<EntityId>;

    /// The room where the player believes that an entity is.
    fn room_of(&self, entity: EntityId) -> Option<EntityId>;

    /// In metres, and infinite if either is offstage.
    fn distance(&self, from: EntityId, to: EntityId) -> f64;

    /// The rooms that lie in a compass direction from a room.
    fn exits(&self, room: EntityId, direction: &str) -> Vec<EntityId>;

    /// Why the story would refuse an intent now, if it would.
    fn objection(&self, intent: &Intent) -> Option<Refusal>;

    /// The value of its verb's `prefer`.
    fn preference(&self, intent: &Intent) -> f64;

    /// The line that examining some scenery gives.
    fn describe(&self, scenery: SceneryId) -> String;

    /// Scenery is there while its owner is at hand, and its line has something to say.
    fn has_scenery(&self, scenery: SceneryId) -> bool {
        let owner = self.story().language.scenery[scenery].owner;
        self.awareness(owner) == Awareness::AtHand && !self.describe(scenery).is_empty()
    }

    /// Whether a word is in the description of something that the player can see.
    fn is_described(&self, word: &str) -> bool;

    /// What can be done here, in words.
    fn help(&self) -> String;

    /// A refusal, in words. The parser has none of its own.
    fn word(&self, refusal: &Refusal) -> String;

    /// A reply's message, with the typos that were corrected on the way to it.
    fn word_corrections(&self, corrections: &[Correction], message: &str) -> String;
}

/// How present an entity is to a player, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awareness {
    Unknown,
    Remembered,
    /// Seen in another room.
    Glimpsed,
    /// Held, or seen in this room.
    AtHand,
}

impl Awareness {
    pub fn is_within(self, scope: VerbScope) -> bool {
        if scope == VerbScope::Sight { self.is_seen() } else { self > Self::Unknown }
    }

    pub fn is_seen(self) -> bool {
        self >= Self::Glimpsed
    }
}

/// A verb with its roles filled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub verb: VerbId,
    /// Who is to do it, and then each role. That is the player, unless they are telling someone else.
    pub bindings: Bindings,
}

impl Intent {
    pub fn new(verb: VerbId, performer: EntityId) -> Self {
        Self { verb, bindings: bind(&[Value::of(performer)]) }
    }

    pub fn performer(&self) -> EntityId {
        self.bindings.me().id()
    }

    /// The same, with an entity in one of its bindings.
    #[must_use]
    pub fn with(mut self, slot: usize, entity: EntityId) -> Self {
        self.bindings[slot] = Value::of(entity);
        self
    }

    /// The roles that are filled, in the verb's order.
    pub fn roles<'s>(&self, story: &'s Story) -> impl Iterator<Item = (&'s VerbRole, EntityId)> {
        let roles = story.language.verbs[self.verb].roles.iter().zip(self.bindings.parameters());
        roles.filter_map(|(role, value)| Some((role, value.id_within(story.entities.len())?)))
    }

    /// The same in the author's names, as `player` would give it.
    pub fn to_act(&self, story: &Story, player: EntityId) -> Act {
        let addressee = Some((Language::ADDRESSEE, self.performer())).filter(|&(_, performer)| performer != player);
        let roles = self.roles(story).map(|(role, entity)| (role.id.as_str(), entity)).chain(addressee);
        roles.fold(Act::new(&story.language.verbs[self.verb].id), |act, (role, entity)| {
            act.with(role, story.id_of(entity))
        })
    }
}
