//! Time and length.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ParseError;

/// Story time in tenths of a second: a length of time, or a moment counted from the start. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);
    pub const SECOND: Self = Self(10);
    /// Later than anything that happens.
    pub const NEVER: Self = Self(u32::MAX);

    pub const fn from_seconds(seconds: u32) -> Self {
        Self(seconds * Self::SECOND.0)
    }

    #[inline]
    pub fn seconds(self) -> Seconds {
        Seconds(f64::from(self.0) / f64::from(Self::SECOND.0))
    }
}

impl Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Ticks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Story time, in seconds. Parses from text such as `90`, `2m`, `2 min` or `1m30s`, and displays as `1:30`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, description = "In seconds.")]
pub struct Seconds(pub f64);

impl Seconds {
    /// The nearest whole number of ticks; none if negative.
    #[doc(hidden)]
    #[inline]
    pub fn ticks(self) -> Ticks {
        Ticks((self.0 * f64::from(Ticks::SECOND.0) + 0.5) as u32)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0 as u64;
        formatter.pad(&format!("{}:{:02}", whole / 60, whole % 60))
    }
}

impl FromStr for Seconds {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let refuse = || ParseError(format!("`{text}` is not a length of time: write it like 90, 45s, 2m or 1m30s"));
        let lower = text.trim().to_lowercase();
        let mut rest = lower.as_str();
        let mut total = 0.0;
        loop {
            let (number, after) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
            let (unit, after) = split_while(after, char::is_alphabetic);
            let scale = match unit {
                "" if after.is_empty() => 1.0,
                "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
                "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
                "h" | "hr" | "hrs" | "hour" | "hours" => 3_600.0,
                "d" | "day" | "days" => 86_400.0,
                _ => return Err(refuse()),
            };
            total += number.parse::<f64>().map_err(|_| refuse())? * scale;
            if after.is_empty() {
                return if total.is_finite() { Ok(Self(total)) } else { Err(refuse()) };
            }
            rest = after;
        }
    }
}

/// The run of matching characters at the start, and what follows it without its leading spaces.
fn split_while(text: &str, matches: impl Fn(char) -> bool) -> (&str, &str) {
    let (run, rest) = text.split_at(text.find(|c| !matches(c)).unwrap_or(text.len()));
    (run, rest.trim_start())
}

/// A length, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Metres(pub f64);

/// A random length of time, evenly spread between two bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeRange {
    pub shortest: Ticks,
    pub longest: Ticks,
}

impl TimeRange {
    pub const fn exactly(time: Ticks) -> Self {
        Self { shortest: time, longest: time }
    }

    /// The time that lies `share` (0 to 1) of the way from the shortest to the longest.
    pub fn at(self, share: f64) -> Ticks {
        self.shortest + Ticks((f64::from((self.longest - self.shortest).0) * share) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_may_be_written_in_the_usual_ways() {
        for text in ["90", "90s", "1m30s", "1 min 30 sec", "1.5m", " 1M 30 ", "0.025 hours"] {
            assert_eq!(text.parse(), Ok(Seconds(90.0)), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "m", "-3", "2 fortnights", "1 2", "1.2.3", "nan", "1e3"] {
            assert!(text.parse::<Seconds>().is_err(), "{text}");
        }
    }
}
