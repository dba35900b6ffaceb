//! `stage.set`: the map and the cast, with how the story says that they look.

use callboard_model::{
    Cell, EntityId, Fill, Kind, Look, Phrase, Pose, Pronouns, Property, Start, Story, Vector, capitalised,
};
use callboard_runtime::Drama;
use serde_json::{Map, Value};

use super::object;

/// All that never changes on a drama's stage.
pub fn stage_set(drama: &Drama) -> Value {
    let story = drama.story().compiled();
    let shown = story.entities.ids().filter(|&entity| !story.is_a(entity, Kind::ZONE));
    let poses = story.staging.poses.iter().map(|(name, poses)| (name.clone(), poses.iter().map(pose).collect()));
    object([
        ("title", story.title.as_str().into()),
        ("fingerprint", drama.story().fingerprint().into()),
        ("cell", story.map.cell_size.into()),
        ("runs", runs(story)),
        ("entities", shown.map(|id| entity(story, id)).collect()),
        ("poses", Value::Object(poses.collect())),
        ("assets", story.wordings().flat_map(|it| it.assets()).map(String::as_str).collect()),
        ("words", story.phrases.plain_words_of("page.").map(|(id, words)| (id.to_owned(), words)).collect()),
        ("you", capitalised(&story.word(Phrase::You)).into()),
    ])
}

/// Like cells along each row of each layer, which keeps a large map small.
fn runs(story: &Story) -> Value {
    let map = &story.map;
    let look = |cell: &Cell| (cell.fill, cell.floor, cell.headroom, cell.room, cell.door);
    let mut runs = Vec::new();
    for (index, row) in map.cells.chunks(map.width.max(1)).enumerate() {
        let mut column = 0;
        for run in row.chunk_by(|one, next| look(one) == look(next)) {
            let Cell { fill, floor, headroom, room, door, .. } = run[0];
            if fill != Fill::Air {
                runs.push(object([
                    ("row", (index % map.height).into()),
                    ("column", column.into()),
                    ("length", run.len().into()),
                    ("z", floor.into()),
                    ("wall", (fill == Fill::Wall).then_some(headroom.min(f32::MAX)).into()),
                    ("room", room.map(|room| story.room_id(room)).into()),
                    ("door", door.map(|door| story.id_of(door)).into()),
                ]));
            }
            column += run.len();
        }
    }
    runs.into()
}

fn entity(story: &Story, id: EntityId) -> Value {
    let entity = &story.entities[id];
    let kinds = story.kinds[entity.kind].lineage.iter().rev().copied();
    let character = story.as_character(id);
    let starts = if let Start::At(cell) = entity.starts { Some(story.map.centre(cell)) } else { None };
    let pronouns = match entity.pronouns {
        Pronouns::She => Some("she"),
        Pronouns::He => Some("he"),
        Pronouns::They | Pronouns::It | Pronouns::You => None,
    };
    object([
        ("id", entity.id.as_str().into()),
        ("name", capitalised(&entity.name).into()),
        ("words", entity.words.as_slice().into()),
        ("kinds", kinds.map(|kind| story.kinds[kind].id.as_str()).collect()),
        ("pronouns", pronouns.into()),
        ("starts", starts.map(point).into()),
        ("footprint", entity.footprint.iter().map(|&cell| point(story.map.centre(cell))).collect()),
        ("height", character.map(|_| story.starting_values[(id, Property::HEIGHT)].0).into()),
        ("expressive", character.map(|_| story.starting_values[(id, Property::EXPRESSIVE)].is_true()).into()),
        ("hosted", character.map(|who| story.characters[who].is_hosted).into()),
        ("look", look(story.staging.looks_of(id))),
    ])
}

/// Lays each look over the one before. A model's path is from the file at `source`.
fn look<'a>(looks: impl Iterator<Item = &'a Look>) -> Value {
    let mut all = Map::new();
    for look in looks {
        for (field, text) in &look.texts {
            all.insert((*field).to_owned(), text.as_str().into());
            if *field == "model" {
                let source = object([("file", (*look.origin.file).into()), ("line", look.origin.line.into())]);
                all.insert("source".to_owned(), source);
            }
        }
        if let Some(wears) = &look.wears {
            all.insert("wears".to_owned(), wears.as_slice().into());
        }
        for (ours, theirs) in &look.clips {
            all.entry("clips").or_insert(Value::Null)[ours] = theirs.as_str().into();
        }
    }
    all.into()
}

fn pose(pose: &Pose) -> Value {
    let numbers = |numbers: &[f64]| if let [only] = *numbers { Value::from(only) } else { numbers.into() };
    pose.iter().map(|(field, given)| ((*field).to_owned(), numbers(given))).collect()
}

pub fn point(Vector { x, y, z }: Vector) -> Value {
    [x, y, z].as_slice().into()
}
