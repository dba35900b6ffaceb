//! What the director foresees, could do, and decides, by name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Seconds;

/// The outlook for a plot point that is left alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Risk {
    /// The plot point.
    pub point: String,
    /// When it falls due.
    pub deadline: Seconds,
    /// The chance that it is missed, from 0 to 1.
    pub risk: f64,
    /// The precondition that was most often the first to fail. May be empty.
    pub blame: String,
}

/// A direction that could be given now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// The direction.
    pub id: String,
    /// The plot point that it would serve.
    pub point: String,
    /// The precondition that it is for.
    pub helps: String,
    /// The entities in that precondition.
    pub about: Vec<String>,
    /// From 0 to 1.
    pub intrusiveness: f64,
    /// When the point falls due.
    pub deadline: Option<Seconds>,
    /// The time left until then, less the walk that the precondition needs. It may be negative.
    pub slack: Option<Seconds>,
    /// The intrusiveness of the strongest direction that is already under way for that precondition.
    pub pressure: Option<f64>,
}

/// How the director weighed its plans for a plot point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Decision {
    /// The plot point.
    pub point: String,
    /// When it falls due.
    pub deadline: Option<Seconds>,
    /// The share of the futures left alone that went wrong.
    pub risk: f64,
    /// For each of those futures, when the point happened, if it did so in time.
    pub outcomes: Vec<Option<Seconds>>,
    /// Every plan that was considered, the timer's first.
    pub plans: Vec<WeighedPlan>,
    /// The index of the plan that was adopted.
    pub chosen: usize,
}

/// A plan, and how it did in rehearsal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WeighedPlan {
    /// What it is.
    pub kind: PlanKind,
    /// What it would do and when, in words.
    pub text: String,
    /// The first direction that it would give.
    pub direction: Option<String>,
    /// The precondition that the direction is for.
    pub helps: Option<String>,
    /// The entities in that precondition.
    pub about: Vec<String>,
    /// How many futures it was tried in.
    pub futures: usize,
    /// How many of them went wrong.
    pub misses: usize,
    /// Its mean cost in them: the intrusiveness spent, and the price of any miss.
    pub cost: f64,
    /// Whether it was given up before the end.
    pub dropped: bool,
}

/// The kinds of plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlanKind {
    /// Leave it to the timer.
    #[default]
    Timer,
    /// Give nothing yet.
    Wait,
    /// Give a direction now.
    Direct,
}
