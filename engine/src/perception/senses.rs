//! Sight and earshot.

use callboard_model::{CharacterId, EntityId, Fill, Metres, ORDINARY_VOICE, Property, RoomId, RoomMask, Vector};

use crate::Scene;
use crate::navigation::traverse;
use crate::sightlines::Sightline;

/// How high above the floor sight and sound travel, in metres.
const EYE_HEIGHT: f64 = 1.2;
/// Round a corner or through a wall, sound carries this share of its distance.
const MUFFLING: f64 = 0.35;

impl Scene<'_> {
    /// An entity's room, and those that adjoin it. Nothing further off can be seen.
    #[inline]
    pub fn nearby(&self, entity: EntityId) -> RoomMask {
        self.place(entity).room.map_or(RoomMask::EVERYWHERE, |room| {
            self.story.map.areas[room].exits.iter().map(|exit| exit.to).chain([room]).collect()
        })
    }

    /// Sight goes all the way round, as people look about them, and no further than the next room.
    #[inline]
    pub fn sees(&self, who: CharacterId, target: EntityId) -> bool {
        let viewer = who.entity();
        if self.story.as_room(target).is_some() {
            return self.is_at(viewer, target);
        }
        self.could_make_out(who, target) && self.hiding(target).next().is_none() && self.is_open_between(viewer, target)
    }

    /// Whether the first sees the second, and the second the first. The line between them is traced only once.
    #[inline(always)]
    pub(crate) fn see_each_other(&self, one: CharacterId, other: CharacterId) -> [bool; 2] {
        let rooms = self.place(one.entity()).room.zip(self.place(other.entity()).room);
        if rooms.is_some_and(|(room, next)| room != next && !self.is_beside(one.entity(), other.entity(), room, next)) {
            return [false; 2];
        }
        let could = [self.could_make_out(one, other.entity()), self.could_make_out(other, one.entity())];
        if could != [false; 2] && self.is_open_between(one.entity(), other.entity()) { could } else { [false; 2] }
    }

    /// Whether something is visible, lit and near enough to be seen, if nothing is in the way.
    #[inline(always)]
    fn could_make_out(&self, who: CharacterId, target: EntityId) -> bool {
        let from = self.place(who.entity());
        let to = self.place(target);
        let sight = self.number(who.entity(), Property::SIGHT);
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
        let others = self.story.characters.ids().take_while(|_| self.state.may_be_shouting);
        others.filter(|&other| other != who).find(|&other| {
            let carries = self.state.bodies[other].speech.map(|speech| self.story.lines[speech.line].carries);
            carries.is_some_and(|carries| carries > ORDINARY_VOICE && self.hears(who.entity(), other.entity(), carries))
        })
    }

    /// Whether no wall, floor or shut door lies between two entities.
    #[inline]
    pub fn is_open_between(&self, one: EntityId, other: EntityId) -> bool {
        let from = self.place(one);
        let to = self.place(other);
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
            let from = self.place(one).position.level();
            let to = self.place(other).position.level();
            ((low + high) * 0.5).is_beside_segment(from, to, (high - low).dot(high - low) / 4.0)
                && exit.door.is_none_or(|door| door == one || door == other || self.flag(door, Property::OPEN))
        })
    }

    #[inline(never)]
    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        match self.navigator.sightlines.view([from, to], || self.trace(from, to, |_| true)) {
            Sightline::Clear => true,
            Sightline::Blocked => false,
            Sightline::Through(door) => self.flag(door, Property::OPEN),
            Sightline::ThroughSeveral => {
                self.trace(from, to, |door| self.flag(door, Property::OPEN)) != Sightline::Blocked
            }
        }
    }

    /// What lies along a line, if the doors that are open are those that pass the test.
    #[inline(never)]
    fn trace(&self, from: Vector, to: Vector, is_open: impl Fn(EntityId) -> bool) -> Sightline {
        let map = &self.story.map;
        let mut view = Sightline::Clear;
        let ends = [map.column_at(from), map.column_at(to)];
        let height = |share: f64| (from.z + (to.z - from.z) * share + EYE_HEIGHT) as f32;
        let is_clear = traverse(map, from, to, |column, enters, leaves| {
            let first = height(enters);
            let last = height(leaves);
            let obstruction = map.find_in_column(column, |_, cell| {
                let is_in_the_way = || cell.spans(first) && !ends.contains(&column);
                match cell.door {
                    _ if (first < cell.floor) != (last < cell.floor) => true,
                    _ if cell.fill == Fill::Wall => is_in_the_way(),
                    Some(door) if is_in_the_way() => {
                        view = view.through(door);
                        !is_open(door)
                    }
                    _ => false,
                }
            });
            obstruction.is_none()
        });
        if is_clear { view } else { Sightline::Blocked }
    }
}
