//! What a search knows about each cell of a map.

use callboard_model::{CellId, Id, Map};

use super::known_moves::for_each_move;
use super::{KnownMoves, WalkableMap};

/// Costs that differ by less than this are the same sum, taken in another order.
pub const ROUNDING: f64 = 1e-9;

/// A cost as a whole number that can be sorted by. Sums that differ only by rounding tie.
#[inline]
pub fn in_millionths(cost: f64) -> u64 {
    (cost * 1e6 + 0.5) as i64 as u64
}

#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// No cheaper way here will be found.
    pub is_settled: bool,
    /// The neighbour on the way back to where the search began. There, it is the cell itself.
    pub toward: CellId,
    pub length: f32,
    pub cost: f64,
}

/// The number of the search that wrote it, and then a [`Visit`]'s fields. A table of bare zeros takes no time to make
/// and no memory until it is used, which matters on a large map. A table of structs would have to be filled.
type Entry = (u32, bool, u32, f32, f64);

/// Searches are numbered, so that nothing needs clearing between them.
#[derive(Debug, Default)]
pub struct Visits {
    entries: Vec<Entry>,
    /// For each cell, the last search in which it was beside an obstacle.
    beside_obstacle: Vec<u32>,
    search: u32,
}

impl Visits {
    /// Forgets the last search.
    pub fn begin(&mut self, walkable: WalkableMap<'_>) {
        let map = walkable.map;
        if self.entries.len() != map.cells.len() || self.search == u32::MAX {
            self.entries = vec![Entry::default(); map.cells.len()];
            self.beside_obstacle = vec![0; map.cells.len()];
            self.search = 0;
        }
        self.search += 1;
        let shut_goal = walkable.goal.iter().filter(|&&goal| !walkable.can_stand(goal));
        for cell in walkable.obstacles.iter().chain(shut_goal).flat_map(|&obstacle| cells_around(map, obstacle)) {
            self.beside_obstacle[cell.index()] = self.search;
        }
    }

    /// None if this search has not come to the cell.
    #[inline]
    pub fn get(&self, cell: CellId) -> Option<Visit> {
        let (search, is_settled, toward, length, cost) = self.entries[cell.index()];
        (search == self.search).then(|| Visit { is_settled, toward: CellId::new(toward as usize), length, cost })
    }

    #[inline]
    pub fn set(&mut self, cell: CellId, Visit { is_settled, toward, length, cost }: Visit) {
        self.entries[cell.index()] = (self.search, is_settled, toward.index() as u32, length, cost);
    }

    /// Marks a cell as settled, and gives its visit unless it was settled already.
    #[inline]
    pub fn settle(&mut self, cell: CellId) -> Option<Visit> {
        let visit = self.get(cell).filter(|visit| !visit.is_settled)?;
        self.set(cell, Visit { is_settled: true, ..visit });
        Some(visit)
    }

    /// Tries each move from a settled cell to one that is `within` bounds. Where that is the cheapest way there so far, it
    /// is noted, and `queue` is given the cell and its new cost.
    #[inline(always)]
    pub fn move_on(
        &mut self,
        known: Option<&KnownMoves>,
        walkable: WalkableMap<'_>,
        (from, here): (CellId, Visit),
        within: impl Fn(CellId) -> bool,
        mut queue: impl FnMut(CellId, f64),
    ) {
        // A cell that is beside an obstacle may lack some of its known moves.
        let known = known.filter(|_| self.beside_obstacle[from.index()] != self.search);
        for_each_move(
            known,
            walkable,
            from,
            #[inline(always)]
            |step| {
                let cost = here.cost + step.cost;
                let is_cheaper =
                    self.get(step.to).is_none_or(|there| !there.is_settled && cost < there.cost - ROUNDING);
                if is_cheaper && within(step.to) {
                    let length = here.length + step.length as f32;
                    self.set(step.to, Visit { is_settled: false, toward: from, length, cost });
                    queue(step.to, cost);
                }
            },
        );
    }
}

/// Every surface of the eight columns round a cell.
pub fn cells_around(map: &Map, cell: CellId) -> impl Iterator<Item = CellId> {
    let (x, y) = map.column_of(cell);
    Map::AROUND.iter().flat_map(move |(across, down)| map.column((x + across, y + down))).map(|(cell, _)| cell)
}
