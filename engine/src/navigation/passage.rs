//! Where a body can go from a cell, and what it costs.

use std::f64::consts::SQRT_2;

use callboard_model::*;

/// A climb or leap costs this many times its length, so that walking is preferred.
const EFFORT: f64 = 4.0;
/// A wall costs those who can pass through it this many times its length.
const THROUGH_WALLS: f64 = 1.5;

/// What a body can do. Lengths are whole centimetres, so that alike bodies share distance fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mobility {
    height: u16,
    step: u16,
    reach: u16,
    intangible: bool,
    /// The terrain that it has been told not to mind.
    braves: Option<TerrainId>,
}

impl Mobility {
    pub fn new(height: Metres, step: Metres, reach: Metres, intangible: bool) -> Self {
        let centimetres = |length: Metres| (length.0 * 100.0 + 0.5) as u16;
        Self {
            height: centimetres(height),
            step: centimetres(step),
            reach: centimetres(reach),
            intangible,
            braves: None,
        }
    }

    #[must_use]
    pub fn braving(self, terrain: Option<TerrainId>) -> Self {
        Self { braves: terrain, ..self }
    }

    pub fn is_intangible(self) -> bool {
        self.intangible
    }
}

/// How a cell is reached from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Climb,
    Leap,
}

/// One move of a route. The move back costs the same.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub to: CellId,
    pub gait: Gait,
    /// Seen from above, in metres.
    pub length: f64,
    /// Never less than the length.
    pub cost: f64,
}

/// The map as one body can use it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub map: &'a Map,
    pub mobility: Mobility,
    /// The cells shut by locked doors and solid things, in order.
    pub obstacles: &'a [CellId],
    /// A cell that counts as open whatever fills it, so that a route can lead up to a wall or a table.
    pub goal: Option<CellId>,
}

/// Whether a length in metres is within a limit in centimetres, allowing for rounding.
#[inline]
fn within(length: f32, limit: u16) -> bool {
    length * 100.0 <= f32::from(limit) + 0.5
}

impl Passage<'_> {
    #[inline]
    pub fn can_stand(&self, id: CellId) -> bool {
        let cell = &self.map.cells[id];
        if self.mobility.intangible {
            return cell.fill != Fill::Air;
        }
        cell.fill == Fill::Floor && self.fits(cell.headroom) && self.obstacles.binary_search(&id).is_err()
    }

    #[inline]
    fn fits(&self, headroom: f32) -> bool {
        self.mobility.intangible || headroom * 100.0 + 0.5 >= f32::from(self.mobility.height)
    }

    /// The surfaces of a column that can be reached from beside it, and how.
    #[inline]
    fn landings(&self, from: &Cell, column: (isize, isize)) -> impl Iterator<Item = (CellId, Gait)> {
        self.map.column(column).filter_map(move |(id, cell)| {
            let opening = (from.floor + from.headroom).min(cell.floor + cell.headroom) - from.floor.max(cell.floor);
            let gait = match (cell.floor - from.floor).abs() {
                rise if within(rise, self.mobility.step) => Gait::Walk,
                rise if within(rise, self.mobility.reach) => Gait::Climb,
                _ => return None,
            };
            (self.fits(opening) && (self.can_stand(id) || Some(id) == self.goal)).then_some((id, gait))
        })
    }

    /// The surface of a neighbouring column that can be walked onto.
    #[inline]
    pub fn stride(&self, from: CellId, column: (isize, isize)) -> Option<CellId> {
        self.landings(&self.map.cells[from], column)
            .find_map(|(id, gait)| (gait == Gait::Walk && self.can_stand(id)).then_some(id))
    }

    /// Shows `visit` every move from a cell. No move cuts a corner.
    #[inline]
    pub fn moves(&self, from: CellId, mut visit: impl FnMut(Move)) {
        let (cell, (x, y)) = (&self.map.cells[from], self.map.column_of(from));
        let mut sides = [None; 4];
        for (side, &(across, down)) in sides.iter_mut().zip(&Map::AROUND) {
            for (to, gait) in self.landings(cell, (x + across, y + down)) {
                visit(self.priced(from, to, gait, 1.0));
                *side = side.or((gait == Gait::Walk && self.can_stand(to)).then_some(to));
            }
            if side.is_none() {
                self.leap(from, (across, down)).into_iter().for_each(&mut visit);
            }
        }
        for (turn, &(across, down)) in Map::AROUND[4..].iter().enumerate() {
            let (Some(left), Some(right)) = (sides[turn], sides[(turn + 1) % 4]) else { continue };
            for (to, gait) in self.landings(cell, (x + across, y + down)) {
                if gait == Gait::Walk && self.is_level_with(to, left) && self.is_level_with(to, right) {
                    visit(self.priced(from, to, gait, SQRT_2));
                }
            }
        }
    }

    #[inline]
    fn is_level_with(&self, one: CellId, other: CellId) -> bool {
        within((self.map.cells[one].floor - self.map.cells[other].floor).abs(), self.mobility.step)
    }

    /// The leap straight across a gap, if there is one and it is narrow enough.
    fn leap(&self, from: CellId, (across, down): (isize, isize)) -> Option<Move> {
        let (cell, (x, y)) = (&self.map.cells[from], self.map.column_of(from));
        let column = |count: isize| (x + across * count, y + down * count);
        let is_gap = |&count: &isize| {
            let is_clear = |(_, other): (CellId, &Cell)| {
                let is_far_below = !within(cell.floor - other.floor, self.mobility.step) && other.fill == Fill::Floor;
                is_far_below || other.floor + other.headroom <= cell.floor || self.fits(other.floor - cell.floor)
            };
            within(count as f32 * self.map.cell_size as f32, self.mobility.reach)
                && self.map.column(column(count)).all(is_clear)
        };
        let gap = (1..).take_while(is_gap).last().filter(|_| !self.mobility.intangible)?;
        let to = self.stride(from, column(gap + 1))?;
        Some(self.priced(from, to, Gait::Leap, gap as f64 + 1.0))
    }

    #[inline]
    fn priced(&self, from: CellId, to: CellId, gait: Gait, cells: f64) -> Move {
        let length = cells * self.map.cell_size;
        let effort = if gait == Gait::Walk { 1.0 } else { EFFORT };
        Move { to, gait, length, cost: length * effort * (self.toll(from) + self.toll(to)) / 2.0 }
    }

    /// What a metre of a cell costs.
    #[inline]
    pub fn toll(&self, id: CellId) -> f64 {
        let cell = &self.map.cells[id];
        match (self.mobility.intangible, cell.fill) {
            (true, Fill::Wall) => THROUGH_WALLS,
            (true, _) => 1.0,
            (false, _) if self.mobility.braves == Some(cell.terrain) => 1.0,
            (false, _) => self.map.terrains[cell.terrain].cost,
        }
    }
}
