//! Cutting a large map apart at its doorways, so that no route needs work on the whole of it.
//!
//! A *portal* is a cell from which one move leads into another room. The other cells of a room make a *district*, and so
//! do those of no room. Every route from one district to another passes through a portal.

use callboard_model::{CellId, Id, Map, Table};

use super::known_moves::for_each_move;
use super::{KnownMoves, WalkableMap};

/// Each district keeps a way from each of its cells to each of its portals, at 16 bytes a way. A map is left whole if
/// that would come to more than the first figure for each of its cells, or the second in all.
const MOST_WAYS: (usize, usize) = (16, 6_000_000);
/// It is also left whole if more pairs of portals than this share a district, since each new goal has to look at them.
const MOST_PAIRS: usize = 50_000;

#[derive(Debug)]
pub struct Districts {
    pub all: Vec<District>,
    pub portals: Vec<CellId>,
    /// How many cells the largest district has.
    pub largest: usize,
    addresses: Table<CellId, Address>,
}

#[derive(Debug, Default)]
pub struct District {
    pub cells: Vec<CellId>,
    /// Those that are one move from any of its cells, by their places in [`Districts::portals`].
    pub portals: Vec<usize>,
}

/// Where a cell is listed.
#[derive(Clone, Copy, Debug)]
pub enum Address {
    Portal(u32),
    Within { district: u32, place: u32 },
}

impl Districts {
    pub fn new(known: &KnownMoves, walkable: WalkableMap<'_>) -> Self {
        let (walkable, map) = (walkable.unobstructed(), walkable.map);
        let room_of = |cell: CellId| map.cells[cell].room.map_or(0, |room| room.index() + 1);
        // One side of a threshold is enough. A doorway is in no room, so it is the side that is taken.
        let is_portal = |cell: CellId| {
            let mut leads_out = false;
            if walkable.can_stand(cell) {
                for_each_move(Some(known), walkable, cell, |step| leads_out |= room_of(step.to) > room_of(cell));
            }
            leads_out
        };
        let mut districts = Self::sorted(map, |cell| (!is_portal(cell)).then(|| room_of(cell)));
        districts.list_portals(walkable);
        if districts.are_affordable(map) { districts } else { Self::sorted(map, |_| Some(0)) }
    }

    /// Lists every cell under its district or, if it has none, as a portal.
    fn sorted(map: &Map, district_of: impl Fn(CellId) -> Option<usize>) -> Self {
        let (mut all, mut portals) = (Vec::<District>::new(), Vec::new());
        let list = |cell: CellId| {
            let Some(district) = district_of(cell) else {
                portals.push(cell);
                return Address::Portal(portals.len() as u32 - 1);
            };
            all.resize_with(all.len().max(district + 1), District::default);
            all[district].cells.push(cell);
            Address::Within { district: district as u32, place: all[district].cells.len() as u32 - 1 }
        };
        let addresses = map.cells.ids().map(list).collect();
        let largest = all.iter().map(|district| district.cells.len()).max().unwrap_or(1);
        Self { all, portals, largest, addresses }
    }

    fn list_portals(&mut self, walkable: WalkableMap<'_>) {
        for (portal, &cell) in self.portals.iter().enumerate() {
            walkable.moves(cell, |step| {
                if let Address::Within { district, .. } = self.addresses[step.to] {
                    self.all[district as usize].portals.push(portal);
                }
            });
        }
        self.all.iter_mut().for_each(|district| district.portals.dedup());
    }

    fn are_affordable(&self, map: &Map) -> bool {
        let ways: u64 = self.all.iter().map(|it| it.portals.len() as u64 * it.cells.len() as u64).sum();
        let pairs: u64 = self.all.iter().map(|it| (it.portals.len() as u64).pow(2)).sum();
        ways <= (MOST_WAYS.0 * map.cells.len()).min(MOST_WAYS.1) as u64
            && pairs + self.portals.len() as u64 <= MOST_PAIRS as u64
    }

    #[inline]
    pub fn address(&self, cell: CellId) -> Address {
        self.addresses[cell]
    }

    /// None for a portal.
    #[inline]
    pub fn district_of(&self, cell: CellId) -> Option<usize> {
        if let Address::Within { district, .. } = self.addresses[cell] { Some(district as usize) } else { None }
    }

    /// A cell's place among those of a district, if it is one of them.
    #[inline]
    pub fn place_in(&self, district: usize, cell: CellId) -> Option<usize> {
        match self.addresses[cell] {
            Address::Within { district: its, place } if its as usize == district => Some(place as usize),
            _ => None,
        }
    }
}
