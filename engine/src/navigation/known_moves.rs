//! Each cell's moves, worked out once for every search that passes through it.

use std::f64::consts::SQRT_2;

use callboard_model::{CellId, Gait, Id, Map};

use super::{CellMove, WalkableMap};

/// A map of no more cells than this is small enough to have much worked out for each of them.
pub(super) const SMALL_MAP: usize = 4_096;

/// A map's moves for one sort of body. They hold for any cell that has no obstacle beside it.
#[derive(Debug)]
pub struct KnownMoves {
    plain: Vec<u8>,
    /// Empty unless the map is small, since these take 200 bytes a cell.
    listed: Vec<Box<[CellMove]>>,
}

impl KnownMoves {
    pub fn new(walkable: WalkableMap<'_>) -> Self {
        let (walkable, cells) = (WalkableMap { obstacles: &[], goal: None, ..walkable }, &walkable.map.cells);
        let plain: Vec<_> = cells.ids().map(|cell| plain_moves(walkable, cell).unwrap_or_default()).collect();
        let list = |cell: CellId| if plain[cell.index()] == 0 { listed_moves(walkable, cell) } else { Box::default() };
        let listed = if cells.len() <= SMALL_MAP { cells.ids().map(list).collect() } else { Vec::new() };
        Self { plain, listed }
    }

    /// For a cell whose moves all cost their length and keep to its layer, a bit for each of [`Map::AROUND`] that is
    /// open. Zero for any other cell.
    #[inline]
    pub fn plain(&self, cell: CellId) -> u8 {
        self.plain[cell.index()]
    }

    /// The moves of any other cell, if they are known.
    #[inline]
    pub fn listed(&self, cell: CellId) -> Option<&[CellMove]> {
        self.listed.get(cell.index()).map(|moves| &**moves).filter(|moves| !moves.is_empty())
    }
}

/// A cell's moves. None are listed if one is a leap, which even an obstacle that is not beside the cell could stop.
fn listed_moves(walkable: WalkableMap<'_>, from: CellId) -> Box<[CellMove]> {
    let mut moves = Vec::new();
    if walkable.can_stand(from) {
        walkable.moves(from, |step| moves.push(step));
    }
    if moves.iter().any(|step| step.gait == Gait::Leap) { Box::default() } else { moves.into() }
}

fn plain_moves(walkable: WalkableMap<'_>, from: CellId) -> Option<u8> {
    let map = walkable.map;
    let mut bits = walkable.can_stand(from).then_some(0);
    walkable.moves(from, |step| {
        let is_it = |&(across, down): &(isize, isize)| {
            let (x, y) = map.column_of(from);
            let cells = if across * down == 0 { 1.0 } else { SQRT_2 };
            map.column_of(step.to) == (x + across, y + down)
                && step.to.index() == from.index().wrapping_add_signed(across + down * map.width as isize)
                && step.cost == cells * map.cell_size
        };
        bits = bits.zip(Map::AROUND.iter().position(is_it)).map(|(bits, way)| bits | 1 << way);
    });
    bits
}
