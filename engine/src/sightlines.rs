//! Remembering the lines of sight that were last traced, since most people are standing where they were.

use std::cell::Cell;

use callboard_model::{EntityId, Vector};

const SLOTS: usize = 1024;

/// What the map puts along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sightline {
    Clear,
    Blocked,
    /// It is clear while this door is open.
    Through(EntityId),
    ThroughSeveral,
}

impl Sightline {
    /// The same line, carried on through a door.
    pub fn through(self, door: EntityId) -> Self {
        if self == Self::Clear || self == Self::Through(door) { Self::Through(door) } else { Self::ThroughSeveral }
    }
}

/// A line's ends, and what lies along it.
type Traced = Option<([Vector; 2], Sightline)>;

/// A new line takes the place of whichever has its slot.
#[derive(Debug)]
pub struct Sightlines(Box<[Cell<Traced>]>);

impl Default for Sightlines {
    fn default() -> Self {
        Self(vec![Cell::new(None); SLOTS].into())
    }
}

impl Sightlines {
    /// What lies along a line. If that is not remembered, `trace` gives it.
    #[inline]
    pub fn view(&self, ends @ [from, to]: [Vector; 2], trace: impl FnOnce() -> Sightline) -> Sightline {
        let stir = |hash: u64, part: f64| (hash.rotate_left(23) ^ part.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &self.0[([from.x, from.y, to.x, to.y].into_iter().fold(0, stir) >> 48) as usize % SLOTS];
        if let Some((_, view)) = slot.get().filter(|(known, _)| *known == ends) {
            return view;
        }
        let view = trace();
        slot.set(Some((ends, view)));
        view
    }
}
