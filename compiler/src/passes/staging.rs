//! Looks and poses, which tell a stage how to draw the story.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use callboard_model::{EntityId, Kind, KindId, Look, Pose, Staging, Story, Vector};

use crate::diagnostic::{Report, did_you_mean};
use crate::read::{Entry, Fields, Node, Outline, Text};
use crate::script::{Scope, Scripts};

/// The web player draws each of these three lists, and a test of it holds the two together.
const SHAPES: &str = "bag barrel bed bell bench body book bottle box cart chair chest clock counter cup cupboard desk \
    food gun heap hearth key lamp machine mirror none notice orb paper piano picture plant pool pot rug sack shelves \
    sofa stand stove table tool well";
const FLOORS: &str = "boards carpet earth grass metal snow stone tiles";
const CLOTHES: &str =
    "apron armour bald beard bun cap coat glasses hat helmet horns long_hair moustache robe skirt veil";

/// The fields of a pose that are a point, with how far each of its numbers may be from 0, in metres.
const POINTS: [(&str, f64); 5] =
    [("hands", 1.0), ("left_hand", 1.0), ("right_hand", 1.0), ("swing", 0.5), ("step", 2.0)];
/// The fields of a pose that are one number.
const AMOUNTS: [(&str, RangeInclusive<f64>); 9] = [
    ("tempo", 0.0..=10.0),
    ("lean", -90.0..=90.0),
    ("rock", 0.0..=45.0),
    ("nod", -60.0..=60.0),
    ("kneel", 0.0..=1.0),
    ("lie", 0.0..=1.0),
    ("frown", -1.0..=1.0),
    ("stare", -1.0..=1.0),
    ("smile", -1.0..=1.0),
];

/// What the key of a look names. The more general come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Kind { depth: usize },
    Pool,
    Entity,
}

/// `story` must have its entities, actions, lines and repertoire.
pub fn build(outline: &Outline, scripts: &Scripts<'_>, story: &Story) -> Staging {
    let report = scripts.report;
    let mut staging = Staging { looks_by_entity: story.entities.map(|_| Vec::new()), ..Staging::default() };
    let subjects = outline.looks.iter().filter_map(|entry| Some((subject(&entry.key, scripts, story)?, entry)));
    let mut subjects: Vec<_> = subjects.collect();
    subjects.sort_by_key(|((subject, ..), _)| *subject);
    for ((_, kind, members), entry) in subjects {
        members.into_iter().for_each(|member| staging.looks_by_entity[member].push(staging.looks.len()));
        staging.looks.push(look(entry, kind, outline, scripts));
    }
    for Entry { key, value } in outline.poses.iter() {
        staging.poses.insert(key.value.clone(), value.items().iter().map(|node| pose(node, report)).collect());
    }
    warn_of_unused_poses(outline, story, &staging, report);
    staging
}

/// What a look is of, the kind that its scripts take `me` to be, and the entities that have it.
fn subject(key: &Text, scripts: &Scripts<'_>, story: &Story) -> Option<(Subject, KindId, Vec<EntityId>)> {
    let Scripts { names, report, .. } = scripts;
    // The standard library means its own kinds, whatever a story calls its things.
    if !report.is_standard(key.span)
        && let Some(entity) = names.entities.get_written(key, report)
    {
        return Some((Subject::Entity, story.entities[entity].kind, vec![entity]));
    }
    if let Some(kind) = names.kinds.get_written(key, report) {
        return Some((Subject::Kind { depth: names.lineage(kind).count() }, kind, names.members(kind).collect()));
    }
    let pool: Vec<_> =
        story.entities.ids().filter(|&it| story.entities[it].pool.as_ref() == Some(&key.value)).collect();
    if pool.is_empty() {
        let known = names.entities.names().chain(names.kinds.names());
        report.unknown(key.span, "character, room, door, thing or kind", &key.value, known);
    }
    Some((Subject::Pool, story.entities[*pool.first()?].kind, pool))
}

fn look(entry: &Entry, kind: KindId, outline: &Outline, scripts: &Scripts<'_>) -> Look {
    let Scripts { names, report, .. } = scripts;
    let mut fields = Fields::of(&entry.value, "this look", report);
    let mut look = Look { origin: report.origin(entry.key.span), ..Look::default() };
    let scope = Scope::of_me(kind);
    let [is_character, is_thing, is_room] =
        [Kind::CHARACTER, Kind::THING, Kind::ROOM].map(|basic| names.kinds_overlap(kind, basic));

    let mut texts = vec![("colour", colour(fields.text("colour"), report))];
    if is_room {
        texts.push(("floor", fields.text("floor").and_then(|it| one_of(it, "floor", FLOORS, report))));
    }
    if is_thing {
        texts.push(("shape", fields.text("shape").and_then(|it| one_of(it, "shape", SHAPES, report))));
    }
    if is_character {
        texts.extend(["skin", "hair"].map(|field| (field, colour(fields.text(field), report))));
        let garment = |node: &Node| one_of(node.text(report)?, "thing to wear", CLOTHES, report);
        look.wears = fields.get("wears").map(|wears| wears.items().iter().filter_map(garment).collect());
        let posture = |Entry { key, value }: &Entry| {
            outline.poses.find(key, "pose", report)?;
            Some((key.value.clone(), scripts.condition(Some(value), &scope)?))
        };
        look.postures = fields.entries("postures").iter().filter_map(posture).collect();
    }
    if is_character || is_thing {
        texts.push(("model", fields.text("model").and_then(|path| model(path, report))));
        let clip = |Entry { key, value }: &Entry| Some((key.value.clone(), value.text(report)?.value.clone()));
        look.clips = fields.entries("clips").iter().filter_map(clip).collect();
    }
    if is_thing || is_room {
        look.burns = scripts.condition(fields.get("burns"), &scope);
    }
    look.texts = texts.into_iter().filter_map(|(field, text)| Some((field, text?))).collect();
    look
}

/// `choices` has spaces between its words.
fn one_of(word: &Text, what: &str, choices: &str, report: &Report) -> Option<String> {
    let choices: Vec<_> = choices.split(' ').collect();
    if !choices.contains(&word.value.as_str()) {
        let hint = did_you_mean(&word.value, choices.iter().copied())
            .unwrap_or_else(|| format!("it can be {}", choices.join(", ")));
        report.error_with(word.span, format!("no {what} is called `{}`", word.value), hint);
        return None;
    }
    Some(word.value.clone())
}

fn colour(text: Option<&Text>, report: &Report) -> Option<String> {
    let Text { value, span } = text?;
    let is_hex = |digits: &str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    if !value.strip_prefix('#').is_some_and(is_hex) {
        report.error_with(*span, "this is not a colour", "write `#` and six hexadecimal digits, such as \"#8a3b2e\"");
        return None;
    }
    Some(value.clone())
}

fn model(path: &Text, report: &Report) -> Option<String> {
    let name = path.value.to_lowercase();
    if !name.ends_with(".glb") && !name.ends_with(".gltf") {
        report.error_with(path.span, "a model must be glTF", "export it as a `.glb` or `.gltf` file");
        return None;
    }
    Some(path.value.replace('\\', "/"))
}

fn pose(node: &Node, report: &Report) -> Pose {
    let mut fields = Fields::of(node, "a pose", report);
    let mut pose = Pose::new();
    for (field, limit) in POINTS {
        let point = fields.get(field).and_then(|point| point.point(-limit..=limit, -limit..=limit, report));
        pose.extend(point.map(|Vector { x, y, z }| (field, vec![x, y, z])));
    }
    for (field, range) in AMOUNTS {
        pose.extend(fields.number(field, range).map(|amount| (field, vec![amount])));
    }
    pose
}

/// A pose is found by its name, so one that is misspelt would silently never be taken.
fn warn_of_unused_poses(outline: &Outline, story: &Story, staging: &Staging, report: &Report) {
    let repertoire = &story.repertoire;
    let used: BTreeSet<&String> = (repertoire.gestures.iter().map(|gesture| &gesture.movement.id))
        .chain(repertoire.paces.iter().flat_map(|pace| [&pace.movement.id, &pace.back]))
        .chain(repertoire.emotions.iter().flat_map(|emotion| &emotion.weights).map(|(name, ..)| name))
        .chain(story.lines.iter().filter_map(|line| line.manner.performance.as_ref()))
        .chain(story.actions.iter().map(|action| &action.id))
        .chain(staging.looks.iter().flat_map(|look| &look.postures).map(|(name, _)| name))
        .collect();
    for Entry { key, .. } in outline.poses.iter().filter(|entry| !used.contains(&entry.key.value)) {
        let hint = did_you_mean(&key.value, used.iter().map(|name| name.as_str())).unwrap_or_else(|| {
            "name it after a gesture, pace, emotion's weight, performance or action, or put it in a look's `postures`".into()
        });
        report.warn(key.span, format!("nobody ever takes the pose `{}`", key.value), hint);
    }
}
