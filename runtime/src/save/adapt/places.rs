//! Putting everything back where it was, on a map that may have changed.

use callboard_model::{CellId, EntityId, Fill, Id, Map, Phrase, Property, RoomId, Start, Vector};

use super::Adapter;
use crate::save::named::{NamedEntity, NamedPlace, map_hash};

/// The furthest from the origin that a host can track a body, in metres.
const FURTHEST_TRACKED: f64 = 1e6;

impl Adapter<'_, '_, '_> {
    pub fn places(&mut self, saved: &[(EntityId, &NamedEntity)]) {
        let map = &self.story.map;
        let regions = (self.named.map != Some(map_hash(map))).then(|| Regions::of(map));
        let places = saved.iter().filter_map(|&(id, saved)| Some((id, saved.place.as_ref()?)));
        // A thing may now hold what held it at the start.
        places.clone().for_each(|(id, _)| self.world.state.places[id].holder = None);
        for (id, place) in places {
            match place {
                NamedPlace::Offstage => self.world.remove(id),
                NamedPlace::HeldBy(holder) => match self.names.entity(holder) {
                    Some(holder) => self.world.give(id, holder),
                    None => self.go_back_to_the_start(id),
                },
                NamedPlace::At { room, position } => self.stand(id, room.as_ref(), *position, regions.as_ref()),
            }
        }
        self.world.carry_along();
    }

    fn go_back_to_the_start(&mut self, id: EntityId) {
        if let Start::HeldBy(holder) = self.story.entities[id].starts {
            self.world.give(id, holder);
        }
        self.names.note(Phrase::LoadPlaceLost { id: &self.story.id_of(id) });
    }

    /// Puts an entity back on its spot or, if it cannot stay there, elsewhere in the same room. There are `regions` if
    /// the map may have changed.
    fn stand(&mut self, id: EntityId, room: Option<&String>, position: Vector, regions: Option<&Regions>) {
        let (story, map) = (self.story, &self.story.map);
        let room = self.names.any_entity(room).and_then(|room| story.as_room(room));
        let is_in_range = [position.x, position.y, position.z].iter().all(|part| part.abs() <= FURTHEST_TRACKED);
        let cell = match regions {
            // A host may have put it anywhere, even off the map.
            None => map.cell_at(position).or(room.map(|room| map.areas[room].spots[0])),
            Some(regions) => map.cell_at(position).filter(|&cell| self.can_stay(id, cell, room, regions)),
        };
        match (cell.filter(|_| is_in_range), room) {
            (Some(cell), _) => {
                self.world.put_at(id, cell, position);
                // A doorway is in no room, and keeps the one that it was entered from.
                if map.cells[cell].room.is_none() && story.entities[id].footprint.is_empty() {
                    self.world.set_room(id, room);
                }
            }
            (None, Some(room)) => {
                let spots = &map.areas[room].spots;
                let in_turn = spots.iter().cycle().skip(id.index() % spots.len()).take(spots.len());
                let is_open = |&spot: &CellId| regions.is_none_or(|regions| regions.leads_out(map, spot, room));
                let spot = in_turn.copied().find(is_open).unwrap_or(spots[0]);
                let spot = story.as_character(id).map_or(spot, |who| self.world.scene().footing_near(who, spot));
                self.world.put_at(id, spot, map.centre(spot));
                self.names.note(Phrase::LoadMapChanged { id: &story.id_of(id) });
            }
            (None, None) => self.go_back_to_the_start(id),
        }
    }

    /// Whether a cell is still open floor in the same room, and not walled off from the room's ways out.
    fn can_stay(&self, id: EntityId, cell: CellId, room: Option<RoomId>, regions: &Regions) -> bool {
        let map = &self.story.map;
        if map.cells[cell].room.is_some_and(|now| Some(now) != room) {
            return false;
        }
        self.world.scene().flag(id, Property::INTANGIBLE)
            || (map.cells[cell].fill == Fill::Floor && room.is_none_or(|room| regions.leads_out(map, cell, room)))
    }
}

/// The parts into which walls divide the map, seen from above. Doors, heights and gaps divide nothing, since there may
/// be a way through or over them.
struct Regions(Vec<Option<u32>>);

impl Regions {
    fn of(map: &Map) -> Self {
        let is_wall = |column| {
            let mut surfaces = map.column(column).peekable();
            surfaces.peek().is_some() && surfaces.all(|(_, cell)| cell.fill == Fill::Wall)
        };
        let mut regions = vec![None; map.width * map.height];
        let mut waiting = Vec::new();
        for first in 0..regions.len() {
            waiting.push(map.column_of(CellId::new(first)));
            while let Some((x, y)) = waiting.pop() {
                let is_on_the_map = (x as usize) < map.width && (y as usize) < map.height;
                let Some(region) = is_on_the_map.then(|| &mut regions[y as usize * map.width + x as usize]) else {
                    continue;
                };
                if region.is_none() && !is_wall((x, y)) {
                    *region = Some(first as u32);
                    waiting.extend(Map::AROUND[..4].iter().map(|(across, down)| (x + across, y + down)));
                }
            }
        }
        Self(regions)
    }

    /// Whether a cell is joined to one of a room's exits or, if it has none, to its middle.
    fn leads_out(&self, map: &Map, cell: CellId, room: RoomId) -> bool {
        let region = |cell: CellId| self.0[cell.index() % self.0.len()];
        let area = &map.areas[room];
        match &area.exits[..] {
            [] => region(area.spots[0]) == region(cell),
            exits => exits.iter().any(|exit| region(exit.from) == region(cell)),
        }
    }
}
