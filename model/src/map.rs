//! The ground that a story is played on: a grid of columns, each with one or more surfaces.

use crate::{CellId, EntityId, Id, RoomId, Table, TerrainId, Vector};

/// What fills a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    /// No surface: open air.
    #[default]
    Air,
    Floor,
    /// Stops bodies and sight, from its floor up through its headroom.
    Wall,
}

/// One surface of one column.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub fill: Fill,
    /// The surface's height, in metres.
    pub floor: f32,
    /// The clear height above it, in metres.
    pub headroom: f32,
    pub terrain: TerrainId,
    pub room: Option<RoomId>,
    pub door: Option<EntityId>,
}

impl Cell {
    pub const AIR: Self =
        Self { fill: Fill::Air, floor: 0.0, headroom: 0.0, terrain: Terrain::PLAIN, room: None, door: None };

    /// Whether the height `z` lies between this cell's floor and its ceiling.
    #[inline]
    pub fn spans(&self, z: f32) -> bool {
        self.fill != Fill::Air && self.floor <= z && z < self.floor + self.headroom
    }
}

/// A sort of ground.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub id: String,
    /// How many metres of plain floor a walker would go round to avoid one metre of this; at least 1.
    pub cost: f64,
}

impl Terrain {
    pub const PLAIN: TerrainId = TerrainId::new(0);
    /// A set of terrains fits one word.
    pub const LIMIT: usize = 64;
}

/// The shape of a room.
#[derive(Clone, Debug, Default)]
pub struct Area {
    /// Well-spread places to stand, the most central first. Never empty.
    pub spots: Vec<CellId>,
    /// No wall stands within its bounds, so everything in it is in sight of everything else.
    pub convex: bool,
    pub exits: Vec<Exit>,
}

/// A way from one room into the next.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub to: RoomId,
    pub door: Option<EntityId>,
    /// The last cell of this room, and the first beyond it.
    pub from: CellId,
    pub through: CellId,
    /// The corners of the opening, seen from above: any straight line between the two rooms that uses it enters this box.
    pub opening: [Vector; 2],
}

/// The grid. Cells are stored layer by layer, then row by row; `y` grows down the page of a floor plan.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub width: usize,
    pub height: usize,
    /// The most surfaces that any column has.
    pub layers: usize,
    /// The side of a cell, in metres.
    pub cell_size: f64,
    pub cells: Table<CellId, Cell>,
    pub terrains: Table<TerrainId, Terrain>,
    pub areas: Table<RoomId, Area>,
}

impl Map {
    /// The most cells that a map may have.
    pub const CELL_LIMIT: usize = 16_000_000;
    /// The eight neighbouring columns, the four straight ones first.
    pub const AROUND: [(isize, isize); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

    #[inline]
    pub fn cell_id(&self, x: usize, y: usize, layer: usize) -> CellId {
        CellId::new((layer * self.height + y) * self.width + x)
    }

    /// A cell's `x` and `y` on the grid.
    #[inline]
    pub fn column_of(&self, cell: CellId) -> (isize, isize) {
        let (index, width) = (cell.index() as u32, self.width as u32);
        let row = index / width;
        let y = if self.layers == 1 { row } else { row % self.height as u32 };
        ((index - row * width) as isize, y as isize)
    }

    /// The column that holds a point, which may be off the map.
    #[inline]
    pub fn column_at(&self, point: Vector) -> (isize, isize) {
        let round_down = |value: f64| (value as isize).saturating_sub(isize::from(value < 0.0));
        (round_down(point.x / self.cell_size), round_down(point.y / self.cell_size))
    }

    /// The surfaces of a column, lowest first; none off the map.
    #[inline]
    pub fn column(&self, (x, y): (isize, isize)) -> impl Iterator<Item = (CellId, &Cell)> {
        let inside = (x as usize) < self.width && (y as usize) < self.height;
        (0..if inside { self.layers } else { 0 })
            .map(move |layer| self.cell_id(x as usize, y as usize, layer))
            .map(|id| (id, &self.cells[id]))
            .filter(|(_, cell)| cell.fill != Fill::Air)
    }

    /// The lowest surface of a column that passes a test. Sight and footing ask this of every column along a line, and
    /// a plain loop is much quicker there than [`column`](Self::column) is.
    #[inline(always)]
    pub fn find_in_column(
        &self,
        (x, y): (isize, isize),
        mut test: impl FnMut(CellId, &Cell) -> bool,
    ) -> Option<CellId> {
        if (x as usize) < self.width && (y as usize) < self.height {
            for layer in 0..self.layers {
                let id = self.cell_id(x as usize, y as usize, layer);
                if self.cells[id].fill != Fill::Air && test(id, &self.cells[id]) {
                    return Some(id);
                }
            }
        }
        None
    }

    /// The middle of a cell's surface.
    #[inline]
    pub fn centre(&self, cell: CellId) -> Vector {
        let (x, y) = self.column_of(cell);
        let middle = |index: isize| (index as f64 + 0.5) * self.cell_size;
        Vector { x: middle(x), y: middle(y), z: f64::from(self.cells[cell].floor) }
    }

    /// The surface nearest in height to a point, in its column.
    pub fn cell_at(&self, point: Vector) -> Option<CellId> {
        let gap = |cell: &Cell| (f64::from(cell.floor) - point.z).abs();
        self.column(self.column_at(point)).min_by(|(_, a), (_, b)| gap(a).total_cmp(&gap(b))).map(|(id, _)| id)
    }

    /// How many cells can be stood on.
    pub fn walkable(&self) -> usize {
        self.cells.iter().filter(|cell| cell.fill == Fill::Floor).count()
    }
}
