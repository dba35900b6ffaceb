//! Where a live body can put its feet: the planner's rule, applied to positions finer than a cell.

use callboard_engine::navigation::{WalkableMap, traverse};
use callboard_model::{CellId, Vector};

/// How far a body's middle keeps from walls and drops, and how far a smoothed route does, in metres.
const BODY_RADIUS: f64 = 0.2;
const CLEARANCE: f64 = 0.35;

/// The ground round one body.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    pub walkable: WalkableMap<'a>,
    pub cell: CellId,
    pub position: Vector,
}

impl Footing<'_> {
    /// A distance from walls, cut down to fit a corridor one cell wide.
    fn fitted(&self, metres: f64) -> f64 {
        metres.min(self.walkable.map.cell_size * metres / 0.8)
    }

    /// The cell that a straight walk between two points ends in, if it is open all the way and no dearer than `toll`.
    fn trace(&self, from: Vector, to: Vector, toll: f64) -> Option<CellId> {
        let map = self.walkable.map;
        let (mut cell, mut last) = (self.cell, map.column_of(self.cell));
        let is_open = traverse(map, from, to, |column, _, _| {
            let next = if column == last { Some(cell) } else { self.walkable.stride(cell, column) };
            (cell, last) = (next.unwrap_or(cell), column);
            next.is_some_and(|next| self.walkable.toll(next) <= toll)
        });
        is_open.then_some(cell)
    }

    /// Whether the body could walk straight to a cell, well clear of walls and over no worse ground than `toll`.
    pub fn is_clear_to(&self, aim: CellId, toll: f64) -> bool {
        let target = self.walkable.map.centre(aim);
        let Some(way) = (target - self.position).level().unit() else { return aim == self.cell };
        // The side lines start from the body, which may be nearer a wall than it would like.
        let side = way.turned_right() * self.fitted(CLEARANCE);
        let is_clear = |side: Vector| {
            let shoulder = self.position + way * self.fitted(CLEARANCE) + side;
            self.trace(self.position, shoulder, f64::MAX)
                .is_some_and(|cell| Footing { cell, ..*self }.trace(shoulder, target + side, f64::MAX).is_some())
        };
        self.trace(self.position, target, toll) == Some(aim) && is_clear(side) && is_clear(side * -1.0)
    }

    /// Where a small step would land, if it is on no worse ground than `toll` and touches no wall that it was clear of.
    pub fn after(&self, step: Vector, toll: f64) -> Option<(CellId, Vector)> {
        let position = self.position + step;
        let cell = self.trace(self.position, position, toll)?;
        let landing = Footing { cell, position: Vector { z: self.walkable.map.centre(cell).z, ..position }, ..*self };
        // Someone in a doorway that has just been locked cannot leave it without brushing the door.
        let is_getting_out = || cell != self.cell && !self.walkable.can_stand(self.cell);
        let overlap = landing.overlap();
        (overlap == 0.0 || overlap <= self.overlap() + 1e-9 || is_getting_out()).then_some((cell, landing.position))
    }

    /// The same, sliding along a wall if the step runs into it.
    pub fn after_sliding(&self, step: Vector, toll: f64) -> Option<(CellId, Vector)> {
        let (across, down) = (Vector { y: 0.0, ..step }, Vector { x: 0.0, ..step });
        let slides = if step.x.abs() > step.y.abs() { [step, across, down] } else { [step, down, across] };
        slides.into_iter().filter(|slide| slide.length() > 1e-6).find_map(|slide| self.after(slide, toll))
    }

    /// How deep the body is in the nearest cell that it cannot walk into, in metres.
    fn overlap(&self) -> f64 {
        let map = self.walkable.map;
        let radius = self.fitted(BODY_RADIUS);
        let (x, y) = map.column_of(self.cell);
        let offset = self.position - map.centre(self.cell);
        let gap = |way: isize, offset: f64| if way == 0 { 0.0 } else { map.cell_size / 2.0 - offset * way as f64 };
        // A body is narrower than a cell, so it can touch only the sides and the corner that it is nearest to.
        let (east, south) = (offset.x.signum() as isize, offset.y.signum() as isize);
        let depth = |(across, down): (isize, isize)| {
            let depth = radius - Vector { x: gap(across, offset.x), y: gap(down, offset.y), z: 0.0 }.length();
            (depth > 0.0 && !self.walkable.is_open_beside(self.cell, (x + across, y + down))).then_some(depth)
        };
        [(east, 0), (0, south), (east, south)].into_iter().filter_map(depth).fold(0.0, f64::max)
    }
}
