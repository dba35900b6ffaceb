//! Routes across a world, by the search that its characters use.

use callboard_engine::navigation::{Mobility, RouteSearch, WalkableMap};
use callboard_model::{CellId, Id, Metres, Property};
use serde::Serialize;

use crate::error::Error;
use crate::story::Story;

/// Finds routes on a world's lowest floor, for a body of the usual size.
#[derive(Debug)]
pub struct Router<'a> {
    story: &'a Story,
    search: RouteSearch,
    cells: Vec<CellId>,
}

/// A route, before smoothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GridRoute {
    /// In metres. None if there is no way.
    pub length: Option<f64>,
    /// The `x` and `y` of each cell, from the start to the goal.
    pub cells: Vec<[usize; 2]>,
}

impl<'a> Router<'a> {
    /// A router for a story's world.
    pub fn new(story: &'a Story) -> Self {
        Self { story, search: RouteSearch::default(), cells: Vec::new() }
    }

    /// The map's width and height, in cells.
    pub fn size(&self) -> [usize; 2] {
        [self.story.0.map.width, self.story.0.map.height]
    }

    /// The cheapest route between two cells.
    ///
    /// # Errors
    /// If either is off the map.
    pub fn route(&mut self, start: [usize; 2], goal: [usize; 2]) -> Result<GridRoute, Error> {
        let map = &self.story.0.map;
        if let Some([x, y]) = [start, goal].into_iter().find(|&[x, y]| x >= map.width || y >= map.height) {
            return Err(Error::Invalid(format!("({x}, {y}) is off this map of {} by {} cells", map.width, map.height)));
        }
        let [height, step, reach] = [Property::HEIGHT, Property::STEP, Property::REACH]
            .map(|id| Metres(Property::BUILT_IN[id.index()].default));
        let walkable =
            WalkableMap { map, mobility: Mobility::new(height, step, reach, false), obstacles: &[], goal: None };
        let floor = |[x, y]: [usize; 2]| {
            map.column((x as isize, y as isize)).map(|(id, _)| id).find(|&id| walkable.can_stand(id))
        };
        let length = floor(start)
            .zip(floor(goal))
            .and_then(|(start, goal)| self.search.route(walkable, start, goal, &mut self.cells).ok());
        let cells = self.cells.iter().map(|&cell| map.column_of(cell)).map(|(x, y)| [x as usize, y as usize]);
        Ok(length
            .map_or_else(GridRoute::default, |length| GridRoute { length: Some(length.0), cells: cells.collect() }))
    }
}
