//! `step`, and the methods whose parameters are not the fields that a recording has for their input.

use std::collections::BTreeMap;

use callboard_runtime::{Drama, Event, Input, Reply, Seconds, TrackedBody};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, Change};
use crate::envelope::Fault;
use crate::parameters::player_id;

/// The result of a method that has nothing to say.
#[derive(JsonSchema)]
pub struct Done {}

/// What was brought on.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes an `Outcome`")]
struct BringOnResult {
    /// The member of the pool.
    id: String,
}

/// What came of a control.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes an `Outcome`")]
struct ControlResult {
    /// Present, and true, if it changed nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    unchanged: Option<bool>,
}

/// What the result looks like of an input that has no struct here.
pub fn result_of_input(name: &str, generator: &mut SchemaGenerator) -> Schema {
    match name {
        "bring_on" => generator.subschema_for::<BringOnResult>(),
        "control" => generator.subschema_for::<ControlResult>(),
        "choose" => generator.subschema_for::<Reply>(),
        _ => generator.subschema_for::<Done>(),
    }
}

/// Lets time pass. Fractions of a tick carry over, so many short steps equal one long one.
#[derive(Deserialize, JsonSchema)]
pub struct Step {
    /// From 0 to a day.
    seconds: f64,
}

/// What happened in a step.
#[derive(Serialize, JsonSchema)]
pub struct StepResult<'a> {
    /// The time now.
    t: Seconds,
    /// Whether the story has reached an ending.
    ended: bool,
    /// Every event since the last step.
    events: &'a [Event],
}

impl Change for Step {
    type Outcome = StepResult<'static>;

    fn call(self, _: &Drama) -> Result<Call, Fault> {
        Ok(Call::Step(Seconds(self.seconds)))
    }
}

/// The result of `step`.
pub fn stepped(drama: &Drama, events: &[Event]) -> Value {
    json!(StepResult { t: drama.now(), ended: drama.has_ended(), events })
}

/// Has a player carry out some words.
#[derive(Deserialize, JsonSchema)]
pub struct Command {
    /// What was typed.
    text: Option<String>,
    /// The player. The first, if left out.
    who: Option<String>,
    /// What a speech recogniser heard, the likeliest first.
    hypotheses: Option<Vec<String>>,
}

impl Change for Command {
    type Outcome = Reply;

    fn call(self, drama: &Drama) -> Result<Call, Fault> {
        let who = player_id(drama, self.who)?;
        let Words { hypotheses, is_typed } = Words::of(self.text, self.hypotheses)?;
        Ok(Call::Input(Input::Command { who, hypotheses, is_typed, is_seated: false }))
    }
}

/// What a player said or typed.
pub struct Words {
    /// At least one. Text that comes with hypotheses counts as the likeliest of them.
    pub hypotheses: Vec<String>,
    /// There was only text.
    pub is_typed: bool,
}

impl Words {
    pub fn of(text: Option<String>, heard: Option<Vec<String>>) -> Result<Self, Fault> {
        let heard = heard.unwrap_or_default();
        if text.is_none() && heard.is_empty() {
            return Err(Fault::invalid("missing field `text`, or any `hypotheses`"));
        }
        Ok(Self { is_typed: heard.is_empty(), hypotheses: text.into_iter().chain(heard).collect() })
    }
}

/// Has a player carry out a command without English.
#[derive(Deserialize, JsonSchema)]
pub struct Act {
    /// The verb's id.
    verb: String,
    /// Entity ids, by role.
    #[schemars(with = "Option<BTreeMap<String, String>>")]
    roles: Option<BTreeMap<String, Option<String>>>,
    /// The player. The first, if left out.
    who: Option<String>,
}

impl Change for Act {
    type Outcome = Reply;

    fn call(self, drama: &Drama) -> Result<Call, Fault> {
        let mut act = callboard_runtime::Act::new(self.verb);
        act.roles = self.roles.into_iter().flatten().filter_map(|(role, filler)| Some((role, filler?))).collect();
        Ok(Call::Input(Input::Act { who: player_id(drama, self.who)?, act }))
    }
}

/// Sets a variable, or a property of a character, room, door or thing.
#[derive(Deserialize, JsonSchema)]
pub struct Set {
    /// The variable or property.
    name: String,
    /// A number, a truth, an entity's id, or null for nobody.
    value: Value,
    /// Whose property it is.
    of: Option<String>,
}

impl Change for Set {
    type Outcome = Done;

    fn call(self, _: &Drama) -> Result<Call, Fault> {
        let Self { name, value, of } = self;
        Ok(Call::Input(match of {
            Some(of) => Input::SetProperty { of, name, value },
            None => Input::Set { name, value },
        }))
    }
}

/// Says where a character or a thing is now. Give either `id`, `x` and `y`, or many `bodies`.
#[derive(Deserialize, JsonSchema)]
pub struct Track {
    /// The character or thing.
    id: Option<String>,
    /// In metres.
    x: Option<f64>,
    /// In metres.
    y: Option<f64>,
    /// In metres, upward. Without it, the body is on the surface nearest to the height that it had.
    z: Option<f64>,
    /// Which way a character faces, in radians.
    facing: Option<f64>,
    /// Many at once. If one is at fault, none is moved.
    bodies: Option<Vec<TrackedBody>>,
}

impl Change for Track {
    type Outcome = Done;

    fn call(self, _: &Drama) -> Result<Call, Fault> {
        let missing = |name| Fault::invalid(format!("missing field `{name}`"));
        let Self { id, x, y, z, facing, bodies } = self;
        Ok(Call::Input(match (id, bodies) {
            (Some(id), None) => {
                Input::Track { id, place: [x.ok_or_else(|| missing("x"))?, y.ok_or_else(|| missing("y"))?], z, facing }
            }
            (None, Some(bodies)) => Input::TrackAll { bodies },
            (None, None) => return Err(Fault::invalid("missing field `id`, or any `bodies`")),
            (Some(_), Some(_)) => return Err(Fault::invalid("give either `id` or `bodies`, and not both")),
        }))
    }
}

/// Goes back to a save, even one from before the story was edited.
#[derive(Deserialize, JsonSchema)]
pub struct Load {
    /// What `save` gave.
    save: String,
}

/// How a save was taken up.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes an `Outcome`")]
pub struct LoadResult {
    /// What had to be adapted to an edited story.
    changes: Vec<String>,
}

impl Change for Load {
    type Outcome = LoadResult;

    fn call(self, _: &Drama) -> Result<Call, Fault> {
        Ok(Call::Input(Input::Load { save: self.save, dropped: 0 }))
    }
}

/// Starts the story again.
#[derive(Deserialize, JsonSchema)]
pub struct Reset {
    /// The same as before, if left out.
    seed: Option<u64>,
}

impl Change for Reset {
    type Outcome = Done;

    fn call(self, drama: &Drama) -> Result<Call, Fault> {
        Ok(Call::Input(Input::Reset {
            seed: self.seed.unwrap_or(drama.seed()),
            director: drama.director(),
            attendance: drama.attendance(),
            dropped: 0,
        }))
    }
}
