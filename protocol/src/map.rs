//! A story's map, for a client that draws it.

use callboard_model::{Area, Cell, CellId, Entity, Fill, Map, RoomId, Story, Table, Terrain, Vector, Zone};
use callboard_runtime::{layer_of, layers_in_letters};
use schemars::JsonSchema;
use serde::Serialize;

/// A grid of cells. A cell's corner is at its column and row times `cell_size`, as `x` and `y`.
#[derive(Serialize, JsonSchema)]
pub struct MapDescription {
    /// In cells.
    width: usize,
    /// In cells.
    height: usize,
    /// In metres.
    cell_size: f64,
    /// Each layer, lowest first, as rows of letters: `#` wall, `.` floor, `+` door, and a space for air.
    layers: Vec<Vec<String>>,
    /// Each layer's floor.
    floors: Vec<Vec<FloorRun>>,
    zones: Vec<ZoneDescription>,
    rooms: Vec<RoomDescription>,
}

/// Like cells of floor along a row. Giving them in runs keeps a large map small.
#[derive(Serialize, JsonSchema)]
struct FloorRun {
    column: usize,
    row: usize,
    /// In cells.
    length: usize,
    /// In metres, upward.
    z: f32,
    room: Option<String>,
    terrain: Option<String>,
}

/// A trigger zone.
#[derive(Serialize, JsonSchema)]
struct ZoneDescription {
    id: String,
    /// The `x` and `y` of each.
    corners: Vec<[f64; 2]>,
}

/// A room, with the `x`, `y` and `z` of a spot in it.
#[derive(Serialize, JsonSchema)]
struct RoomDescription {
    id: String,
    /// As it reads in a sentence.
    name: String,
    x: f64,
    y: f64,
    z: f64,
    layer: usize,
    /// The rooms that it leads to.
    exits: Vec<String>,
}

impl MapDescription {
    pub fn of(story: &Story) -> Self {
        let zone = |zone: &Zone| ZoneDescription {
            id: story.id_of(zone.entity),
            corners: zone.corners.iter().map(|corner| [corner.x, corner.y]).collect(),
        };
        Self { zones: story.zones.iter().map(zone).collect(), ..Self::part(story, &story.map.cells, |_| true) }
    }

    /// The map with `cells` in place of its own, only the rooms that pass a test, and no zones.
    pub fn part(story: &Story, cells: &Table<CellId, Cell>, has_room: impl Fn(RoomId) -> bool) -> Self {
        let map = &story.map;
        let layers = || cells.chunks((map.width * map.height).max(1));
        let room = |(id, area): (RoomId, &Area)| {
            let entity = &story.entities[story.room_entity(id)];
            let Vector { x, y, z } = map.centre(area.spots[0]);
            let exits = area.exits.iter().filter(|exit| has_room(exit.to)).map(|exit| story.room_id(exit.to)).collect();
            let layer = layer_of(map, area.spots[0]);
            RoomDescription { id: entity.id.clone(), name: entity.name.clone(), x, y, z, layer, exits }
        };
        Self {
            width: map.width,
            height: map.height,
            cell_size: map.cell_size,
            layers: layers_in_letters(map, cells),
            floors: layers().map(|layer| floors(story, layer)).collect(),
            zones: Vec::new(),
            rooms: map.areas.entries().filter(|&(id, _)| has_room(id)).map(room).collect(),
        }
    }
}

/// The column, row and layer of each cell that a door or a large thing fills.
pub fn footprint(map: &Map, entity: &Entity) -> Vec<[usize; 3]> {
    let place = |&cell: &CellId| {
        let (column, row) = map.column_of(cell);
        [column as usize, row as usize, layer_of(map, cell)]
    };
    entity.footprint.iter().map(place).collect()
}

fn floors(story: &Story, layer: &[Cell]) -> Vec<FloorRun> {
    let look = |cell: &Cell| (cell.fill, cell.room, cell.floor, cell.terrain);
    let mut floors = Vec::new();
    for (row, cells) in layer.chunks(story.map.width).enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(|one, next| look(one) == look(next)) {
            let Cell { fill, room, floor, terrain, .. } = run[0];
            if fill == Fill::Floor {
                floors.push(FloorRun {
                    column,
                    row,
                    length: run.len(),
                    z: floor,
                    room: room.map(|room| story.room_id(room)),
                    terrain: (terrain != Terrain::PLAIN).then(|| story.map.terrains[terrain].id.clone()),
                });
            }
            column += run.len();
        }
    }
    floors
}
