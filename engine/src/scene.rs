//! [`Scene`]: the way to read a state.

use std::ops::Range;

use callboard_model::{
    Attendance, Body, CharacterId, EntityId, Frame, Lure, OptionSpec, Order, Place, Property, PropertyId, Reasoner,
    RoleId, RoomId, State, Story, Ticks, Value, Vector,
};

use crate::meter::WorkMeter;
use crate::navigation::Navigator;
use crate::occupancy::Occupancy;
use crate::trial_cast::TrialCast;
use crate::{Dice, Focus, Purpose};

/// Reads a story at one moment. It borrows the state and cannot change it, so it is free to copy and pass about.
///
/// Its methods are spread by subject over `script`, `perception` and `space`.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub story: &'a Story,
    pub state: &'a State,
    pub navigator: &'a Navigator,
    pub trial_cast: &'a TrialCast,
    pub(crate) meter: &'a WorkMeter,
    pub(crate) focus: &'a Focus,
    pub(crate) occupancy: &'a Occupancy,
}

impl<'a> Scene<'a> {
    /// Whether only the host moves a character, unasked.
    pub fn is_hosted(&self, who: CharacterId) -> bool {
        self.story.characters[who].is_hosted && self.state.attendance == Attendance::Host
    }

    /// The characters whose minds and bodies are being run, in the cast's order. In live play that is everyone.
    #[inline]
    pub fn in_focus(&self) -> impl ExactSizeIterator<Item = CharacterId> + Clone + use<> {
        self.focus.cast(self.story)
    }

    /// Who holds a role, or is being tried in it.
    #[inline]
    pub fn holder_of(&self, role: RoleId) -> Option<EntityId> {
        self.state.cast[role].holder.or_else(|| self.trial_cast.holder_of(role))
    }

    #[inline]
    pub fn entity(&self, value: Value) -> Option<EntityId> {
        value.id_within(self.story.entities.len())
    }

    #[inline]
    pub fn character(&self, value: Value) -> Option<CharacterId> {
        value.id_within(self.story.characters.len())
    }

    #[inline]
    pub fn number(&self, entity: EntityId, property: PropertyId) -> f64 {
        self.state.values[(entity, property)].0
    }

    #[inline]
    pub fn flag(&self, entity: EntityId, property: PropertyId) -> bool {
        self.state.values[(entity, property)].is_true()
    }

    #[inline]
    pub fn place(&self, entity: EntityId) -> &'a Place {
        &self.state.places[entity]
    }

    #[inline]
    pub fn is_present(&self, entity: EntityId) -> bool {
        self.place(entity).cell.is_some()
    }

    /// Whether a character takes up room that others must go round.
    #[inline]
    pub fn has_bulk(&self, who: CharacterId) -> bool {
        let place = self.place(who.entity());
        place.cell.is_some() && place.holder.is_none() && !self.flag(who.entity(), Property::INTANGIBLE)
    }

    /// Whether an entity is in a room or, if `place` is anything else, in the same room as it.
    #[inline]
    pub fn is_at(&self, entity: EntityId, place: EntityId) -> bool {
        let room = self.place(entity).room;
        room.is_some() && room == self.place(place).room
    }

    #[inline]
    pub fn adjoins(&self, room: RoomId, other: RoomId) -> bool {
        self.story.map.areas[room].exits.iter().any(|exit| exit.to == other)
    }

    /// In a straight line, if both are in the world.
    #[inline]
    pub fn distance(&self, from: EntityId, to: EntityId) -> Option<f64> {
        let from = self.place(from);
        let to = self.place(to);
        (from.cell.is_some() && to.cell.is_some()).then(|| from.position.distance(to.position))
    }

    /// Whether two came within `reach` of each other at any moment of this step, with no wall between them.
    pub fn is_near(&self, one: EntityId, other: EntityId, reach: f64) -> bool {
        let a = self.place(one);
        let b = self.place(other);
        let closest = Vector::ZERO.distance_to_segment(b.previous - a.previous, b.position - a.position);
        closest <= reach && self.is_open_between(one, other)
    }

    /// A character's running options, each before those that it runs.
    #[inline]
    pub fn running(self, who: CharacterId) -> impl DoubleEndedIterator<Item = (&'a OptionSpec, &'a Frame)> {
        let frames = &self.state.frames.row(who)[self.frames_in_use(who, 0)];
        frames.iter().filter_map(move |frame| Some((&self.story.options[frame.option?], frame)))
    }

    /// The indexes of the frames that the option in frame `at` is using: its own, and those of the options below it.
    #[inline]
    pub fn frames_in_use(&self, who: CharacterId, at: usize) -> Range<usize> {
        let frames = self.state.frames.row(who);
        let mut end = at;
        while let Some(option) = frames[end].option.map(|option| &self.story.options[option]) {
            if option.frames == 1 || matches!(option.body, Body::Reasoner(Reasoner::Parallel { .. }, _)) {
                return at..end + option.frames;
            }
            end += 1;
        }
        at..end
    }

    /// The order that a character is carrying out, then those that wait.
    pub fn orders(self, who: CharacterId) -> impl Iterator<Item = &'a Order> {
        let mind = &self.state.minds[who];
        mind.order.iter().chain(mind.queue.iter())
    }

    /// The next part of a character's own random stream, without using it up.
    #[inline]
    pub fn peek_dice(&self, who: CharacterId) -> Dice {
        let keys = [self.story.characters[who].key, u64::from(self.state.minds[who].draws)];
        Dice::new(self.state.seed, Purpose::Choice, keys)
    }

    /// What has a character's attention, until it is stale.
    #[inline]
    pub fn lure(&self, who: CharacterId) -> Option<Lure> {
        const FRESH: Ticks = Ticks::from_seconds(30);
        self.state.bodies[who].lure.filter(|lure| self.state.now - lure.since < FRESH)
    }
}
