//! Cheapest routes from one [district](super::districts) to another.
//!
//! Each district knows the way from each of its cells to each of its portals. So a new goal needs only a search of the
//! portals, and a new obstacle has only the [crossings](super::crossings) beside it mended.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use callboard_model::{CellId, Map, RoomMask};

use super::crossings::{Crossing, CrossingSite, Leg};
use super::districts::{Address, Districts};
use super::recently_used::RecentlyUsed;
use super::visits::cells_around;
use super::{DistanceField, Flood, KnownMoves, Source, WalkableMap};

/// For how many sets of obstacles a network is kept.
const NETWORKS_KEPT: usize = 16;

/// What it costs to pass a portal of a room that is shunned, in metres. Almost any way round is cheaper.
const SHUNNED_PORTAL: f64 = 10_000.0;

/// The crossing of one district to each of its portals.
type Crossings = Vec<Crossing>;

/// The networks of one sort of body, among the obstacles that it has lately met.
#[derive(Debug)]
pub struct PortalNetworks {
    districts: Arc<Districts>,
    /// By district.
    unobstructed: Vec<Crossings>,
    networks: RecentlyUsed<u64, Arc<PortalNetwork>>,
    /// By district, and the obstacles in it or beside it.
    crossings: RecentlyUsed<(usize, Vec<CellId>), Arc<Crossings>>,
    flood: Flood,
}

/// How the portals are joined, among one set of obstacles.
#[derive(Debug)]
pub struct PortalNetwork {
    pub districts: Arc<Districts>,
    crossings: Vec<Arc<Crossings>>,
    is_open: Vec<bool>,
    /// For each portal, the legs to those that it can get to without passing another.
    links: Vec<Vec<(usize, Leg)>>,
}

/// How far each portal is from one goal.
#[derive(Debug)]
pub struct GoalDistances {
    portals: Vec<Option<Remainder>>,
    /// The districts from which the goal is entered. There are several only if it is a portal, or in a wall.
    homes: Vec<usize>,
}

/// What is left of a route, from a portal on.
#[derive(Clone, Copy, Debug)]
struct Remainder {
    length: f32,
    cost: f64,
    /// It passes through no other portal.
    is_direct: bool,
}

impl PortalNetworks {
    pub fn new(known: &KnownMoves, walkable: WalkableMap<'_>) -> Self {
        let (networks, crossings, mut flood) = Default::default();
        let districts = Arc::new(Districts::new(known, walkable));
        let cross = |district| {
            sites(&districts, district, known, walkable.unobstructed())
                .map(|site| Crossing::flooded(site, &mut flood))
                .collect()
        };
        let unobstructed = (0..districts.all.len()).map(cross).collect();
        Self { districts, unobstructed, networks, crossings, flood }
    }

    /// `obstacles` is the key of the map's obstacles.
    pub fn among(&mut self, known: &KnownMoves, walkable: WalkableMap<'_>, obstacles: u64) -> Arc<PortalNetwork> {
        let Self { districts, unobstructed, networks, crossings, flood } = self;
        let make = || {
            let limit = districts.all.len() + NETWORKS_KEPT;
            let of_district = |(district, nearby): (usize, Vec<CellId>)| {
                let walkable = WalkableMap { obstacles: &nearby, ..walkable };
                let portals = sites(districts, district, known, walkable).zip(&unobstructed[district]);
                let cross = || Arc::new(portals.map(|(site, crossing)| crossing.obstructed(site, flood)).collect());
                crossings.get_or_make((district, nearby.clone()), limit, cross).clone()
            };
            let crossings = obstacles_by_district(districts, walkable).into_iter().enumerate().map(of_district);
            Arc::new(PortalNetwork::new(districts.clone(), crossings.collect(), walkable))
        };
        networks.get_or_make(obstacles, NETWORKS_KEPT, make).clone()
    }
}

/// For each district, the obstacles that could change a move in it.
fn obstacles_by_district(districts: &Districts, walkable: WalkableMap<'_>) -> Vec<Vec<CellId>> {
    let mut nearby = vec![Vec::new(); districts.all.len()];
    for &obstacle in walkable.obstacles.iter().filter(|&&obstacle| !only_shuts_a_portal(districts, walkable, obstacle))
    {
        let cells = cells_around(walkable.map, obstacle).chain([obstacle]);
        cells.filter_map(|cell| districts.district_of(cell)).for_each(|district| nearby[district].push(obstacle));
    }
    nearby.iter_mut().for_each(Vec::dedup);
    nearby
}

/// Whether an obstacle stands on a portal, and stops no move but those onto itself. A locked door is like that, so to turn
/// its key leaves the rooms beside it as they were charted.
fn only_shuts_a_portal(districts: &Districts, walkable: WalkableMap<'_>, obstacle: CellId) -> bool {
    let open_moves = |among: WalkableMap<'_>, from: CellId| {
        let mut moves = Vec::new();
        among.moves(from, |step| moves.extend(walkable.can_stand(step.to).then_some(step.to)));
        moves
    };
    let mut around = cells_around(walkable.map, obstacle).filter(|&cell| walkable.can_stand(cell));
    districts.district_of(obstacle).is_none()
        && around.all(|cell| open_moves(walkable, cell) == open_moves(walkable.unobstructed(), cell))
}

/// A district with each of its portals in turn.
fn sites<'a>(
    districts: &'a Districts,
    district: usize,
    known: &'a KnownMoves,
    walkable: WalkableMap<'a>,
) -> impl Iterator<Item = CrossingSite<'a>> {
    let portals = districts.all[district].portals.iter().map(|&portal| districts.portals[portal]);
    portals.map(move |portal| CrossingSite { districts, district, portal, known, walkable })
}

impl PortalNetwork {
    fn new(districts: Arc<Districts>, crossings: Vec<Arc<Crossings>>, walkable: WalkableMap<'_>) -> Self {
        let is_open = districts.portals.iter().map(|&cell| walkable.can_stand(cell)).collect();
        let mut network = Self { districts, crossings, is_open, links: Vec::new() };
        network.links = network.districts.portals.iter().map(|&cell| network.legs_from(walkable, cell)).collect();
        network
    }

    /// The cheapest leg from any cell to each open portal that it can get to without passing another.
    fn legs_from(&self, walkable: WalkableMap<'_>, cell: CellId) -> Vec<(usize, Leg)> {
        let mut legs = Vec::new();
        walkable.moves(cell, |step| {
            let first = Leg { next: step.to, length: step.length as f32, cost: step.cost };
            match self.districts.address(step.to) {
                Address::Portal(portal) => legs.push((portal as usize, first)),
                Address::Within { district, place } => legs.extend(
                    self.legs_out(district, place)
                        .map(|(portal, leg)| (portal, first.followed_by(leg.length, leg.cost))),
                ),
            }
        });
        legs.sort_by(|(one, its_leg), (other, others_leg)| {
            one.cmp(other).then(its_leg.cost.total_cmp(&others_leg.cost))
        });
        legs.dedup_by_key(|(portal, _)| *portal);
        legs
    }

    /// The same for a cell of a district, which has only to be looked up.
    #[inline]
    fn legs_out(&self, district: u32, place: u32) -> impl Iterator<Item = (usize, Leg)> {
        let crossings = self.districts.all[district as usize].portals.iter().zip(&*self.crossings[district as usize]);
        let open = crossings.filter(|&(&portal, _)| self.is_open[portal]);
        open.filter_map(move |(&portal, crossing)| Some((portal, crossing.leg(place as usize)?)))
    }

    /// Searches the portals outward from a goal. A leg costs the same in both directions.
    pub fn distances_to(&self, walkable: WalkableMap<'_>, goal: CellId, shuns: RoomMask) -> GoalDistances {
        let tolls = self.tolls(walkable.map, shuns);
        let mut portals = vec![None::<Remainder>; self.links.len()];
        let mut frontier = BinaryHeap::new();
        for (portal, Leg { length, cost, .. }) in self.legs_from(walkable, goal) {
            let cost = cost + tolls[portal];
            portals[portal] = Some(Remainder { length, cost, is_direct: true });
            // Costs are never negative, so their bits sort as they do.
            frontier.push(Reverse((cost.to_bits(), portal)));
        }
        while let Some(Reverse((bits, nearest))) = frontier.pop() {
            let Some(left) = portals[nearest].filter(|left| left.cost.to_bits() == bits) else { continue };
            for &(portal, link) in &self.links[nearest] {
                let Leg { length, cost, .. } = link.followed_by(left.length, left.cost + tolls[portal]);
                if portals[portal].is_none_or(|known| cost < known.cost) {
                    portals[portal] = Some(Remainder { length, cost, is_direct: false });
                    frontier.push(Reverse((cost.to_bits(), portal)));
                }
            }
        }
        let mut homes = Vec::new();
        walkable.moves(goal, |step| homes.extend(self.districts.district_of(step.to)));
        GoalDistances { portals, homes }
    }

    /// What it costs to pass each portal, for a body that shuns some rooms.
    fn tolls(&self, map: &Map, shuns: RoomMask) -> Vec<f64> {
        let mut tolls = vec![0.0; self.links.len()];
        let is_shunned = |cell: &CellId| map.cells[*cell].room.is_some_and(|room| shuns.may_hold(room));
        for district in self.districts.all.iter().filter(|it| it.cells.first().is_some_and(is_shunned)) {
            district.portals.iter().for_each(|&portal| tolls[portal] = SHUNNED_PORTAL);
        }
        tolls
    }

    /// Whether the cheapest route from a cell may pass through no more portals, so that they cannot show the way.
    #[inline]
    pub fn is_on_last_leg(&self, distances: &GoalDistances, cell: CellId) -> bool {
        match self.districts.address(cell) {
            Address::Portal(portal) => distances.portals[portal as usize].is_some_and(|left| left.is_direct),
            Address::Within { district, .. } => distances.homes.contains(&(district as usize)),
        }
    }

    /// The next cell toward the goal by way of a portal, and the metres left to go. None if there is no such route.
    #[inline]
    pub fn way_from(&self, distances: &GoalDistances, cell: CellId) -> Option<(CellId, f32)> {
        let to_goal =
            |(portal, leg): (usize, Leg)| distances.portals[portal].map(|it| leg.followed_by(it.length, it.cost));
        let by_cost = |one: &Leg, other: &Leg| one.cost.total_cmp(&other.cost);
        let cheapest = match self.districts.address(cell) {
            Address::Portal(portal) => self.links[portal as usize].iter().copied().filter_map(to_goal).min_by(by_cost),
            Address::Within { district, place } => self.legs_out(district, place).filter_map(to_goal).min_by(by_cost),
        };
        cheapest.map(|leg| (leg.next, leg.length))
    }

    /// The way to a goal from each cell of its own district. It may lead to a portal, if to go out and in again is cheapest.
    pub fn field_within(
        &self,
        district: usize,
        distances: &GoalDistances,
        goal: CellId,
        flood: &mut Flood,
        known: &KnownMoves,
        walkable: WalkableMap<'_>,
    ) -> DistanceField {
        let districts = &self.districts;
        let source = |&portal: &usize| {
            distances.portals[portal].map(|left| Source {
                cell: districts.portals[portal],
                cost: left.cost,
                length: left.length,
            })
        };
        let sources = districts.all[district].portals.iter().filter_map(source).chain([Source::goal(goal)]);
        flood.spread(known, walkable, sources, |cell| districts.district_of(cell) == Some(district));
        flood.field(districts.all[district].cells.iter().copied())
    }
}
