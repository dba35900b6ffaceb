//! What is asked of a body that the host owns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Seconds;
use crate::extensible::extensible_enum;

/// Something for the host to carry out with a body of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Request {
    /// What to answer it by.
    pub id: u64,
    /// The character.
    pub who: String,
    /// What is asked.
    #[serde(flatten)]
    pub task: Task,
}

impl Request {
    #[doc(hidden)]
    pub fn new(id: u64, who: String, task: Task) -> Self {
        Self { id, who, task }
    }
}

extensible_enum! {
    /// What a request asks. Match with `..` and a wildcard arm: later versions add fields and kinds.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Task, built from tasks {
        /// Go to within so many metres of a place, where `target` may be, at `speed` metres a second.
        Move { x: f64, y: f64, z: f64, within: f64, target: Option<String>, speed: f64 },
        /// Say a line, which the story expects to take about so many seconds.
        Say { line: String, text: String, to: Option<String>, asset: Option<String>, seconds: Seconds },
        /// Play an action, which the story expects to take about so many seconds.
        Act { action: String, target: Option<String>, seconds: Seconds },
    }
}
