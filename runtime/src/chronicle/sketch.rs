//! Describing a story, and where its people are.

use callboard_engine::Scene;
use callboard_model::{Cell, CellId, CharacterId, Fill, Map, Story, Vector};

use super::entry::{Person, Spot, StorySketch};
use crate::overview::layer_of;

pub fn of(story: &Story) -> StorySketch {
    let map = &story.map;
    let person = |who: CharacterId| {
        let entity = &story.entities[who.entity()];
        Person { id: entity.id.clone(), name: entity.name.clone(), is_trainee: is_trainee(story, who) }
    };
    let rooms = map.areas.entries().map(|(room, area)| {
        (story.entities[story.room_entity(room)].name.clone(), spot(map, area.spots[0], map.centre(area.spots[0])))
    });
    StorySketch {
        title: story.title.clone(),
        people: story.characters.ids().map(person).collect(),
        cell_size: map.cell_size,
        layers: layers_in_letters(map, &map.cells),
        rooms: rooms.collect(),
        marks: story.mark_sheet.marks.iter().map(|mark| mark.id.clone()).collect(),
        pass_mark: story.mark_sheet.pass_mark,
    }
}

fn is_trainee(story: &Story, who: CharacterId) -> bool {
    let mut marked = story.mark_sheet.marks.iter().filter_map(|mark| mark.each.as_ref());
    story.is_player(who) || story.characters[who].is_hosted || marked.any(|&(kind, _)| story.is_a(who.entity(), kind))
}

/// Each layer of a map's `cells`, lowest first, as rows of letters: `#` wall, `.` floor, `+` door, and a space for air.
pub fn layers_in_letters(map: &Map, cells: &[Cell]) -> Vec<Vec<String>> {
    let letter = |cell: &Cell| match cell.fill {
        Fill::Air => ' ',
        Fill::Wall => '#',
        Fill::Floor if cell.door.is_some() => '+',
        Fill::Floor => '.',
    };
    let rows = |layer: &[Cell]| layer.chunks(map.width).map(|row| row.iter().map(letter).collect()).collect();
    cells.chunks((map.width * map.height).max(1)).map(rows).collect()
}

/// None while they are offstage.
pub fn spot_of(scene: Scene<'_>, who: CharacterId) -> Option<Spot> {
    let place = scene.place(who.entity());
    Some(spot(&scene.story.map, place.cell?, place.position))
}

fn spot(map: &Map, cell: CellId, position: Vector) -> Spot {
    let to_a_tenth = |metres: f64| (metres * 10.0).round() / 10.0;
    Spot { x: to_a_tenth(position.x), y: to_a_tenth(position.y), layer: layer_of(map, cell) }
}
