//! Each cell's moves, worked out once for every search that passes through it.

use std::f64::consts::SQRT_2;

use callboard_model::{Cell, CellId, Gait, Id, Map};

use super::{CellMove, WalkableMap};

/// Whether a map has few enough cells to have much worked out for each of them.
#[inline]
pub fn is_small(map: &Map) -> bool {
    map.cells.len() <= 4_096
}

/// A map's moves for one sort of body. They hold for any cell that has no obstacle beside it.
#[derive(Debug)]
pub struct KnownMoves {
    /// For a cell whose moves all cost their length and keep to its layer, a bit for each of [`Map::AROUND`] that is
    /// open. Zero for any other cell.
    plain: Vec<u8>,
    /// For each of those bits, what the move adds to a cell's index, and its length.
    strides: [(isize, f64); 8],
    /// The moves of the other cells. Empty unless the map is small, since these take 200 bytes a cell.
    listed: Vec<Box<[CellMove]>>,
}

impl KnownMoves {
    pub fn new(walkable: WalkableMap<'_>) -> Self {
        let (walkable, map) = (walkable.unobstructed(), walkable.map);
        let strides = Map::AROUND.map(|(across, down)| {
            (across + down * map.width as isize, if across * down == 0 { 1.0 } else { SQRT_2 } * map.cell_size)
        });
        let plain: Vec<_> = map.cells.ids().map(|cell| plain_moves(walkable, &strides, cell).unwrap_or(0)).collect();
        let list = |cell: CellId| if plain[cell.index()] == 0 { listed_moves(walkable, cell) } else { Box::default() };
        let listed = if is_small(map) { map.cells.ids().map(list).collect() } else { Vec::new() };
        Self { plain, strides, listed }
    }
}

/// Shows `visit` every move from a cell, as [`WalkableMap::moves`] does, but sooner if they are `known`.
#[inline(always)]
pub fn for_each_move(
    known: Option<&KnownMoves>,
    walkable: WalkableMap<'_>,
    from: CellId,
    mut visit: impl FnMut(CellMove),
) {
    let Some(known) = known else { return walkable.moves(from, visit) };
    let mut plain = known.plain[from.index()];
    if plain == 0 {
        match known.listed.get(from.index()).filter(|moves| !moves.is_empty()) {
            Some(listed) => listed.iter().copied().for_each(&mut visit),
            None => walkable.moves(from, &mut visit),
        }
    }
    while plain != 0 {
        let (offset, length) = known.strides[plain.trailing_zeros() as usize];
        visit(CellMove {
            to: CellId::new(from.index().wrapping_add_signed(offset)),
            gait: Gait::Walk,
            length,
            cost: length,
        });
        plain &= plain - 1;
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

fn plain_moves(walkable: WalkableMap<'_>, strides: &[(isize, f64); 8], from: CellId) -> Option<u8> {
    if !walkable.can_stand(from) {
        return None;
    }
    if is_amid_plain_floor(walkable, from) {
        return Some(u8::MAX);
    }
    let mut bits = Some(0);
    walkable.moves(from, |step| {
        let stride = (step.to.index() as isize - from.index() as isize, step.cost);
        bits = bits.zip(strides.iter().position(|&plain| plain == stride)).map(|(bits, way)| bits | 1 << way);
    });
    bits
}

/// Whether a cell costs no more than its length, and each column round it has one surface, which is just like it. That is
/// true of most of a large map, and is much quicker to tell than a cell's moves are.
fn is_amid_plain_floor(walkable: WalkableMap<'_>, from: CellId) -> bool {
    let map = walkable.map;
    let (x, y) = map.column_of(from);
    let ground = |cell: &Cell| (cell.fill, cell.floor, cell.headroom, cell.terrain);
    let is_alike = |&(across, down): &(isize, isize)| {
        let beside = from.index().wrapping_add_signed(across + down * map.width as isize);
        let mut surfaces = map.column((x + across, y + down));
        surfaces.next().is_some_and(|(id, cell)| id.index() == beside && ground(cell) == ground(&map.cells[from]))
            && surfaces.next().is_none()
    };
    walkable.toll(from) == 1.0 && Map::AROUND.iter().all(is_alike)
}
