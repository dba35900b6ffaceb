//! A story's fixed parts, for a client that draws or drives it.

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{
    Aim, CharacterId, Direction, EntityId, OptionId, Parameter, PlotPoint, PointId, Property, Seconds, Story, Ticks,
    Type, Variable, Verb,
};
use callboard_runtime::{Control, Drama, source, to_json};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::map::{self, MapDescription};

/// The protocol's version. Additions leave it as it is.
const PROTOCOL: u32 = 1;

/// What never changes in a drama.
#[derive(Serialize, JsonSchema)]
pub struct Description {
    /// The protocol's version.
    protocol: u32,
    title: String,
    map: MapDescription,
    /// Every character, door and thing.
    entities: Vec<EntityDescription>,
    plot: Vec<PointDescription>,
    directions: Vec<DirectionDescription>,
    variables: Vec<VariableDescription>,
    /// The characters that the host moves, unasked.
    hosted: Vec<String>,
    controls: Vec<Control>,
    signals: Vec<String>,
    /// Every recording that a line may name as its `asset`.
    assets: BTreeSet<String>,
    verbs: Vec<VerbDescription>,
    operators: Vec<OperatorDescription>,
    /// The members of each pool.
    pools: BTreeMap<String, Vec<String>>,
}

/// A character, door or thing.
#[derive(Serialize, JsonSchema)]
struct EntityDescription {
    id: String,
    /// As it reads in a sentence.
    name: String,
    kind: String,
    /// For a character, whether it delivers lines with gestures and emotion.
    #[serde(skip_serializing_if = "Option::is_none")]
    expressive: Option<bool>,
    /// For a door or a thing, the column, row and layer of each cell of the map that it fills.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<[usize; 3]>>,
}

/// A plot point, as it is written.
#[derive(Serialize, JsonSchema)]
struct PointDescription {
    id: String,
    /// It opens when all of these have finished, and one of `after_any`.
    after: Vec<String>,
    after_any: Vec<String>,
    /// The points that it rules out.
    excludes: Vec<String>,
    aim: Aim,
    /// How long after opening it falls due.
    within: Option<Seconds>,
    roles: Vec<String>,
    /// Its preconditions.
    when: Vec<String>,
    ending: bool,
    /// Its file and line.
    source: String,
}

/// Something that the director may do.
#[derive(Serialize, JsonSchema)]
struct DirectionDescription {
    id: String,
    /// From 0 to 1.
    intrusiveness: f64,
}

/// A value that belongs to the whole story.
#[derive(Serialize, JsonSchema)]
struct VariableDescription {
    name: String,
    /// `number`, `truth`, `text`, or a kind of entity.
    r#type: String,
    /// Its first value.
    starts: Json,
}

/// Something that a player can do.
#[derive(Serialize, JsonSchema)]
struct VerbDescription {
    id: String,
    /// What can be typed for it.
    words: Vec<String>,
    help: String,
    roles: Vec<ParameterDescription>,
}

/// Something that a character can be ordered to do.
#[derive(Serialize, JsonSchema)]
struct OperatorDescription {
    id: Option<String>,
    parameters: Vec<ParameterDescription>,
}

/// A verb's role, or an operator's parameter.
#[derive(Serialize, JsonSchema)]
struct ParameterDescription {
    name: String,
    /// `number`, `truth`, `line`, `fact`, `conversation`, `yarn_node`, or a kind of entity.
    r#type: String,
}

/// The result of `describe`.
pub fn describe(drama: &Drama) -> Json {
    json!(Description::of(drama))
}

/// As much of the same as is needed to draw a `map` with some `entities` on it.
pub fn describe_setting(story: &Story, map: &MapDescription, entities: &[EntityId]) -> Json {
    let entities: Vec<_> = entities.iter().map(|&id| entity(story, id)).collect();
    json!({"protocol": PROTOCOL, "title": story.title, "map": map, "entities": entities})
}

impl Description {
    pub fn of(drama: &Drama) -> Self {
        let scene = drama.scene();
        let story = scene.story;
        let variable = |variable: &Variable| VariableDescription {
            name: variable.id.clone(),
            r#type: type_name(story, variable.of_type).into(),
            starts: to_json(scene, variable.starts, variable.of_type),
        };
        let verb = |verb: &Verb| VerbDescription {
            id: verb.id.clone(),
            words: verb.words.clone(),
            help: verb.help.clone(),
            roles: parameters(story, verb.operator),
        };
        let operator = |&id: &OptionId| OperatorDescription {
            id: story.options[id].id.clone(),
            parameters: parameters(story, id),
        };
        let direction = |it: &Direction| DirectionDescription { id: it.id.clone(), intrusiveness: it.intrusiveness };
        let hosted = story.characters.ids().filter(|&who| story.characters[who].is_hosted);
        let entities = story.characters.ids().map(CharacterId::entity).chain(story.scenery());
        Self {
            protocol: PROTOCOL,
            title: story.title.clone(),
            map: MapDescription::of(story),
            entities: entities.map(|id| entity(story, id)).collect(),
            plot: story.plot.iter().map(|point| plot_point(story, point)).collect(),
            directions: story.directions.iter().map(direction).collect(),
            variables: story.variables.iter().filter(|it| !it.is_hidden()).map(variable).collect(),
            hosted: hosted.map(|who| story.id_of(who.entity())).collect(),
            controls: drama.story().controls(),
            assets: story.wordings().flat_map(|it| it.assets()).cloned().collect(),
            signals: story.signals.iter().cloned().collect(),
            verbs: story.language.verbs.iter().map(verb).collect(),
            operators: story.operators.iter().map(operator).collect(),
            pools: pools(story),
        }
    }
}

fn entity(story: &Story, id: EntityId) -> EntityDescription {
    let entity = &story.entities[id];
    let is_character = story.as_character(id).is_some();
    EntityDescription {
        id: entity.id.clone(),
        name: entity.name.clone(),
        kind: story.kinds[entity.kind].id.clone(),
        expressive: is_character.then(|| story.starting_values[(id, Property::EXPRESSIVE)].is_true()),
        cells: (!is_character).then(|| map::footprint(&story.map, entity)),
    }
}

fn plot_point(story: &Story, point: &PlotPoint) -> PointDescription {
    let ids = |points: &[PointId]| points.iter().map(|&other| story.plot[other].id.clone()).collect();
    PointDescription {
        id: point.id.clone(),
        after: ids(&point.after),
        after_any: ids(&point.after_any),
        excludes: ids(&point.excludes),
        aim: point.aim,
        within: point.within.map(Ticks::seconds),
        roles: point.roles.iter().map(|&role| story.roles[role].id.clone()).collect(),
        when: point.preconditions.iter().map(|precondition| precondition.text.clone()).collect(),
        ending: point.ending,
        source: source(&point.origin),
    }
}

fn pools(story: &Story) -> BTreeMap<String, Vec<String>> {
    let mut pools: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entity in story.entities.iter() {
        if let Some(pool) = &entity.pool {
            pools.entry(pool.clone()).or_default().push(entity.id.clone());
        }
    }
    pools
}

fn parameters(story: &Story, operator: OptionId) -> Vec<ParameterDescription> {
    let parameter = |parameter: &Parameter| ParameterDescription {
        name: parameter.id.clone(),
        r#type: type_name(story, parameter.of_type).into(),
    };
    story.options[operator].parameters.iter().map(parameter).collect()
}

fn type_name(story: &Story, of_type: Type) -> &str {
    match of_type {
        Type::Entity(kind) => &story.kinds[kind].id,
        Type::Truth => "truth",
        Type::Line => "line",
        Type::Node => "yarn_node",
        Type::Text => "text",
        Type::Fact => "fact",
        Type::Conversation => "conversation",
        _ => "number",
    }
}
