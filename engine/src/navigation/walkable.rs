//! Where a body can go from a cell, and what it costs.

use std::f64::consts::SQRT_2;

use callboard_model::{Cell, CellId, Fill, Gait, Map, Metres, RoomMask, Step, TerrainId};

use super::cells_around;

/// A climb or leap costs this many times its length, so that walking is preferred.
const EFFORT: f64 = 4.0;
/// A wall costs those who can pass through it this many times its length.
const THROUGH_WALLS: f64 = 1.5;
/// On a map with more cells than this it costs them nothing extra. A search for a door that would save so little has to try
/// every route that is as short, which there would stall a frame.
const LARGEST_WITH_DEAR_WALLS: usize = 50_000;
/// A room that a body shuns costs it this many times as much, so that almost any way round is cheaper.
const SHUNNED: f64 = 200.0;

/// What a body can do. Lengths are whole centimetres, so that alike bodies share distance fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mobility {
    height: u16,
    step: u16,
    reach: u16,
    intangible: bool,
    /// The terrain that it has been told not to mind.
    braves: Option<TerrainId>,
    shuns: RoomMask,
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
            shuns: RoomMask::default(),
        }
    }

    /// The same, for a body that is to go round some rooms.
    #[must_use]
    pub fn shunning(self, rooms: RoomMask) -> Self {
        Self { shuns: rooms, ..self }
    }

    pub fn shuns(self) -> RoomMask {
        self.shuns
    }
}

/// One move of a route. The move back costs the same.
#[derive(Clone, Copy, Debug)]
pub struct CellMove {
    pub to: CellId,
    pub gait: Gait,
    /// Seen from above, in metres.
    pub length: f64,
    /// Never less than the length.
    pub cost: f64,
}

/// The map as one body can use it.
#[derive(Clone, Copy)]
pub struct WalkableMap<'a> {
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

impl WalkableMap<'_> {
    /// The same, for a body that has been told not to mind a terrain.
    #[must_use]
    pub fn braving(self, terrain: Option<TerrainId>) -> Self {
        Self { mobility: Mobility { braves: terrain, ..self.mobility }, ..self }
    }

    /// The same, for a body that goes round these rooms and no others.
    #[must_use]
    pub fn shunning(self, rooms: RoomMask) -> Self {
        Self { mobility: self.mobility.shunning(rooms), ..self }
    }

    /// The same, as it is charted on a large map. To chart that afresh for each set of shunned rooms would stall a frame.
    #[must_use]
    pub fn as_charted(self) -> Self {
        self.shunning(RoomMask::default())
    }

    /// The same, with no obstacles and no goal.
    #[must_use]
    pub fn unobstructed(self) -> Self {
        Self { obstacles: &[], goal: None, ..self }
    }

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
        self.mobility.intangible || self.is_overhead(headroom)
    }

    #[inline]
    fn is_overhead(&self, height: f32) -> bool {
        height * 100.0 + 0.5 >= f32::from(self.mobility.height)
    }

    /// How the body gets between two surfaces that are side by side, if it can.
    #[inline]
    fn join(&self, one: &Cell, other: &Cell) -> Option<Gait> {
        let opening = (one.floor + one.headroom).min(other.floor + other.headroom) - one.floor.max(other.floor);
        match (one.floor - other.floor).abs() {
            _ if !self.fits(opening) => None,
            rise if within(rise, self.mobility.step) => Some(Gait::Walk),
            rise => within(rise, self.mobility.reach).then_some(Gait::Climb),
        }
    }

    /// The surfaces of a column that can be reached from beside it, and how.
    #[inline]
    fn landings(&self, from: &Cell, column: (isize, isize)) -> impl Iterator<Item = (CellId, Gait)> {
        let open = self.map.column(column).filter(|&(id, _)| self.can_stand(id) || Some(id) == self.goal);
        open.filter_map(move |(id, cell)| Some((id, self.join(from, cell)?)))
    }

    /// The surface of a neighbouring column that can be walked onto.
    #[inline]
    pub fn stride(&self, from: CellId, column: (isize, isize)) -> Option<CellId> {
        let from = &self.map.cells[from];
        self.map.find_in_column(column, |id, cell| self.can_stand(id) && self.join(from, cell) == Some(Gait::Walk))
    }

    /// Whether a body may lean over a column that is beside its cell, or at a corner of it, where stairs may rise two steps.
    pub fn is_open_beside(&self, from: CellId, column: (isize, isize)) -> bool {
        let (x, y) = self.map.column_of(from);
        let is_corner = column.0 != x && column.1 != y;
        let round_corner = |side| self.stride(from, side).and_then(|side| self.stride(side, column)).is_some();
        self.stride(from, column).is_some()
            || (is_corner && (round_corner((column.0, y)) || round_corner((x, column.1))))
    }

    /// How one cell is reached from another, if it can be in one move.
    pub fn gait(&self, from: CellId, to: CellId) -> Option<Gait> {
        let mut gait = (from == to).then_some(Gait::Walk);
        Self { goal: Some(to), ..*self }.moves(from, |step| gait = gait.or((step.to == to).then_some(step.gait)));
        gait
    }

    /// The steps from one cell through each of some others, which must make a route that this body can take.
    #[inline]
    pub fn steps(&self, mut from: CellId, onward: impl Iterator<Item = CellId>) -> impl Iterator<Item = Step> {
        onward.map(move |cell| {
            let (x, y) = self.map.column_of(from);
            let (to_x, to_y) = self.map.column_of(cell);
            let gait = match x.abs_diff(to_x).max(y.abs_diff(to_y)) {
                2.. => Gait::Leap,
                _ if self.is_level_with(from, cell) => Gait::Walk,
                _ => Gait::Climb,
            };
            from = cell;
            Step { cell, gait }
        })
    }

    /// Shows `visit` every move from a cell. No move cuts a corner, and each can also be made the other way.
    #[inline]
    pub fn moves(&self, from: CellId, mut visit: impl FnMut(CellMove)) {
        self.find_moves(from, &mut visit);
    }

    /// Shows `visit` every move that ends at a cell, with the cell that it is from, and some of them twice. The cell counts
    /// as open, whatever fills it.
    pub fn moves_into(&self, goal: CellId, visit: &mut dyn FnMut(CellId, CellMove)) {
        let walkable = Self { goal: Some(goal), ..*self };
        let mut try_from = |from: CellId| {
            walkable.moves(from, |step| {
                if step.to == goal && self.can_stand(from) {
                    visit(from, step);
                }
            });
        };
        cells_around(self.map, goal).for_each(&mut try_from);
        self.moves(goal, |step| try_from(step.to));
    }

    /// This is long, so all callers share one copy of it, which keeps the WebAssembly small.
    #[inline(never)]
    fn find_moves(&self, from: CellId, visit: &mut dyn FnMut(CellMove)) {
        let cell = &self.map.cells[from];
        let (x, y) = self.map.column_of(from);
        let mut sides = [None; 4];
        for (side, &(across, down)) in sides.iter_mut().zip(&Map::AROUND) {
            for (to, gait) in self.landings(cell, (x + across, y + down)) {
                visit(self.priced(from, to, gait, 1.0));
                *side = side.or((gait == Gait::Walk && self.can_stand(to)).then_some(to));
            }
            if side.is_none() {
                self.leaps(from, (across, down), visit);
            }
        }
        for (turn, &(across, down)) in Map::AROUND[4..].iter().enumerate() {
            let (Some(left), Some(right)) = (sides[turn], sides[(turn + 1) % 4]) else { continue };
            for (to, gait) in self.landings(cell, (x + across, y + down)) {
                if gait == Gait::Walk && self.is_corner_open(from, left, to) && self.is_corner_open(from, right, to) {
                    visit(self.priced(from, to, gait, SQRT_2));
                }
            }
        }
    }

    /// Whether a diagonal move could also be walked by way of `side`, or of another surface in its column.
    #[inline]
    fn is_corner_open(&self, from: CellId, side: CellId, to: CellId) -> bool {
        let cells = &self.map.cells;
        let walks = |one: CellId, other: CellId| self.join(&cells[one], &cells[other]) == Some(Gait::Walk);
        let serves = |(other, _): (CellId, &Cell)| self.can_stand(other) && walks(from, other) && walks(other, to);
        walks(side, to) || self.map.column(self.map.column_of(side)).any(serves)
    }

    #[inline]
    fn is_level_with(&self, one: CellId, other: CellId) -> bool {
        within((self.map.cells[one].floor - self.map.cells[other].floor).abs(), self.mobility.step)
    }

    /// Shows `visit` each leap straight across a gap that is narrow enough.
    fn leaps(&self, from: CellId, (across, down): (isize, isize), visit: &mut dyn FnMut(CellMove)) {
        let (x, y) = self.map.column_of(from);
        let column = |count: isize| (x + across * count, y + down * count);
        let is_gap_from = |edge: CellId, count: isize| {
            let floor = self.map.cells[edge].floor;
            self.map.column(column(count)).all(|(_, other)| {
                let is_far_below = !within(floor - other.floor, self.mobility.step) && other.fill == Fill::Floor;
                is_far_below || other.floor + other.headroom <= floor || self.is_overhead(other.floor - floor)
            })
        };
        let is_in_reach = |&count: &isize| within(count as f32 * self.map.cell_size as f32, self.mobility.reach);
        for gap in (1..).take_while(is_in_reach).take_while(|&count| is_gap_from(from, count)) {
            for (to, gait) in self.landings(&self.map.cells[from], column(gap + 1)) {
                if gait == Gait::Walk && self.can_stand(to) && (1..=gap).all(|count| is_gap_from(to, count)) {
                    visit(self.priced(from, to, Gait::Leap, gap as f64 + 1.0));
                }
            }
        }
    }

    #[inline]
    fn priced(&self, from: CellId, to: CellId, gait: Gait, cells: f64) -> CellMove {
        let length = cells * self.map.cell_size;
        let effort = if gait == Gait::Walk { 1.0 } else { EFFORT };
        CellMove { to, gait, length, cost: length * effort * (self.toll(from) + self.toll(to)) / 2.0 }
    }

    /// What a metre of a cell costs.
    #[inline]
    pub fn toll(&self, id: CellId) -> f64 {
        let cell = &self.map.cells[id];
        match (self.mobility.intangible, cell.fill) {
            _ if cell.room.is_some_and(|room| self.mobility.shuns.may_hold(room)) => SHUNNED,
            (true, Fill::Wall) if self.map.cells.len() <= LARGEST_WITH_DEAR_WALLS => THROUGH_WALLS,
            (true, _) => 1.0,
            (false, _) if self.mobility.braves == Some(cell.terrain) => 1.0,
            (false, _) => self.map.terrains[cell.terrain].cost,
        }
    }
}
