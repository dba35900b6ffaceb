//! The cheapest way to a goal from every cell at once, by Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use callboard_model::{CellId, Id};

use super::visits::{Visit, Visits, in_millionths};
use super::{KnownMoves, WalkableMap};

/// A cell that a flood starts from, with what is left from there to the goal.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub cell: CellId,
    pub cost: f64,
    /// In metres.
    pub length: f32,
}

impl Source {
    pub fn goal(cell: CellId) -> Self {
        Self { cell, cost: 0.0, length: 0.0 }
    }
}

/// The working storage of floods on one map, which holds what the last one found.
#[derive(Debug, Default)]
pub struct Flood {
    visits: Visits,
    /// Each cell's cost, and then its index, as one number.
    frontier: BinaryHeap<Reverse<u128>>,
}

/// For each of some cells, the way to one goal.
#[derive(Debug)]
pub struct DistanceField(Box<[(Option<CellId>, f32)]>);

impl DistanceField {
    /// For the cell at this place among them, the next cell and the metres left to go. None at the goal, and where it
    /// cannot be reached.
    #[inline]
    pub fn way_from(&self, place: usize) -> Option<(CellId, f32)> {
        let (next, length) = self.0[place];
        Some((next?, length))
    }
}

impl Flood {
    /// Finds the way to the cheapest source from every cell that is `within` bounds and can get to one without leaving them.
    pub fn spread(
        &mut self,
        known: &KnownMoves,
        walkable: WalkableMap<'_>,
        sources: impl IntoIterator<Item = Source>,
        within: impl Fn(CellId) -> bool,
    ) {
        let walkable = WalkableMap { goal: None, ..walkable };
        let Self { visits, frontier } = self;
        let entry = |cell: CellId, cost: f64| Reverse(u128::from(in_millionths(cost)) << 64 | cell.index() as u128);
        visits.begin(walkable);
        for Source { cell, cost, length } in sources {
            visits.set(cell, Visit { is_settled: false, toward: cell, length, cost });
            frontier.push(entry(cell, cost));
        }
        while let Some(Reverse(nearest)) = frontier.pop() {
            let cell = CellId::new(nearest as u32 as usize);
            let Some(here) = visits.settle(cell) else { continue };
            visits.move_on(Some(known), walkable, (cell, here), &within, |next, cost| frontier.push(entry(next, cost)));
        }
    }

    /// What it costs to get from a cell to the goal, if the last flood reached it.
    #[inline]
    pub fn cost_from(&self, cell: CellId) -> Option<f64> {
        Some(self.visits.get(cell)?.cost)
    }

    /// The next cell from one that the last flood reached, and the metres left to go. None at a source.
    #[inline]
    pub fn way_from(&self, cell: CellId) -> Option<(CellId, f32)> {
        self.visits.get(cell).filter(|visit| visit.toward != cell).map(|visit| (visit.toward, visit.length))
    }

    /// What the last flood found for these cells.
    pub fn field(&self, cells: impl Iterator<Item = CellId>) -> DistanceField {
        DistanceField(
            cells.map(|cell| self.way_from(cell).map_or((None, 0.0), |(next, left)| (Some(next), left))).collect(),
        )
    }

    /// The way to a goal from every cell of the map, each at its own index.
    pub fn whole_field(&mut self, known: &KnownMoves, walkable: WalkableMap<'_>, goal: CellId) -> DistanceField {
        self.spread(known, walkable, [Source::goal(goal)], |_| true);
        self.field(walkable.map.cells.ids())
    }
}
