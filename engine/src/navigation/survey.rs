//! What is worked out once about a large map, to make every search on it quicker.
//!
//! No route between two cells can cost less than the difference in their costs to any landmark, which gives A* a far
//! better guess. That holds on any terrain and in three dimensions, and obstacles only make routes dearer, so the
//! costs are worked out without them.

use callboard_model::{CellId, Id};

use super::{Flood, KnownMoves, Source, WalkableMap};

const LANDMARKS: usize = 8;

/// For one sort of body.
#[derive(Debug)]
pub struct Survey {
    /// For each cell, its cost to each landmark; zero where there is no way.
    costs: Vec<Costs>,
}

/// One cell's costs to the landmarks, which fill one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Costs([f64; LANDMARKS]);

impl Survey {
    /// Each landmark is the cell furthest from those before it.
    pub fn new(known: &KnownMoves, walkable: WalkableMap<'_>) -> Self {
        let (walkable, cells) = (walkable.unobstructed(), walkable.map.cells.ids());
        let mut flood = Flood::default();
        let mut costs_from = |start: CellId| -> Vec<f64> {
            flood.spread(known, walkable, [Source::goal(start)], |_| true);
            cells.clone().map(|cell| flood.cost_from(cell).unwrap_or(f64::INFINITY)).collect()
        };
        let mut survey = Self { costs: vec![Costs([0.0; LANDMARKS]); walkable.map.cells.len()] };
        let open = cells.clone().filter(|&cell| walkable.can_stand(cell));
        let Some(middle) = open.clone().nth(open.count() / 2) else { return survey };
        let mut nearest = costs_from(middle);
        for index in 0..LANDMARKS {
            let reached = cells.clone().filter(|cell| nearest[cell.index()].is_finite());
            let landmark = reached.max_by(|a, b| nearest[a.index()].total_cmp(&nearest[b.index()])).unwrap_or(middle);
            let found = costs_from(landmark);
            for ((costs, nearest), cost) in survey.costs.iter_mut().zip(&mut nearest).zip(found) {
                costs.0[index] = if cost.is_finite() { cost } else { 0.0 };
                *nearest = if index == 0 { cost } else { nearest.min(cost) };
            }
        }
        survey
    }

    /// The least that a route from any cell to this goal could cost, if there is one at all.
    #[inline]
    pub fn least_cost_to(&self, goal: CellId) -> impl Fn(CellId) -> f64 {
        let Costs(to) = self.costs[goal.index()];
        // Nothing is known of a goal that the landmarks cannot reach, such as one under a table.
        let is_known = to.iter().any(|&cost| cost > 0.0);
        move |cell| {
            let larger = |a: f64, b: f64| if a > b { a } else { b };
            let gaps: [f64; LANDMARKS] =
                std::array::from_fn(|index| (self.costs[cell.index()].0[index] - to[index]).abs());
            let halves: [f64; LANDMARKS / 2] =
                std::array::from_fn(|index| larger(gaps[index], gaps[index + LANDMARKS / 2]));
            if is_known { halves.into_iter().fold(0.0, larger) } else { 0.0 }
        }
    }
}
