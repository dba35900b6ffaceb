//! Why a character is doing what it is, and why a plot point has not happened.

mod character;
mod point;
mod way;

use callboard_director::Stage;
use callboard_model::{Decision, Risk};
pub use character::{Removal, WhyChoice, WhyOption};
pub use point::{WhyCasting, WhyPrecondition};
use schemars::JsonSchema;
use serde::Serialize;
pub use way::WhyStep;

use crate::Error;

/// The reasons behind a character or a plot point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Why {
    /// All of it, in words.
    pub text: String,
    /// The choices that a character is in the middle of, outermost first.
    pub choices: Vec<WhyChoice>,
    /// A plot point's preconditions, read with the cast that the director has in mind.
    pub preconditions: Vec<WhyPrecondition>,
    /// The best few ways of casting it, that one first.
    pub castings: Vec<WhyCasting>,
    /// The way to it, if it is open and one has been found.
    pub way: Option<Vec<WhyStep>>,
    /// Its latest forecast.
    pub forecast: Option<Risk>,
    /// The latest weighing of plans for it.
    pub decision: Option<Decision>,
}

pub fn about(stage: &Stage, name: &str) -> Result<Why, Error> {
    let scene = stage.scene();
    let holder = || scene.state.cast[scene.story.roles.find(|role| role.id == name)?].holder;
    if let Some(who) =
        scene.story.entity_called(name).or_else(holder).and_then(|entity| scene.story.as_character(entity))
    {
        return Ok(character::explain(scene, who));
    }
    let point = scene.story.plot.find(|point| point.id == name);
    point.map(|id| point::explain(stage, id)).ok_or_else(|| Error::unknown("character or plot point", name))
}
