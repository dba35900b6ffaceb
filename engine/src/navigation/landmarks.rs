//! A better guess for A* on a large map, from the exact costs to a few far-flung cells.
//!
//! No route between two cells can cost less than the difference in their costs to any landmark. That holds on any
//! terrain and in three dimensions, and obstacles only make routes dearer, so the costs are worked out without them.

use callboard_model::{CellId, Id};

use super::{Passage, Search};

const COUNT: usize = 8;

/// For each cell, its cost to each landmark; infinite where there is no way.
#[derive(Debug)]
pub struct Landmarks(Vec<[f64; COUNT]>);

impl Landmarks {
    /// Each landmark is the cell furthest from those before it.
    pub fn new(search: &mut Search, passage: Passage<'_>) -> Self {
        let (passage, cells) = (Passage { obstacles: &[], goal: None, ..passage }, passage.map.cells.ids());
        let mut costs = vec![[f64::INFINITY; COUNT]; passage.map.cells.len()];
        let open = cells.clone().filter(|&cell| passage.can_stand(cell));
        let Some(middle) = open.clone().nth(open.count() / 2) else { return Self(costs) };
        let mut nearest: Vec<_> = search.costs_from(passage, middle).collect();
        for index in 0..COUNT {
            let reached = cells.clone().filter(|cell| nearest[cell.index()].is_finite());
            let landmark = reached.max_by(|a, b| nearest[a.index()].total_cmp(&nearest[b.index()])).unwrap_or(middle);
            for ((costs, nearest), cost) in costs.iter_mut().zip(&mut nearest).zip(search.costs_from(passage, landmark))
            {
                (costs[index], *nearest) = (cost, if index == 0 { cost } else { nearest.min(cost) });
            }
        }
        Self(costs)
    }

    /// The least that a route between two cells could cost.
    #[inline]
    pub fn least_cost(&self, from: CellId, to: CellId) -> f64 {
        let (from, to) = (&self.0[from.index()], &self.0[to.index()]);
        let is_known = from[0].is_finite() && to[0].is_finite();
        if is_known { from.iter().zip(to).map(|(from, to)| (from - to).abs()).fold(0.0, f64::max) } else { 0.0 }
    }
}
