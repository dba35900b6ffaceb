//! Straight lines across the grid.

use callboard_model::{Map, Vector};

/// Shows `passes` each column under the segment, in order, with the shares of the segment (0 to 1) at which it
/// enters and leaves. Stops, and gives false, at the first that does not pass.
#[inline]
pub fn traverse(map: &Map, from: Vector, to: Vector, mut passes: impl FnMut((isize, isize), f64, f64) -> bool) -> bool {
    let start = map.column_at(from);
    let end = map.column_at(to);
    let mut across = AxisProgress::new(start.0, end.0, from.x / map.cell_size, to.x / map.cell_size);
    let mut down = AxisProgress::new(start.1, end.1, from.y / map.cell_size, to.y / map.cell_size);
    let mut enters = 0.0;
    loop {
        let column = (across.at, down.at);
        if column == end {
            return passes(column, enters, 1.0);
        }
        let axis = if across.next_edge() <= down.next_edge() { &mut across } else { &mut down };
        let leaves = axis.cross();
        if !passes(column, enters, leaves) {
            return false;
        }
        enters = leaves;
    }
}

/// A segment's progress along x or y.
struct AxisProgress {
    at: isize,
    end: isize,
    /// The share of the segment at which it next crosses a grid line, and between one crossing and the next.
    edge: f64,
    spacing: f64,
}

impl AxisProgress {
    #[inline]
    fn new(at: isize, end: isize, from: f64, to: f64) -> Self {
        let spacing = 1.0 / (to - from).abs();
        let to_edge = if end > at { at as f64 + 1.0 - from } else { from - at as f64 };
        Self { at, end, edge: to_edge * spacing, spacing }
    }

    #[inline]
    fn next_edge(&self) -> f64 {
        if self.at == self.end { f64::INFINITY } else { self.edge }
    }

    #[inline]
    fn cross(&mut self) -> f64 {
        let edge = self.edge;
        self.at += (self.end - self.at).signum();
        self.edge += self.spacing;
        edge
    }
}
