//! A story's fixed parts, for a client that draws or drives it.

use callboard_model::*;
use serde_json::{Value as Json, json};

use crate::{Drama, overview};

/// The protocol's version. Additions leave it as it is.
const PROTOCOL: u32 = 1;

pub fn story(drama: &Drama) -> Json {
    let scene = drama.stage.scene();
    let story = scene.story;
    let variable = |variable: &Variable| {
        let starts = overview::json(scene, variable.starts, variable.of_type);
        json!({"name": variable.id, "type": type_name(story, variable.of_type), "starts": starts})
    };
    let verb = |verb: &Verb| json!({"id": verb.id, "words": verb.words, "help": verb.help, "roles": parameters(story, verb.operator)});
    let operator = |&id: &OptionId| json!({"id": story.options[id].id, "parameters": parameters(story, id)});
    json!({
        "protocol": PROTOCOL,
        "title": story.title,
        "map": map(story),
        "plot": story.plot.iter().map(|point| plot_point(story, point)).collect::<Json>(),
        "variables": story.variables.iter().map(variable).collect::<Json>(),
        "hosted": story.characters.ids().filter(|&who| story.characters[who].is_hosted).map(|who| story.id_of(who.entity())).collect::<Json>(),
        "controls": drama.story().controls(),
        "signals": *story.signals,
        "verbs": story.language.verbs.iter().map(verb).collect::<Json>(),
        "operators": story.operators.iter().map(operator).collect::<Json>(),
    })
}

fn map(story: &Story) -> Json {
    let map = &story.map;
    let letter = |cell: &Cell| match cell.fill {
        Fill::Air => ' ',
        Fill::Wall => '#',
        Fill::Floor if cell.door.is_some() => '+',
        Fill::Floor => '.',
    };
    let rows = |layer: &[Cell]| {
        layer.chunks(map.width).map(|row| row.iter().map(letter).collect::<String>()).collect::<Json>()
    };
    let room = |(id, area): (RoomId, &Area)| {
        let (entity, Vector { x, y, z }) = (&story.entities[story.room_entity(id)], map.centre(area.spots[0]));
        let exits: Json = area.exits.iter().map(|exit| story.room_id(exit.to)).collect();
        json!({"id": entity.id, "name": entity.name, "x": x, "y": y, "z": z, "exits": exits})
    };
    let zone = |zone: &Zone| {
        let corners: Json = zone.corners.iter().map(|corner| json!([corner.x, corner.y])).collect();
        json!({"id": story.id_of(zone.entity), "corners": corners})
    };
    json!({
        "width": map.width,
        "height": map.height,
        "cell_size": map.cell_size,
        "layers": map.cells.chunks((map.width * map.height).max(1)).map(rows).collect::<Json>(),
        "zones": story.zones.iter().map(zone).collect::<Json>(),
        "rooms": map.areas.entries().map(room).collect::<Json>(),
    })
}

fn plot_point(story: &Story, point: &PlotPoint) -> Json {
    let ids = |points: &[PointId]| points.iter().map(|&other| story.plot[other].id.as_str()).collect::<Json>();
    json!({
        "id": point.id,
        "after": ids(&point.after),
        "after_any": ids(&point.after_any),
        "aim": point.aim,
        "within": point.within.map(Ticks::seconds),
        "roles": point.roles.iter().map(|&role| story.roles[role].id.as_str()).collect::<Json>(),
        "when": point.preconditions.iter().map(|precondition| precondition.text.as_str()).collect::<Json>(),
        "ending": point.ending,
    })
}

fn parameters(story: &Story, operator: OptionId) -> Json {
    let parameter = |parameter: &Parameter| json!({"name": parameter.id, "type": type_name(story, parameter.of_type)});
    story.options[operator].parameters.iter().map(parameter).collect()
}

fn type_name(story: &Story, of_type: Type) -> &str {
    match of_type {
        Type::Entity(kind) => &story.kinds[kind].id,
        Type::Truth => "truth",
        Type::Line => "line",
        Type::Fact => "fact",
        Type::Conversation => "conversation",
        _ => "number",
    }
}
