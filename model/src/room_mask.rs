//! A set of rooms that is quick to test and to copy.

use serde::{Deserialize, Serialize};

use crate::{Id, RoomId};

/// A room sets the bit of its index modulo 64. So where there are more rooms than that, it may seem to hold some that were
/// never put in, and it never leaves out one that was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomMask([u32; 2]);

impl RoomMask {
    pub const PLACES: usize = 64;
    pub const EVERYWHERE: Self = Self([u32::MAX; 2]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; 2]
    }

    #[inline]
    pub fn may_hold(self, room: RoomId) -> bool {
        self.bits() >> Self::place_of(room) & 1 != 0
    }

    /// Takes out a room, and any other that shares its bit.
    #[must_use]
    pub fn without(self, room: RoomId) -> Self {
        let Self([low, high]) = [room].into_iter().collect();
        Self([self.0[0] & !low, self.0[1] & !high])
    }

    /// Which bit stands for a room.
    #[inline]
    pub fn place_of(room: RoomId) -> usize {
        room.index() % Self::PLACES
    }

    /// Which bits are set.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
        let left = std::iter::successors(Some(self.bits()), without_lowest).take_while(|&bits| bits != 0);
        left.map(|bits| bits.trailing_zeros() as usize)
    }

    #[inline]
    fn bits(self) -> u64 {
        u64::from(self.0[1]) << 32 | u64::from(self.0[0])
    }
}

impl FromIterator<RoomId> for RoomMask {
    /// The bits are kept in halves, since a save may pass through a language whose numbers hold only 53.
    #[inline]
    fn from_iter<I: IntoIterator<Item = RoomId>>(rooms: I) -> Self {
        let bits = rooms.into_iter().fold(0_u64, |bits, room| bits | 1 << Self::place_of(room));
        Self([bits as u32, (bits >> 32) as u32])
    }
}
