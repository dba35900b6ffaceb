//! Sight and earshot.

use callboard_model::*;

use crate::Scene;
use crate::navigation::traverse;

/// How high above the floor sight and sound travel, in metres.
const EYE_HEIGHT: f64 = 1.2;
/// Round a corner or through a wall, sound carries this share of its distance.
const MUFFLING: f64 = 0.35;

/// A quick test that rules out most rooms as too far to see into. One bit stands for all the rooms with one remainder.
#[derive(Clone, Copy, Debug)]
pub struct Nearby(u128);

impl Nearby {
    pub const ANYWHERE: Self = Self(u128::MAX);

    #[inline]
    fn bit(room: RoomId) -> u128 {
        1 << (room.index() % 128)
    }

    #[inline]
    pub fn may_hold(self, room: Option<RoomId>) -> bool {
        room.is_none_or(|room| self.0 & Self::bit(room) != 0)
    }
}

impl Scene<'_> {
    /// An entity's room, and those that adjoin it.
    #[inline]
    pub fn nearby(&self, entity: EntityId) -> Nearby {
        self.place(entity).room.map_or(Nearby::ANYWHERE, |room| {
            Nearby(
                self.story.map.areas[room]
                    .exits
                    .iter()
                    .fold(Nearby::bit(room), |bits, exit| bits | Nearby::bit(exit.to)),
            )
        })
    }

    /// Sight goes all the way round, as people look about them, and no further than the next room.
    #[inline]
    pub fn sees(&self, who: CharacterId, target: EntityId) -> bool {
        let viewer = who.entity();
        if self.story.as_room(target).is_some() {
            return self.is_at(viewer, target);
        }
        self.could_make_out(who, target) && self.is_open_between(viewer, target)
    }

    /// Whether something is visible, lit and near enough to be seen, if nothing is in the way.
    #[inline(always)]
    pub(crate) fn could_make_out(&self, who: CharacterId, target: EntityId) -> bool {
        let (from, to, sight) =
            (self.place(who.entity()), self.place(target), self.number(who.entity(), Property::SIGHT));
        let way = to.position - from.position;
        way.dot(way) <= sight * sight.abs()
            && from.cell.is_some()
            && to.cell.is_some()
            && self.flag(target, Property::VISIBLE)
            && to.room.is_none_or(|room| self.is_lit_for(who, room))
    }

    #[inline]
    fn is_lit_for(&self, who: CharacterId, room: RoomId) -> bool {
        self.number(self.story.room_entity(room), Property::LIGHT) >= self.number(who.entity(), Property::NEEDS_LIGHT)
    }

    /// Whether a sound that `carries` so far in the open can be made out.
    pub fn hears(&self, listener: EntityId, source: EntityId, carries: Metres) -> bool {
        self.distance(listener, source).is_some_and(|apart| {
            apart <= carries.0 * MUFFLING || (apart <= carries.0 && self.is_open_between(listener, source))
        })
    }

    /// Someone else whom a character can hear shouting.
    pub fn outcry(&self, who: CharacterId) -> Option<CharacterId> {
        self.story.characters.ids().filter(|&other| other != who).find(|&other| {
            let carries = self.state.bodies[other].speech.map(|speech| self.story.lines[speech.line].carries);
            carries.is_some_and(|carries| carries > ORDINARY_VOICE && self.hears(who.entity(), other.entity(), carries))
        })
    }

    /// Whether no wall, floor or shut door lies between two entities.
    #[inline]
    pub fn is_open_between(&self, one: EntityId, other: EntityId) -> bool {
        let (from, to) = (self.place(one), self.place(other));
        match (from.room, to.room) {
            (Some(room), Some(same)) if room == same && self.story.map.areas[room].convex => true,
            (Some(room), Some(next)) if room != next && !self.is_beside(one, other, room, next) => false,
            _ => from.cell.is_some() && to.cell.is_some() && self.is_clear(from.position, to.position),
        }
    }

    /// Whether the line between two entities passes an open way from one room to the next. Most lines do not, which
    /// spares tracing them. A door belongs to one of its two rooms, and can be seen from both.
    #[inline]
    fn is_beside(&self, one: EntityId, other: EntityId, room: RoomId, next: RoomId) -> bool {
        self.story.map.areas[room].exits.iter().filter(|exit| exit.to == next).any(|exit| {
            let [low, high] = exit.opening;
            let (from, to) = (self.place(one).position.level(), self.place(other).position.level());
            exit.door.is_none_or(|door| door == one || door == other || self.flag(door, Property::OPEN))
                && ((low + high) * 0.5).distance_to_segment(from, to) <= low.distance(high) / 2.0
        })
    }

    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        self.navigator.sightlines.is_clear([from, to], || self.trace(from, to))
    }

    /// Whether a line is clear, and whether it met a door.
    #[inline(never)]
    fn trace(&self, from: Vector, to: Vector) -> (bool, bool) {
        let (map, mut has_door) = (&self.story.map, false);
        let ends = [map.column_at(from), map.column_at(to)];
        let height = |share: f64| (from.z + (to.z - from.z) * share + EYE_HEIGHT) as f32;
        let is_clear = traverse(map, from, to, |column, enters, leaves| {
            let (first, last) = (height(enters), height(leaves));
            map.column(column).all(|(_, cell)| {
                has_door |= cell.door.is_some();
                let is_shut = cell.fill == Fill::Wall || cell.door.is_some_and(|door| !self.flag(door, Property::OPEN));
                let crosses_floor = (first < cell.floor) != (last < cell.floor);
                !crosses_floor && (!is_shut || !cell.spans(first) || ends.contains(&column))
            })
        });
        (is_clear, has_door)
    }
}
