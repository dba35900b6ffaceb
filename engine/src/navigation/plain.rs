//! The moves that need no working out, which on most maps are nearly all of them.

use std::f64::consts::SQRT_2;

use callboard_model::{CellId, Id, Map};

use super::Passage;

/// A map's moves for one sort of body, with no obstacles.
#[derive(Debug)]
pub struct PlainMoves(Vec<u8>);

impl PlainMoves {
    pub fn new(passage: Passage<'_>) -> Self {
        let passage = Passage { obstacles: &[], goal: None, ..passage };
        Self(passage.map.cells.ids().map(|cell| plain_moves(passage, cell).unwrap_or_default()).collect())
    }

    /// For a cell whose moves all cost their length and keep to its layer, a bit for each of [`Map::AROUND`] that is
    /// open. Zero for any other cell.
    #[inline]
    pub fn of(&self, cell: CellId) -> u8 {
        self.0[cell.index()]
    }
}

fn plain_moves(passage: Passage<'_>, from: CellId) -> Option<u8> {
    let (map, mut bits) = (passage.map, passage.can_stand(from).then_some(0));
    passage.moves(from, |step| {
        let is_it = |&(across, down): &(isize, isize)| {
            let ((x, y), cells) = (map.column_of(from), if across * down == 0 { 1.0 } else { SQRT_2 });
            map.column_of(step.to) == (x + across, y + down)
                && step.to.index() == from.index().wrapping_add_signed(across + down * map.width as isize)
                && step.cost == cells * map.cell_size
        };
        bits = bits.zip(Map::AROUND.iter().position(is_it)).map(|(bits, way)| bits | 1 << way);
    });
    bits
}
