//! One character's body, as it is now.

use std::collections::BTreeMap;

use callboard_agents::delivery;
use callboard_engine::Scene;
use callboard_model::{BodyState, CharacterId, Map, Place, Progress, Property, Repertoire, Seconds, Vector};
use schemars::JsonSchema;
use serde::Serialize;

use super::layer_of;

/// A character.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
    /// The layer of the map that it is on. None while it is offstage.
    pub layer: Option<usize>,
    /// What carries it, or whom it possesses.
    pub holder: Option<String>,
    /// Whether others can see it.
    pub visible: bool,
    /// The `x`, `y` and `z` of the next few cells that it is walking to.
    pub route: Vec<[f64; 3]>,
    /// The line that it is saying.
    pub speech: Option<SpeechOverview>,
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

/// A line that is being said. Its words came with its `say` event.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeechOverview {
    /// The line's id.
    pub line: String,
    /// Whom it is said to.
    pub to: Option<String>,
    /// When it will end, unless it is cut.
    pub ends: Seconds,
}

/// The channels of an expressive character, for a renderer to blend.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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

impl CharacterOverview {
    pub(super) fn of(scene: Scene<'_>, who: CharacterId) -> Self {
        let (story, me) = (scene.story, who.entity());
        let Place { position: Vector { x, y, z }, room, cell, holder, .. } = *scene.place(me);
        let drives = story.characters[who].drives.iter().map(|&index| story.drives[index].property);
        Self {
            id: story.id_of(me),
            name: story.entities[me].name.clone(),
            room: room.map(|room| story.room_id(room)),
            x,
            y,
            z,
            layer: cell.map(|cell| layer_of(&story.map, cell)),
            holder: holder.map(|holder| story.id_of(holder)),
            visible: scene.flag(me, Property::VISIBLE),
            route: route(&story.map, &scene.state.bodies[who]),
            speech: scene.state.bodies[who].speech.map(|speech| SpeechOverview {
                line: story.lines[speech.line].id.clone(),
                to: speech.to.map(|to| story.id_of(to)),
                ends: speech.ends.seconds(),
            }),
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
}

fn route(map: &Map, body: &BodyState) -> Vec<[f64; 3]> {
    let ahead = body.route.ahead().filter(|_| body.progress == Progress::Walking);
    ahead.map(|step| map.centre(step.cell)).map(|Vector { x, y, z }| [x, y, z]).collect()
}

/// What each of a character's channels is playing.
pub fn channels(scene: Scene<'_>, who: CharacterId) -> DeliveryOverview {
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
