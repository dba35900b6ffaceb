//! Remembering where bodies are shut in, so that a route that does not exist is not searched for again and again.

use callboard_model::{CellId, Id};

use super::{Flood, KnownMoves, Mobility, Source, WalkableMap};

/// How many regions are remembered. Each takes a bit for every cell of the map.
const REGIONS_KEPT: usize = 16;

/// The regions from which a route was lately asked for in vain, the oldest first.
#[derive(Debug, Default)]
pub struct ClosedRegions(Vec<Region>);

/// Every cell that one sort of body can get to from some cell, among one set of obstacles.
#[derive(Debug)]
struct Region {
    mobility: Mobility,
    obstacles: u64,
    cells: Box<[u64]>,
}

impl Region {
    fn holds(&self, cell: CellId) -> bool {
        self.cells[cell.index() / 64] & 1 << (cell.index() % 64) != 0
    }

    /// Whether a goal is in the region or one move from it. A goal may be a cell that nobody can stand in.
    fn touches(&self, walkable: WalkableMap<'_>, goal: CellId) -> bool {
        let mut leads_in = self.holds(goal);
        walkable.moves(goal, |step| leads_in |= self.holds(step.to));
        if !leads_in {
            walkable.moves_into(goal, &mut |from, _| leads_in |= self.holds(from));
        }
        leads_in
    }
}

impl ClosedRegions {
    /// True only if there is certainly no route. `obstacles` is the key of the map's obstacles.
    #[inline]
    pub fn rule_out(&self, walkable: WalkableMap<'_>, obstacles: u64, start: CellId, goal: CellId) -> bool {
        self.around(walkable, obstacles, start).is_some_and(|region| !region.touches(walkable, goal))
    }

    /// Remembers the region round a cell from which a search has failed.
    pub fn note(
        &mut self,
        flood: &mut Flood,
        known: &KnownMoves,
        walkable: WalkableMap<'_>,
        obstacles: u64,
        start: CellId,
    ) {
        if !walkable.can_stand(start) || self.around(walkable, obstacles, start).is_some() {
            return;
        }
        let mut cells = vec![0; walkable.map.cells.len().div_ceil(64)].into_boxed_slice();
        flood.spread(known, walkable, [Source::goal(start)], |_| true);
        for cell in walkable.map.cells.ids().filter(|&cell| flood.cost_from(cell).is_some()) {
            cells[cell.index() / 64] |= 1 << (cell.index() % 64);
        }
        if self.0.len() == REGIONS_KEPT {
            self.0.remove(0);
        }
        self.0.push(Region { mobility: walkable.mobility, obstacles, cells });
    }

    #[inline]
    fn around(&self, walkable: WalkableMap<'_>, obstacles: u64, cell: CellId) -> Option<&Region> {
        self.0
            .iter()
            .find(|region| region.obstacles == obstacles && region.mobility == walkable.mobility && region.holds(cell))
    }
}
