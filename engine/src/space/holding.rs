//! What holds what, and what is shut away in a container.

use callboard_model::{CharacterId, EntityId, Property};

use crate::Scene;

impl<'a> Scene<'a> {
    /// What holds an entity, then what holds that, and so on.
    pub fn holders(self, entity: EntityId) -> impl Iterator<Item = EntityId> + use<'a> {
        std::iter::successors(self.place(entity).holder, move |&holder| self.place(holder).holder)
    }

    /// The character who has something, in their hands or inside anything that is.
    pub fn carrier(self, entity: EntityId) -> Option<CharacterId> {
        self.holders(entity).find_map(|holder| self.story.as_character(holder))
    }

    pub fn is_container(self, entity: EntityId) -> bool {
        self.story.containment.is_some_and(|it| self.story.is_a(entity, it.container))
    }

    /// The shut containers that an entity is inside, from the innermost.
    pub fn shut_around(self, entity: EntityId) -> impl Iterator<Item = EntityId> + use<'a> {
        self.holders(entity).filter(move |&holder| self.is_container(holder) && !self.flag(holder, Property::OPEN))
    }

    /// Those of them that keep a thing from being seen. Nothing hides a character.
    pub fn hiding(self, entity: EntityId) -> impl Iterator<Item = EntityId> + use<'a> {
        let containment = self.story.containment.filter(|_| self.story.as_character(entity).is_none());
        self.shut_around(entity).filter(move |&holder| containment.is_some_and(|it| self.flag(holder, it.opaque)))
    }
}
