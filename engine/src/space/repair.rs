//! Mending a route when the obstacles change, and saying why there is none.

use callboard_model::{CellId, CharacterId, Metres, Phrase, Property, ROUTE_LIMIT, Route, TerrainId};

use crate::Scene;
use crate::navigation::{Mobility, RouteSearch, WalkableMap};

/// The most cells that a local repair may look at.
const REPAIR_BUDGET: usize = 200;

impl<'a> Scene<'a> {
    /// A character's route with a short detour round whatever has come to block it. None if that would not do.
    pub fn repaired_route(self, who: CharacterId, braves: Option<TerrainId>) -> Option<Route> {
        let old = &self.state.bodies[who].route;
        let start = self.place(who.entity()).cell?;
        let rejoin = old.steps().last()?.cell;
        let goal = old.goal()?;
        self.with_planner(who, braves, |walkable, search, cells| {
            let is_open = walkable.can_stand(rejoin) || goal == rejoin;
            let detour = search.route_within(REPAIR_BUDGET, None, walkable, start, rejoin, cells);
            detour.ok().filter(|_| is_open && cells.len() > 1)?;
            let steps = walkable.steps(start, cells.iter().copied().skip(1));
            (cells.len() <= ROUTE_LIMIT + 1).then(|| Route::new(goal, self.state.obstacles, steps))
        })
    }

    /// Why a character cannot get to a cell.
    pub fn why_no_route(self, who: CharacterId, goal: CellId) -> Phrase<'a> {
        let Some(start) = self.place(who.entity()).cell else { return Phrase::NoRoute };
        self.with_planner(who, None, |walkable, search: &mut RouteSearch, cells| {
            let unobstructed = walkable.unobstructed();
            if search.route(unobstructed, start, goal, cells).is_ok() {
                let obstacle = cells.iter().skip(1).find_map(|&cell| self.obstacles().find(|&(_, shut)| shut == cell));
                return obstacle.map_or(Phrase::NoRoute, |(entity, _)| {
                    let noun = self.story.noun(entity);
                    if self.flag(entity, Property::LOCKED) {
                        Phrase::Locked { door: noun }
                    } else {
                        Phrase::InTheWay { thing: noun }
                    }
                });
            }
            let mut could = |mobility| {
                search
                    .route_within(usize::MAX, None, WalkableMap { mobility, ..unobstructed }, start, goal, cells)
                    .is_ok()
            };
            let [height, step, reach] =
                [Property::HEIGHT, Property::STEP, Property::REACH].map(|of| Metres(self.number(who.entity(), of)));
            let is_intangible = self.flag(who.entity(), Property::INTANGIBLE);
            if !is_intangible && could(Mobility::new(Metres(0.1), step, reach, false)) {
                Phrase::TooLow
            } else if could(Mobility::new(height, step, Metres(reach.0.max(1.0) * 2.0), is_intangible)) {
                Phrase::TooFar
            } else {
                Phrase::NoRoute
            }
        })
    }
}
