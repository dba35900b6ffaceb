//! Where each character can walk in the world as it is now, and by which route.

use callboard_model::{
    CellId, CharacterId, EntityId, Giver, Map, Metres, Property, RoomId, RoomMask, Route, Seconds, TerrainId,
};

use crate::Scene;
use crate::navigation::{Atlas, Mobility, RouteSearch, Trip, WalkableMap, is_small};

/// Even a route that needs no search takes as long as trying this many rules.
const ROUTE_TRIES: usize = 8;

impl Scene<'_> {
    /// The locked doors and solid things, with each cell that they shut.
    pub(crate) fn obstacles(self) -> impl Iterator<Item = (EntityId, CellId)> {
        let is_shut = move |&id: &EntityId| {
            (self.flag(id, Property::LOCKED) && !self.is_container(id))
                || (self.flag(id, Property::SOLID) && self.place(id).holder.is_none())
        };
        let footprint = move |id: EntityId| self.story.entities[id].footprint.iter().copied();
        self.story
            .scenery()
            .filter(is_shut)
            .flat_map(move |id| self.place(id).cell.into_iter().chain(footprint(id)).map(move |cell| (id, cell)))
    }

    /// Lends the map as a character can use it.
    #[inline]
    pub fn with_walkable_map<T>(self, who: CharacterId, use_it: impl FnOnce(WalkableMap<'_>) -> T) -> T {
        let length = |property| Metres(self.number(who.entity(), property));
        let intangible = self.flag(who.entity(), Property::INTANGIBLE);
        let mobility =
            Mobility::new(length(Property::HEIGHT), length(Property::STEP), length(Property::REACH), intangible)
                .shunning(self.rooms_shunned_by(who));
        let obstacles =
            self.navigator.sorted_obstacles(self.state.obstacles, || self.obstacles().map(|(_, cell)| cell));
        use_it(WalkableMap { map: &self.story.map, mobility, obstacles: &obstacles, goal: None })
    }

    #[inline]
    fn rooms_shunned_by(self, who: CharacterId) -> RoomMask {
        let Some(Giver::Direction(slot)) = self.state.minds[who].order.as_ref().map(|order| order.giver) else {
            return RoomMask::default();
        };
        self.state.under_way.get(slot).and_then(Option::as_ref).map(|given| given.shuns).unwrap_or_default()
    }

    /// The cell that a character makes for to come to an entity.
    #[inline]
    pub fn cell_to_make_for(self, who: CharacterId, target: EntityId) -> Option<CellId> {
        self.spot_beside(who, target).or(self.place(target).cell)
    }

    /// Where a character can stand beside a solid thing that is so large that nobody can come up to its middle. None for
    /// anything else.
    #[inline]
    pub fn spot_beside(self, who: CharacterId, thing: EntityId) -> Option<CellId> {
        /// So many of the nearest spots are tried for a route.
        const SPOTS_TRIED: usize = 8;
        let (map, footprint) = (&self.story.map, &self.story.entities[thing].footprint);
        let middle = self.place(thing).cell.filter(|_| footprint.len() > 1 && self.flag(thing, Property::SOLID))?;
        let mut spots = self.with_walkable_map(who, |walkable| {
            let beside = |cell: CellId| {
                let (x, y) = map.column_of(cell);
                Map::AROUND[..4].iter().filter_map(move |(across, down)| walkable.stride(cell, (x + across, y + down)))
            };
            let is_shut_in = beside(middle).next().is_none();
            is_shut_in.then(|| footprint.iter().flat_map(|&cell| beside(cell)).collect::<Vec<_>>())
        })?;
        let distance = |spot: CellId| map.centre(spot).distance(self.place(who.entity()).position);
        spots.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        spots.into_iter().take(SPOTS_TRIED).find(|&spot| self.route(who, spot, None).is_some())
    }

    /// Where a player should stand in the next room in place of some `spot`, if the shortest route to that would take them
    /// round by other rooms. They mean to go through the door.
    pub fn spot_by_the_door(self, who: CharacterId, room: RoomId, spot: CellId) -> Option<CellId> {
        let (map, place) = (&self.story.map, self.place(who.entity()));
        let apart = |one: CellId, other: CellId| map.centre(one).distance(map.centre(other));
        let exits = || map.areas[room].exits.iter();
        let door = exits().find(|exit| self.story.is_player(who) && Some(exit.to) == place.room)?.from;
        exits().find(|exit| Some(exit.to) != place.room && apart(exit.from, spot) < apart(door, spot))?;
        let metres_to = |goal| Some(self.route(who, goal, None)?.1.0);
        let spots = map.areas[room].spots.iter().copied();
        let is_roundabout = metres_to(spot)? + map.cell_size / 100.0 < metres_to(door)? + apart(door, spot);
        spots.filter(|_| is_roundabout).min_by(|&a, &b| apart(door, a).total_cmp(&apart(door, b)))
    }

    /// The cell itself if a character can stand there, or else one beside it.
    pub fn footing_near(self, who: CharacterId, cell: CellId) -> CellId {
        self.with_walkable_map(who, |walkable| {
            let (x, y) = walkable.map.column_of(cell);
            let mut beside =
                Map::AROUND.iter().filter_map(|(across, down)| walkable.stride(cell, (x + across, y + down)));
            if walkable.can_stand(cell) { cell } else { beside.next().unwrap_or(cell) }
        })
    }

    /// The next cells of a character's cheapest route to a goal, with the whole route's length. None if there is no
    /// way. The last cell is the goal even if it cannot be stood on.
    pub fn route(self, who: CharacterId, goal: CellId, braves: Option<TerrainId>) -> Option<(Route, Metres)> {
        let start = self.place(who.entity()).cell?;
        self.with_walkable_map(who, |walkable| {
            let (mut planner, obstacles) = (self.navigator.planner(), self.state.obstacles);
            let route = planner.plan(Trip { walkable: walkable.braving(braves), obstacles, start, goal });
            self.meter.note_search(planner.effort);
            self.note_routine_work(ROUTE_TRIES);
            route
        })
    }

    /// Charts a large map for the cast now, so that no tick has to.
    pub fn prepare_routes(self) {
        if is_small(&self.story.map) {
            return;
        }
        let mut charted = Vec::new();
        for who in self.story.characters.ids() {
            self.with_walkable_map(who, |walkable| {
                if !charted.contains(&walkable.mobility) && charted.len() < Atlas::capacity(walkable.map) {
                    charted.push(walkable.mobility);
                    self.navigator.planner().prepare(walkable, self.state.obstacles);
                }
            });
        }
    }

    /// Lends the map as a character can use it, with a search and somewhere to put its cells.
    pub(super) fn with_planner<T>(
        self,
        who: CharacterId,
        braves: Option<TerrainId>,
        plan: impl FnOnce(WalkableMap<'_>, &mut RouteSearch, &mut Vec<CellId>) -> T,
    ) -> T {
        self.with_walkable_map(who, |walkable| {
            let planner = &mut *self.navigator.planner();
            plan(walkable.braving(braves), &mut planner.search, &mut planner.searched)
        })
    }

    /// How long a character needs to walk to an entity, if there is a way.
    pub fn walk_time(self, who: CharacterId, target: EntityId) -> Option<Seconds> {
        if self.story.as_room(target).is_some() && self.is_at(who.entity(), target) {
            return Some(Seconds(0.0));
        }
        self.walk_time_to_cell(who, self.cell_to_make_for(who, target)?)
    }

    pub fn walk_time_to_cell(self, who: CharacterId, goal: CellId) -> Option<Seconds> {
        let (_, length) = self.route(who, goal, None)?;
        let speed = self.number(who.entity(), Property::SPEED);
        (speed > 0.0).then(|| Seconds(length.0 / speed))
    }
}
