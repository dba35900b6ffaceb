//! The time of day, which is arithmetic on the time since the story began.

use callboard_model::{Binary, Expr, Query};

use super::builtins::ClockReading;
use super::lower::Lowering;
use crate::diagnostic::{Report, Span};
use crate::read::{Fields, Node, Shape};

/// In seconds on the clock.
const HOUR: f64 = 3_600.0;
const DAY: f64 = 24.0 * HOUR;

/// A story's `clock`.
#[derive(Clone, Copy)]
pub struct Clock {
    /// Seconds after midnight.
    starts: f64,
    /// How many of its seconds pass in one of the story's.
    speed: f64,
}

impl Clock {
    /// It is written as the time at which it starts, or as a record of that and its speed.
    pub(super) fn read(node: &Node, report: &Report) -> Self {
        let (mut starts, mut speed) = (Some(node), None);
        if let Shape::Record(..) = node.shape {
            let mut fields = Fields::of(node, "a clock", report);
            (starts, speed) = (fields.require("starts"), fields.number("speed", 0.001..=HOUR));
        }
        let starts = starts.and_then(|node| node.text(report));
        let starts = starts.and_then(|text| read_time_of_day(&text.value, text.span, report));
        Self { starts: starts.unwrap_or_default(), speed: speed.unwrap_or(1.0) }
    }

    /// The seconds on the clock since it showed this time on the day before the story began.
    fn since(self, time: f64) -> Expr {
        let passed = Expr::binary(Binary::Multiply, Expr::Query(Query::Now, Vec::new()), Expr::number(self.speed));
        Expr::binary(Binary::Add, passed, Expr::number(DAY + self.starts - time))
    }

    /// The seconds since it last showed this time.
    fn since_last(self, time: f64) -> Expr {
        Expr::binary(Binary::Remainder, self.since(time), Expr::number(DAY))
    }

    /// This is written as a number that has to rise, so that the director knows that waiting brings it about.
    fn is_between(self, from: f64, until: f64) -> Expr {
        Expr::binary(Binary::AtLeast, self.since_last(until), Expr::number((from - until).rem_euclid(DAY)))
    }
}

impl Lowering<'_> {
    pub(super) fn read_clock(&self, reading: ClockReading, times: &[Expr], span: Span) -> Option<Expr> {
        let report = self.scripts.report;
        let Some(clock) = self.scripts.clock else {
            report.error_with(span, "this story has no time of day", "give it one, as in `clock: \"9:00\"`");
            return None;
        };
        let time = |time: &Expr| match self.scripts.written_string(time) {
            Some(written) => read_time_of_day(&written, span, report),
            None => self.fail(span, "this needs times of day that are written out"),
        };
        let in_units = |seconds: Expr, unit: f64| Expr::binary(Binary::Divide, seconds, Expr::number(unit));
        Some(match reading {
            ClockReading::TimeOfDay => in_units(clock.since_last(0.0), HOUR),
            ClockReading::DayNumber => {
                in_units(Expr::binary(Binary::Subtract, clock.since(0.0), clock.since_last(0.0)), DAY)
            }
            ClockReading::Between => clock.is_between(time(&times[0])?, time(&times[1])?),
        })
    }
}

/// A time such as "18:30", "6:30 pm" or "6pm", in seconds after midnight.
pub fn read_time_of_day(written: &str, span: Span, report: &Report) -> Option<f64> {
    let minutes = minutes_after_midnight(&written.to_lowercase().replace([' ', '.'], ""));
    if minutes.is_none() {
        let hint = "write it like 18:30, 6:30 pm, 6pm, noon or midnight";
        report.error_with(span, format!("`{written}` is not a time of day"), hint);
    }
    Some(f64::from(minutes?) * 60.0)
}

fn minutes_after_midnight(written: &str) -> Option<u32> {
    let written = match written {
        "noon" => "12:00",
        "midnight" | "24:00" => "0:00",
        other => other,
    };
    let half = [("am", 0), ("pm", 12)].into_iter().find_map(|(mark, hours)| Some((written.strip_suffix(mark)?, hours)));
    let figures = half.map_or(written, |(figures, _)| figures);
    let (hour, minute) = figures.split_once(':').or(half.map(|_| (figures, "00")))?;
    let hour: u32 = hour.parse().ok()?;
    let minute: u32 = minute.parse().ok().filter(|&number| number < 60 && minute.len() == 2)?;
    let hour = match half {
        Some((_, hours)) => (1..=12).contains(&hour).then_some(hour % 12 + hours)?,
        None => (hour < 24).then_some(hour)?,
    };
    Some(hour * 60 + minute)
}
