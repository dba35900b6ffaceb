//! The cheapest way to a goal from every cell at once.
//!
//! This is Dijkstra's search without the sorting. No move costs less than a cell's side, so cells whose costs are closer
//! than that cannot make one another cheaper. They are kept in bands, and each band is settled in any order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use callboard_model::{CellId, Id};

use super::known_moves::for_each_move;
use super::visits::{ROUNDING, Visit, Visits, in_millionths};
use super::{KnownMoves, WalkableMap};

/// The width of a band, in cells. A step over plain floor, straight or diagonal, leads one or two bands on.
const BAND: f64 = 0.75;
const NEAR_BANDS: u64 = 3;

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
    /// The band that is being settled.
    band: u64,
    /// The cells of that band and the next two, each at its band's number modulo three.
    near: [Vec<CellId>; NEAR_BANDS as usize],
    /// Those of later bands, which a dear move has led to.
    later: BinaryHeap<Reverse<(u64, CellId)>>,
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
        let bands_a_metre = 1.0 / (BAND * walkable.map.cell_size);
        let band_of = |cost: f64| (cost * bands_a_metre) as i64 as u64;
        self.visits.begin(walkable);
        for Source { cell, cost, length } in sources {
            self.visits.set(cell, Visit { is_settled: false, toward: cell, length, cost });
            self.later.push(Reverse((band_of(cost), cell)));
        }
        while let Some(cell) = self.next() {
            let Some(here) = self.visits.settle(cell) else { continue };
            let known = Some(known).filter(|_| !self.visits.is_beside_obstacle(cell));
            for_each_move(known, walkable, cell, |step| {
                let (cost, length) = (here.cost + step.cost, here.length + step.length as f32);
                match self.visits.get(step.to) {
                    Some(there) if cost > there.cost + ROUNDING => return,
                    Some(there) if cost >= there.cost - ROUNDING => {
                        if there.is_settled || !self.is_preferred(cell, there.toward) {
                            return;
                        }
                    }
                    _ if within(step.to) => self.queue(step.to, band_of(cost)),
                    _ => return,
                }
                self.visits.set(step.to, Visit { is_settled: false, toward: cell, length, cost });
            });
        }
    }

    /// Which of two equally cheap ways is kept: the one whose first step gets furthest, so that the order within a band
    /// makes no difference.
    #[inline]
    fn is_preferred(&self, next: CellId, rival: CellId) -> bool {
        let rank = |cell: CellId| (self.visits.get(cell).map(|visit| in_millionths(visit.cost)), cell.index());
        rank(next) < rank(rival)
    }

    #[inline]
    fn queue(&mut self, cell: CellId, band: u64) {
        if band < self.band + NEAR_BANDS {
            self.near[(band % NEAR_BANDS) as usize].push(cell);
        } else {
            self.later.push(Reverse((band, cell)));
        }
    }

    #[inline]
    fn next(&mut self) -> Option<CellId> {
        loop {
            if let Some(cell) = self.near[(self.band % NEAR_BANDS) as usize].pop() {
                return Some(cell);
            }
            let Self { band, near, later, .. } = self;
            *band = if near.iter().all(Vec::is_empty) { later.peek()?.0.0 } else { *band + 1 };
            while let Some(Reverse((_, cell))) = later.peek().copied().filter(|Reverse((its, _))| *its <= *band) {
                later.pop();
                near[(*band % NEAR_BANDS) as usize].push(cell);
            }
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
