//! How numbers are written.

use crate::Measure;
use crate::statistics::Estimate;

#[derive(Clone, Copy)]
pub struct Style {
    decimals: usize,
    is_percent: bool,
    is_signed: bool,
}

impl Style {
    pub const PLAIN: Self = Self { decimals: 2, is_percent: false, is_signed: false };
    pub const FINE: Self = Self { decimals: 3, ..Self::PLAIN };
    pub const PERCENT: Self = Self { decimals: 0, is_percent: true, is_signed: false };

    pub fn of(measure: Measure) -> Self {
        match measure {
            _ if measure.is_share() => Self::PERCENT,
            Measure::Lateness => Self { decimals: 0, ..Self::PLAIN },
            Measure::Directions | Measure::Seen | Measure::Minutes => Self { decimals: 1, ..Self::PLAIN },
            Measure::IntrusivenessPerMinute => Self::FINE,
            _ => Self::PLAIN,
        }
    }

    /// For a difference.
    #[must_use]
    pub fn signed(self) -> Self {
        Self { is_signed: true, ..self }
    }

    /// A dash, if there is none.
    pub fn number(self, value: Option<f64>) -> String {
        value.map_or("-".into(), |value| self.digits(value) + if self.is_percent { "%" } else { "" })
    }

    /// With its interval, unless there was only one seed or nothing varied.
    pub fn interval(self, estimate: Option<Estimate>, seeds: usize) -> String {
        let mean = self.number(estimate.map(|estimate| estimate.mean));
        match estimate.filter(|estimate| seeds > 1 && estimate.low < estimate.high) {
            Some(Estimate { low, high, .. }) => format!("{mean} [{}, {}]", self.digits(low), self.digits(high)),
            None => mean,
        }
    }

    fn digits(self, value: f64) -> String {
        let size = format!("{:.*}", self.decimals, value.abs() * if self.is_percent { 100.0 } else { 1.0 });
        let is_zero = size.chars().all(|digit| matches!(digit, '0' | '.'));
        match value < 0.0 {
            true if !is_zero => format!("-{size}"),
            false if !is_zero && self.is_signed => format!("+{size}"),
            _ => size,
        }
    }
}
