//! The numbers that shape a director, which a story may set for each mode.

use serde::{Deserialize, Serialize};

use crate::Mode;

/// Times are in seconds. Slack is the time left before a deadline, less the walking time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// The slack at which the timer gives its strongest direction.
    pub margin: f64,
    /// How much more slack there is when it gives its gentlest.
    pub lead: f64,
    /// How long the timer keeps to gentle directions: at 1 it climbs evenly, and at 8 it stays low until near the end.
    pub curve: f64,
    /// How long an escalating director waits before it tries something stronger.
    pub patience: f64,
    /// The risk, from 0 to 1, at which `threshold` directs.
    pub alarm: f64,
    /// The time from one forecast to the next, when nothing triggers one sooner.
    pub beat: f64,
    /// What a missed deadline costs in a rehearsal, in units of intrusiveness.
    pub price: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// One of a tuning's numbers, with the values that it may take.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    pub name: &'static str,
    pub low: f64,
    pub high: f64,
    field: fn(&mut Tuning) -> &mut f64,
}

const MARGIN: Knob = Knob { name: "margin", low: 0.0, high: 120.0, field: |tuning| &mut tuning.margin };
const LEAD: Knob = Knob { name: "lead", low: 0.0, high: 240.0, field: |tuning| &mut tuning.lead };
const CURVE: Knob = Knob { name: "curve", low: 0.5, high: 8.0, field: |tuning| &mut tuning.curve };
const PATIENCE: Knob = Knob { name: "patience", low: 2.0, high: 60.0, field: |tuning| &mut tuning.patience };
const ALARM: Knob = Knob { name: "alarm", low: 0.05, high: 1.0, field: |tuning| &mut tuning.alarm };
const BEAT: Knob = Knob { name: "beat", low: 4.0, high: 30.0, field: |tuning| &mut tuning.beat };
const PRICE: Knob = Knob { name: "price", low: 0.5, high: 16.0, field: |tuning| &mut tuning.price };
const KNOBS: [Knob; 7] = [MARGIN, LEAD, CURVE, PATIENCE, ALARM, BEAT, PRICE];

impl Mode {
    /// The numbers that this director heeds. The first does most to set how eager it is.
    #[doc(hidden)]
    pub fn knobs(self) -> &'static [Knob] {
        match self {
            Self::None | Self::Shadow | Self::External => &[],
            Self::Reactive => &[PATIENCE],
            Self::Timer => &[LEAD, MARGIN, CURVE, PATIENCE],
            Self::Threshold => &[ALARM, PATIENCE, BEAT],
            Self::Predictive => &[LEAD, MARGIN, CURVE, PRICE],
        }
    }
}

impl Tuning {
    pub const DEFAULT: Self =
        Self { margin: 10.0, lead: 150.0, curve: 4.0, patience: 20.0, alarm: 0.5, beat: 15.0, price: 4.0 };

    /// The slack at which the timer turns to a direction of this intrusiveness.
    #[inline]
    pub fn slack_for(&self, intrusiveness: f64) -> f64 {
        self.margin + self.lead * libm::pow(1.0 - intrusiveness, self.curve)
    }

    /// Whether any of the timer's three numbers differs from the default.
    #[doc(hidden)]
    pub fn has_own_timer(&self) -> bool {
        (self.margin, self.lead, self.curve) != (Self::DEFAULT.margin, Self::DEFAULT.lead, Self::DEFAULT.curve)
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        KNOBS.iter().find(|knob| knob.name == name).map(|knob| *(knob.field)(&mut { *self }))
    }

    pub fn set(&mut self, name: &str, value: f64) -> Result<(), String> {
        let knob = KNOBS.iter().find(|knob| knob.name == name).ok_or_else(|| format!("no knob is called `{name}`"))?;
        if !(knob.low..=knob.high).contains(&value) {
            return Err(format!("`{name}` must be from {} to {}", knob.low, knob.high));
        }
        *(knob.field)(self) = value;
        Ok(())
    }
}
