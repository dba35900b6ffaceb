//! The ways of showing a number.

use super::{Phrase, Phrasebook};
use crate::Seconds;

/// A way of showing a number that a story can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberFormat {
    /// "three".
    Words,
    /// "third".
    Ordinal,
    /// "1,250.50", to so many places.
    Decimal(usize),
    /// The same with nothing between the thousands.
    Fixed(usize),
    /// A whole number, with zeros before it to make so many digits.
    Padded(usize),
    /// A share, as "35%".
    Percent,
    /// Hours since midnight, as "6:05 pm".
    Time,
    /// The same as "18:05".
    Time24,
    /// Seconds, as "1:30".
    Duration,
}

impl Phrasebook {
    /// To two decimal places.
    pub fn number(&self, number: f64) -> String {
        // Adding zero turns minus zero into zero.
        match (number * 100.0).round() / 100.0 + 0.0 {
            f64::INFINITY => self.word(Phrase::Infinity),
            f64::NEG_INFINITY => self.word(Phrase::MinusInfinity),
            number => number.to_string().replace('.', &self.word(Phrase::DecimalPoint)),
        }
    }

    /// A share from 0 to 1, as a whole percentage.
    pub fn percent(&self, share: f64) -> String {
        self.word(Phrase::Percent { number: &format!("{:.0}", share * 100.0) })
    }

    pub fn formatted(&self, number: f64, format: NumberFormat) -> String {
        match format {
            NumberFormat::Words => self.nth_item(Phrase::NumberWords, number).unwrap_or_else(|| self.number(number)),
            NumberFormat::Ordinal => self.ordinal(number.round()),
            NumberFormat::Decimal(places) => self.decimal(number, places, &self.word(Phrase::Thousands)),
            NumberFormat::Fixed(places) => self.decimal(number, places, ""),
            NumberFormat::Padded(digits) => format!("{:0digits$}", number.round() as i64),
            NumberFormat::Percent => self.percent(number),
            NumberFormat::Time | NumberFormat::Time24 => self.time_of_day(number, format),
            NumberFormat::Duration => Seconds(number).to_string(),
        }
    }

    /// The item of a list that has this place, from 0.
    fn nth_item(&self, list: Phrase<'_>, place: f64) -> Option<String> {
        self.items(list).into_iter().nth(place as usize).filter(|_| place >= 0.0 && place.fract() == 0.0)
    }

    /// In words as far as the story has them, and then "21st". From 11 to 13 in each hundred, the ending is that of 0.
    fn ordinal(&self, number: f64) -> String {
        let last_two = number.abs() % 100.0;
        let digit = if (11.0..=13.0).contains(&last_two) { 0.0 } else { last_two % 10.0 };
        let ending = self.nth_item(Phrase::OrdinalEndings, digit).or(self.nth_item(Phrase::OrdinalEndings, 0.0));
        let in_figures = || self.number(number) + &ending.unwrap_or_default();
        self.nth_item(Phrase::OrdinalWords, number - 1.0).unwrap_or_else(in_figures)
    }

    /// A half goes away from zero, as it does with `round`.
    fn decimal(&self, number: f64, places: usize, between_thousands: &str) -> String {
        let scale = libm::pow(10.0, places as f64);
        let rounded = (number * scale).round() / scale;
        if !rounded.is_finite() {
            return self.number(rounded);
        }
        let digits = format!("{:.places$}", rounded.abs());
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let sign = if rounded < 0.0 { "-" } else { "" };
        let point = if places > 0 { self.word(Phrase::DecimalPoint) } else { String::new() };
        format!("{sign}{}{point}{fraction}", groups.join(between_thousands))
    }

    fn time_of_day(&self, hours: f64, format: NumberFormat) -> String {
        /// Keeps a time such as 6.1 hours, which no float holds exactly, from falling short of its minute.
        const LEEWAY: f64 = 1e-6;
        let minutes = (hours * 60.0 + LEEWAY).rem_euclid(24.0 * 60.0) as u32;
        let (hour, minute) = (minutes / 60, &format!("{:02}", minutes % 60));
        let on_the_dial = &((hour + 11) % 12 + 1).to_string();
        match format {
            _ if format == NumberFormat::Time24 || self.word(Phrase::HoursOnDial) == "24" => {
                self.word(Phrase::Time24 { hour: &format!("{hour:02}"), minute })
            }
            _ if hour < 12 => self.word(Phrase::BeforeNoon { hour: on_the_dial, minute }),
            _ => self.word(Phrase::AfterNoon { hour: on_the_dial, minute }),
        }
    }
}
