//! What can be perceived from a seat.

use callboard_engine::Scene;
use callboard_model::{Cell, CellId, CharacterId, EntityId, Fill, Map, Property, RoomId, Table};
use callboard_protocol::{MapDescription, describe_setting};
use callboard_runtime::{Drama, layer_of};
use serde_json::Value;

use super::register::Seat;

#[derive(Clone, Copy)]
enum Eyes {
    Player(CharacterId),
    /// Those of an audience, who see the whole stage.
    Audience,
    /// An edit has taken away the seat's player.
    Shut,
}

#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub scene: Scene<'a>,
    eyes: Eyes,
}

/// The parts of a story that a seat has come across.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Those that it has been in or next to, as on the map that a player can ask for.
    rooms: Vec<RoomId>,
    entities: Vec<EntityId>,
}

impl<'a> Viewpoint<'a> {
    pub fn of(drama: &'a Drama, seat: &Seat) -> Self {
        let eyes = match seat.player() {
            Some(who) => drama.story().player(Some(who)).map_or(Eyes::Shut, Eyes::Player),
            None => Eyes::Audience,
        };
        Self { scene: drama.scene(), eyes }
    }

    pub fn sees(self, entity: EntityId) -> bool {
        match self.eyes {
            Eyes::Player(who) => entity == who.entity() || self.scene.sees(who, entity),
            Eyes::Audience => self.scene.place(entity).cell.is_some() && self.scene.flag(entity, Property::VISIBLE),
            Eyes::Shut => false,
        }
    }

    pub fn sees_id(self, id: &str) -> bool {
        self.scene.story.entity_called(id).is_some_and(|entity| self.sees(entity))
    }

    pub fn has_visited(self, room: RoomId) -> bool {
        match self.eyes {
            Eyes::Player(who) => self.scene.has_visited(who, room),
            Eyes::Audience => true,
            Eyes::Shut => false,
        }
    }

    pub fn setting(self) -> Setting {
        let story = self.scene.story;
        let areas = &story.map.areas;
        let is_on_map =
            |&room: &RoomId| self.has_visited(room) || areas[room].exits.iter().any(|it| self.has_visited(it.to));
        let is_known = |&entity: &EntityId| {
            self.sees(entity) || matches!(self.eyes, Eyes::Player(who) if self.scene.remembers(who, entity))
        };
        let entities = story.characters.ids().map(CharacterId::entity).chain(story.scenery());
        Setting { rooms: areas.ids().filter(is_on_map).collect(), entities: entities.filter(is_known).collect() }
    }
}

impl Setting {
    /// As much of what `describe` gives as the seat knows.
    pub fn describe(&self, story: &callboard_model::Story) -> Value {
        let cells: Table<CellId, Cell> = story.map.cells.ids().map(|cell| self.as_known(&story.map, cell)).collect();
        let map = MapDescription::part(story, &cells, |room| self.has_room(room));
        describe_setting(story, &map, &self.entities)
    }

    /// Whether the seat knows of some floor in a column of one of the map's layers.
    pub fn has_floor(&self, map: &Map, column: (isize, isize), layer: usize) -> bool {
        let is_known = |cell: &Cell| cell.room.map_or(cell.door.is_none(), |room| self.has_room(room));
        map.column(column).any(|(id, cell)| layer_of(map, id) == layer && cell.fill == Fill::Floor && is_known(cell))
    }

    fn has_room(&self, room: RoomId) -> bool {
        self.rooms.binary_search(&room).is_ok()
    }

    /// Known floor is shown with the walls and doors round it. Everything else is air.
    fn as_known(&self, map: &Map, id: CellId) -> Cell {
        let (cell, (x, y), layer) = (map.cells[id], map.column_of(id), layer_of(map, id));
        let is_beside_floor =
            || Map::AROUND.iter().any(|(across, down)| self.has_floor(map, (x + across, y + down), layer));
        if self.has_floor(map, (x, y), layer) {
            cell
        } else if (cell.fill == Fill::Wall || cell.door.is_some()) && is_beside_floor() {
            Cell { room: None, ..cell }
        } else {
            Cell::AIR
        }
    }
}
