//! A drama's state with nothing hidden, by name.

use std::collections::BTreeMap;

use callboard_agents::delivery;
use callboard_engine::Scene;
use callboard_model::*;
use serde::Serialize;

/// Where everyone is and how the plot stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// The time, from the start of the story.
    pub t: Seconds,
    /// Whether the story has reached an ending.
    pub ended: bool,
    /// The characters that players control.
    pub players: Vec<String>,
    /// Every room.
    pub rooms: Vec<RoomOverview>,
    /// Every character.
    pub characters: Vec<CharacterOverview>,
    /// The groups that stand in conversation.
    pub groups: Vec<GroupOverview>,
    /// Every plot point.
    pub plot: Vec<PointOverview>,
    /// The holder of each role that has one.
    pub cast: BTreeMap<String, String>,
    /// Each variable's number, truth or entity id.
    pub variables: BTreeMap<String, serde_json::Value>,
}

/// A room.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoomOverview {
    /// Its id.
    pub id: String,
    /// As it reads in a sentence.
    pub name: String,
}

/// A character.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CharacterOverview {
    /// Its id.
    pub id: String,
    /// As it reads in a sentence.
    pub name: String,
    /// The room that it is in.
    pub room: Option<String>,
    /// In metres.
    pub x: f64,
    /// In metres.
    pub y: f64,
    /// In metres, upward.
    pub z: f64,
    /// In radians: 0 along +x, turning toward +y.
    pub facing: f64,
    /// What it is looking at.
    pub gaze: Option<String>,
    /// What an onlooker would say that it is doing, or else the name of its outermost option. May be empty.
    pub doing: String,
    /// The level of each of its drives, from 0 to 1.
    pub drives: BTreeMap<String, f64>,
    /// What each of its channels is playing, if it is expressive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<DeliveryOverview>,
}

/// The channels of an expressive character, for a renderer to blend.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeliveryOverview {
    /// What the arms are doing.
    pub gesture: Option<String>,
    /// What the feet are doing.
    pub pace: Option<String>,
    /// A full-body performance, which takes the place of both.
    pub performance: Option<String>,
    /// The emotion shown.
    pub emotion: Option<String>,
    /// Its blend weights, from 0 to 1.
    pub weights: BTreeMap<String, f64>,
    /// Whether the eyes are shut.
    pub blinking: bool,
    /// How far open the jaw is, from 0 to 1.
    pub jaw: f64,
}

/// People who stand in conversation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupOverview {
    /// Their ids.
    pub members: Vec<String>,
}

/// A plot point.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PointOverview {
    /// Its id.
    pub id: String,
    /// Where it stands.
    pub status: PointStatus,
    /// When it falls due, while it is open.
    pub deadline: Option<Seconds>,
    /// Whether it has missed its deadline.
    pub violated: bool,
}

impl Overview {
    pub(crate) fn of(scene: Scene<'_>) -> Self {
        let Scene { story, state, .. } = scene;
        let room = |id| &story.entities[story.room_entity(id)];
        let point = |(id, point): (PointId, &PlotPoint)| PointOverview {
            id: point.id.clone(),
            status: state.points[id].status,
            deadline: point.deadline(&state.points[id]).map(Ticks::seconds),
            violated: state.points[id].violated,
        };
        let holder = |(id, role): (RoleId, &Role)| Some((role.id.clone(), story.id_of(state.cast[id].holder?)));
        let variable = |(id, variable): (VariableId, &Variable)| {
            (variable.id.clone(), json(scene, state.variables[id], variable.of_type))
        };
        Self {
            t: state.now.seconds(),
            ended: state.ending.is_some(),
            players: story.players.iter().map(|player| story.id_of(player.entity())).collect(),
            rooms: story
                .map
                .areas
                .ids()
                .map(room)
                .map(|room| RoomOverview { id: room.id.clone(), name: room.name.clone() })
                .collect(),
            characters: story.characters.ids().map(|who| character(scene, who)).collect(),
            groups: scene
                .groups()
                .map(|member| GroupOverview {
                    members: scene.group_of(member).map(|who| story.id_of(who.entity())).collect(),
                })
                .collect(),
            plot: story.plot.entries().map(point).collect(),
            cast: story.roles.entries().filter_map(holder).collect(),
            variables: story.variables.entries().map(variable).collect(),
        }
    }
}

fn character(scene: Scene<'_>, who: CharacterId) -> CharacterOverview {
    let (story, me) = (scene.story, who.entity());
    let Place { position: Vector { x, y, z }, room, .. } = *scene.place(me);
    let drives = story.characters[who].drives.iter().map(|&index| story.drives[index].property);
    CharacterOverview {
        id: story.id_of(me),
        name: story.entities[me].name.clone(),
        room: room.map(|room| story.room_id(room)),
        x,
        y,
        z,
        facing: scene.state.bodies[who].facing.angle(),
        gaze: scene.state.bodies[who].gaze.map(|gaze| story.id_of(gaze.at)),
        doing: scene
            .doing(who)
            .or_else(|| scene.running(who).find_map(|(option, _)| option.id.clone()))
            .unwrap_or_default(),
        drives: drives.map(|drive| (story.properties[drive].id.clone(), scene.number(me, drive))).collect(),
        delivery: scene.flag(me, Property::EXPRESSIVE).then(|| channels(scene, who)),
    }
}

fn channels(scene: Scene<'_>, who: CharacterId) -> DeliveryOverview {
    let (Repertoire { gestures, paces, emotions }, now) = (&scene.story.repertoire, scene.state.bodies[who].delivery);
    let performed = now.line.filter(|_| now.is_performing);
    DeliveryOverview {
        gesture: now.gesture.map(|(id, _)| gestures[id].movement.id.clone()),
        pace: now.pace.map(|(id, returning)| if returning { &paces[id].back } else { &paces[id].movement.id }.clone()),
        performance: performed.and_then(|(line, _)| scene.story.lines[line].manner.performance.clone()),
        emotion: now.emotion.map(|(id, _)| emotions[id].id.clone()),
        weights: now.emotion.map(|emotion| delivery::blend_weights(scene, who, emotion)).unwrap_or_default(),
        blinking: delivery::is_blinking(scene, who),
        jaw: delivery::jaw(scene, who),
    }
}

/// A value as JSON, with whole numbers written as such.
pub(crate) fn json(scene: Scene<'_>, value: Value, of_type: Type) -> serde_json::Value {
    match of_type {
        Type::Truth => value.is_true().into(),
        Type::Entity(_) => scene.entity(value).map(|entity| scene.story.id_of(entity)).into(),
        _ if value.0.fract() == 0.0 && value.0.abs() < 1e15 => (value.0 as i64).into(),
        _ => value.0.into(),
    }
}
