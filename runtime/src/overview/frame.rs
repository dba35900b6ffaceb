//! What a renderer needs each frame, and no more.

use callboard_engine::Scene;
use callboard_model::{CharacterId, EntityId, Kind, Property, Seconds, Ticks, Vector};
use schemars::JsonSchema;
use serde::Serialize;

use super::character::{DeliveryOverview, channels};

const TICKS_A_SECOND: f64 = Ticks::SECOND.0 as f64;

/// The poses of whatever moves, and what is being said. Lengths and angles are rounded to three places.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Frame")]
#[non_exhaustive]
pub struct RenderFrame {
    /// The time of the latest tick, which the poses are of.
    pub t: Seconds,
    /// The share of the next tick that has passed, from 0 to 1. For smooth movement, draw a character at its position
    /// less its velocity times `(1 - share) * 0.1`.
    pub share: f64,
    /// The characters that are on stage.
    pub characters: Vec<CharacterPose>,
    /// The things that are on stage, but for those so large that they are part of the map.
    pub things: Vec<ThingPose>,
    /// The doors that are shut.
    pub shut: Vec<String>,
}

/// A character, to be drawn.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CharacterPose {
    /// Its id.
    pub id: String,
    /// Its `x`, `y` and `z`, in metres.
    pub position: [f64; 3],
    /// How it moved in the latest tick, in metres a second. Ignore it for a body that the host moves.
    pub velocity: [f64; 3],
    /// In radians: 0 along +x, turning toward +y.
    pub facing: f64,
    /// Whether others can see it.
    pub visible: bool,
    /// What carries it, or whom it possesses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<String>,
    /// What it is looking at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gaze: Option<String>,
    /// What it is saying.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speech: Option<SpokenLine>,
    /// What each of its channels is playing, if it is expressive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<DeliveryOverview>,
}

/// A line that is being said.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpokenLine {
    /// The line's id.
    pub line: String,
    /// Its words.
    pub text: String,
}

/// A thing, to be drawn.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThingPose {
    /// Its id.
    pub id: String,
    /// Its `x`, `y` and `z`, in metres.
    pub position: [f64; 3],
    /// Whether it can be seen.
    pub visible: bool,
    /// What carries it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<String>,
}

impl RenderFrame {
    /// `owed` is the time that has passed since the latest tick.
    pub(crate) fn of(scene: Scene<'_>, owed: Seconds) -> Self {
        let story = scene.story;
        let scenery = |kind| story.scenery().filter(move |&entity| story.is_a(entity, kind));
        let is_onstage = |entity: EntityId| scene.place(entity).cell.is_some();
        let cast = story.characters.ids().filter(|who| is_onstage(who.entity()));
        let things = scenery(Kind::THING).filter(|&thing| is_onstage(thing) && !story.is_fixed(thing));
        let shut = scenery(Kind::DOOR).filter(|&door| !scene.flag(door, Property::OPEN));
        Self {
            t: scene.state.now.seconds(),
            share: rounded((owed.0 * TICKS_A_SECOND).clamp(0.0, 1.0)),
            characters: cast.map(|who| CharacterPose::of(scene, who)).collect(),
            things: things.map(|thing| ThingPose::of(scene, thing)).collect(),
            shut: shut.map(|door| story.id_of(door)).collect(),
        }
    }
}

impl CharacterPose {
    fn of(scene: Scene<'_>, who: CharacterId) -> Self {
        let (story, me) = (scene.story, who.entity());
        let (place, body) = (scene.place(me), &scene.state.bodies[who]);
        let speech = body.speech.map(|speech| SpokenLine {
            line: story.lines[speech.line].id.clone(),
            text: scene.words_of_speech(who, &speech),
        });
        Self {
            id: story.id_of(me),
            position: rounded_vector(place.position),
            velocity: rounded_vector((place.position - place.previous) * TICKS_A_SECOND),
            facing: rounded(body.facing.angle()),
            visible: scene.flag(me, Property::VISIBLE),
            holder: place.holder.map(|holder| story.id_of(holder)),
            gaze: body.gaze.map(|gaze| story.id_of(gaze.at)),
            speech,
            delivery: scene.flag(me, Property::EXPRESSIVE).then(|| channels(scene, who)),
        }
    }
}

impl ThingPose {
    fn of(scene: Scene<'_>, thing: EntityId) -> Self {
        let place = scene.place(thing);
        Self {
            id: scene.story.id_of(thing),
            position: rounded_vector(place.position),
            visible: scene.flag(thing, Property::VISIBLE),
            holder: place.holder.map(|holder| scene.story.id_of(holder)),
        }
    }
}

fn rounded_vector(Vector { x, y, z }: Vector) -> [f64; 3] {
    [x, y, z].map(rounded)
}

/// Adding zero turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1_000.0).round() / 1_000.0 + 0.0
}
