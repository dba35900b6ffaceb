//! Remembering the lines of sight that were last traced, since most people are standing where they were.

use std::cell::Cell;

use callboard_model::Vector;

const SLOTS: usize = 512;

/// A line's ends, and whether it is clear.
type Traced = Option<([Vector; 2], bool)>;

/// Lines that pass no door, so that only the map decides them. A new one takes the place of whichever has its slot.
#[derive(Debug)]
pub struct Sightlines(Box<[Cell<Traced>]>);

impl Default for Sightlines {
    fn default() -> Self {
        Self(vec![Cell::new(None); SLOTS].into())
    }
}

impl Sightlines {
    /// Whether a line is clear. If that is not remembered, `trace` gives it, and whether a door had a say.
    #[inline]
    pub fn is_clear(&self, ends @ [from, to]: [Vector; 2], trace: impl FnOnce() -> (bool, bool)) -> bool {
        let stir = |hash: u64, part: f64| (hash.rotate_left(23) ^ part.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &self.0[([from.x, from.y, to.x, to.y].into_iter().fold(0, stir) >> 48) as usize % SLOTS];
        if let Some((_, is_clear)) = slot.get().filter(|(known, _)| *known == ends) {
            return is_clear;
        }
        let (is_clear, has_door) = trace();
        if !has_door {
            slot.set(Some((ends, is_clear)));
        }
        is_clear
    }
}
