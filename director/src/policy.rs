//! The director's modes, which are one policy with switches, and its tuning.

use std::fmt;
use std::str::FromStr;

use callboard_model::{Seconds, Ticks};
use serde::{Deserialize, Serialize};

/// How a drama is directed. Every mode cues the plot points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] =
        &[Self::None, Self::Reactive, Self::Timer, Self::Threshold, Self::Predictive, Self::Shadow];

    /// Its name on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Reactive => "reactive",
            Self::Timer => "timer",
            Self::Threshold => "threshold",
            Self::Predictive => "predictive",
            Self::Shadow => "shadow",
        }
    }

    pub(crate) fn reacts(self) -> bool {
        !matches!(self, Self::None | Self::Shadow)
    }

    pub(crate) fn runs_timer(self) -> bool {
        matches!(self, Self::Timer | Self::Predictive)
    }

    pub(crate) fn forecasts(self) -> bool {
        matches!(self, Self::Threshold | Self::Predictive | Self::Shadow)
    }

    pub(crate) fn acts_on_risk(self) -> bool {
        self == Self::Threshold
    }

    pub(crate) fn rehearses(self) -> bool {
        self == Self::Predictive
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|mode| mode.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|mode| mode.name()).collect();
            format!("no director is called `{name}`: choose from {}", names.join(", "))
        })
    }
}

/// The numbers that shape the director. Slack is the time left before a deadline, less the walking time.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The slack at which the timer gives its strongest direction.
    pub margin: Seconds,
    /// How much more slack there is when it gives its gentlest.
    pub lead: Seconds,
    /// How long an escalating director waits before it tries something stronger.
    pub patience: Ticks,
    /// The risk, from 0 to 1, at which `threshold` directs.
    pub alarm: f64,
    /// The time from one forecast to the next, when nothing triggers one sooner.
    pub beat: Ticks,
    /// How many rollouts estimate a risk.
    pub forecast_rollouts: usize,
    /// The most rollouts that a rehearsal gives one plan.
    pub rehearsal_rollouts: usize,
    /// What a missed deadline costs in a rehearsal, in units of intrusiveness.
    pub violation_cost: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            margin: Seconds(10.0),
            lead: Seconds(40.0),
            patience: Ticks::from_seconds(20),
            alarm: 0.5,
            beat: Ticks::from_seconds(10),
            forecast_rollouts: 16,
            rehearsal_rollouts: 32,
            violation_cost: 4.0,
        }
    }
}
