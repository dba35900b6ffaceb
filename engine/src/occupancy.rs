//! Who is in which room, so that nobody in a crowd has to go through the whole cast to find those who are near.

use std::cell::{Cell, Ref, RefCell};

use callboard_model::{CharacterId, EntityId, Id, KindId, RoomMask};

use crate::Scene;

/// Among no more people than this, it is quicker to try them all. A narrow [`Focus`](crate::Focus) never holds more, so
/// a crowd is always the whole cast.
pub(crate) const FEW: usize = 32;

/// It is worked out when it is first wanted after anyone has changed rooms.
#[derive(Debug, Default)]
pub(crate) struct Occupancy {
    is_current: Cell<bool>,
    blocks: RefCell<Vec<Block>>,
}

/// Where 64 characters are, with a bit for each.
#[derive(Clone, Debug)]
struct Block {
    by_room: [u64; RoomMask::PLACES],
    in_no_room: u64,
}

impl Occupancy {
    #[inline]
    pub fn forget(&self) {
        self.is_current.set(false);
    }

    fn blocks(&self, scene: Scene<'_>) -> Ref<'_, Vec<Block>> {
        if !self.is_current.replace(true) {
            let mut blocks = self.blocks.borrow_mut();
            blocks.clear();
            for places in scene.story.entity_order().characters_of(&scene.state.places).chunks(64) {
                let mut block = Block { by_room: [0; RoomMask::PLACES], in_no_room: 0 };
                for (bit, place) in places.iter().enumerate() {
                    *place.room.map_or(&mut block.in_no_room, |it| &mut block.by_room[RoomMask::place_of(it)]) |=
                        1 << bit;
                }
                blocks.push(block);
            }
        }
        self.blocks.borrow()
    }
}

impl Scene<'_> {
    /// Whether more than a few characters are being run.
    #[inline]
    pub(crate) fn is_crowded(self) -> bool {
        self.in_focus().len() > FEW
    }

    /// Shows `visit` each member of a kind that may be in one of some rooms, or is in none, in order. It stops and gives
    /// false if `visit` does.
    #[inline]
    pub fn all_members_in(self, kind: KindId, rooms: RoomMask, mut visit: impl FnMut(EntityId) -> bool) -> bool {
        let members = &self.story.kinds[kind].members;
        if members.len() > FEW && self.story.as_character(members[members.len() - 1]).is_some() {
            return self.all_characters_in(rooms, |who| !self.story.is_a(who.entity(), kind) || visit(who.entity()));
        }
        members.iter().all(|&it| self.place(it).room.is_some_and(|room| !rooms.may_hold(room)) || visit(it))
    }

    /// The same for the whole cast.
    #[inline]
    pub(crate) fn all_characters_in(self, rooms: RoomMask, mut visit: impl FnMut(CharacterId) -> bool) -> bool {
        for (index, block) in self.occupancy.blocks(self).iter().enumerate() {
            let mut bits = rooms.places().fold(block.in_no_room, |bits, place| bits | block.by_room[place]);
            while bits != 0 {
                if !visit(CharacterId::from_index(index * 64 + bits.trailing_zeros() as usize)) {
                    return false;
                }
                bits &= bits - 1;
            }
        }
        true
    }
}
