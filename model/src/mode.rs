//! The ways of directing.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ParseError;

/// How a drama is directed. Every mode cues the plot points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Gives no directions.
    None,
    /// Directs after a deadline is missed.
    Reactive,
    /// Directs, escalating, as the time left less the walking time runs short.
    Timer,
    /// Forecasts, and when a miss is likely directs by the kind of the precondition to blame.
    Threshold,
    /// Forecasts, then rehearses its options.
    #[default]
    Predictive,
    /// Forecasts, and otherwise behaves exactly as `None`.
    Shadow,
    /// Gives no directions of its own: the host chooses among the candidates.
    External,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] =
        &[Self::None, Self::Reactive, Self::Timer, Self::Threshold, Self::Predictive, Self::Shadow, Self::External];

    /// Its name on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Reactive => "reactive",
            Self::Timer => "timer",
            Self::Threshold => "threshold",
            Self::Predictive => "predictive",
            Self::Shadow => "shadow",
            Self::External => "external",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        Self::ALL.iter().copied().find(|mode| mode.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|mode| mode.name()).collect();
            ParseError(format!("no director is called `{name}`: choose from {}", names.join(", ")))
        })
    }
}
