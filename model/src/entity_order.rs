//! How entities are numbered.

use crate::{CharacterId, EntityId, Id, RoomId};

/// Entities are numbered characters first, then rooms, then doors and things, and zones last. Only this type, and
/// [`CharacterId::entity`], turn one sort of id into another.
#[derive(Clone, Copy, Debug)]
pub struct EntityOrder {
    characters: usize,
    rooms: usize,
}

impl EntityOrder {
    /// The order in a story with so many characters and rooms.
    #[inline]
    pub fn new(characters: usize, rooms: usize) -> Self {
        Self { characters, rooms }
    }

    #[inline]
    pub fn room(self, room: RoomId) -> EntityId {
        EntityId::new(self.characters + room.index())
    }

    /// The door or thing with this index among the doors and things.
    #[inline]
    pub fn scenery(self, index: usize) -> EntityId {
        EntityId::new(self.characters + self.rooms + index)
    }

    #[inline]
    pub fn as_character(self, entity: EntityId) -> Option<CharacterId> {
        (entity.index() < self.characters).then(|| CharacterId::new(entity.index()))
    }

    #[inline]
    pub fn as_room(self, entity: EntityId) -> Option<RoomId> {
        let index = entity.index().wrapping_sub(self.characters);
        (index < self.rooms).then(|| RoomId::new(index))
    }

    /// The doors and things of a story with so many entities, of which so many are zones.
    #[inline]
    pub fn all_scenery(self, entities: usize, zones: usize) -> impl Iterator<Item = EntityId> + use<> {
        (self.scenery(0).index()..entities - zones).map(EntityId::new)
    }

    /// Of a row with an item for each entity, the items that are for characters, in the cast's order.
    #[inline]
    pub fn characters_of<T>(self, row: &[T]) -> &[T] {
        &row[..self.characters]
    }
}
