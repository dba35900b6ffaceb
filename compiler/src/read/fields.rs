//! Reading values of the expected shape, and reporting the rest.

use std::ops::RangeInclusive;

use callboard_model::{Seconds, Ticks, TimeRange, Vector};

use super::{Entry, Node, Shape, Text};
use crate::diagnostic::{Report, Span, did_you_mean};
use crate::note::Note;

/// The lengths of time that can be written as a number. Ticks can count no further.
pub const SECONDS: RangeInclusive<f64> = 0.0..=4e8;

impl Node {
    pub fn mismatch<T>(&self, expected: &str, report: &Report) -> Option<T> {
        let found = match self.shape {
            Shape::Text(_) => "text",
            Shape::Number(_) => "a number",
            Shape::Truth(_) => "true or false",
            Shape::List(_) => "a list",
            Shape::Map(_) => "a map in braces",
            Shape::Record(..) => "fields in round brackets",
        };
        report.error(self.span, format!("expected {expected}, but found {found}"));
        None
    }

    pub fn text(&self, report: &Report) -> Option<&Text> {
        if let Shape::Text(text) = &self.shape { Some(text) } else { self.mismatch("text in quotes", report) }
    }

    pub fn truth(&self, report: &Report) -> Option<bool> {
        if let Shape::Truth(truth) = self.shape { Some(truth) } else { self.mismatch("true or false", report) }
    }

    /// Whether a field is there and true, without counting it as read.
    pub fn peek_flag(&self, field: &str, report: &Report) -> bool {
        self.peek(field).and_then(|flag| flag.truth(report)).unwrap_or_default()
    }

    pub fn number(&self, range: RangeInclusive<f64>, report: &Report) -> Option<f64> {
        let Shape::Number(number) = self.shape else { return self.mismatch("a number", report) };
        if !range.contains(&number) {
            report.error(self.span, format!("this must be from {} to {}", range.start(), range.end()));
            return None;
        }
        Some(number)
    }

    pub fn whole_number(&self, range: RangeInclusive<f64>, report: &Report) -> Option<f64> {
        let number = self.number(range, report)?;
        if number.fract() != 0.0 {
            report.error(self.span, "this must be a whole number");
        }
        Some(number)
    }

    /// A number of seconds, or text such as "1m30s".
    pub fn time(&self, report: &Report) -> Option<Ticks> {
        match &self.shape {
            Shape::Number(_) => self.number(SECONDS, report).map(|seconds| Seconds(seconds).ticks()),
            Shape::Text(text) => {
                text.value.parse().map(Seconds::ticks).map_err(|why| report.error(text.span, why)).ok()
            }
            _ => self.mismatch("a length of time, such as 90 or \"2m\"", report),
        }
    }

    /// One time, or a list of the shortest and the longest.
    pub fn time_range(&self, report: &Report) -> Option<TimeRange> {
        let range = match self.items() {
            [only] => TimeRange::exactly(only.time(report)?),
            [shortest, longest] => TimeRange { shortest: shortest.time(report)?, longest: longest.time(report)? },
            _ => return self.mismatch("a time, or the shortest and the longest", report),
        };
        if range.shortest > range.longest {
            report.error(self.span, "the shorter time comes first");
        }
        Some(range)
    }

    /// `across` is the range of its x and y, and `up` of its z.
    pub fn point(&self, across: RangeInclusive<f64>, up: RangeInclusive<f64>, report: &Report) -> Option<Vector> {
        let [x, y, z] = self.items() else { return self.mismatch("a point, written (x, y, z)", report) };
        Some(Vector { x: x.number(across.clone(), report)?, y: y.number(across, report)?, z: z.number(up, report)? })
    }

    /// A list's items. Anything else stands for a list of one.
    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { std::slice::from_ref(self) }
    }

    pub fn entries(&self, report: &Report) -> &[Entry] {
        match &self.shape {
            Shape::Map(entries) => entries,
            _ => self.mismatch("a map in braces, like {\"name\": value}", report).unwrap_or_default(),
        }
    }

    /// Which of a few words this is.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)], report: &Report) -> Option<T> {
        let text = self.text(report)?;
        report.note(text.span, || Note::choices(choices.iter().map(|&(word, _)| word)));
        let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text.value));
        if found.is_none() {
            let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
            report.error(text.span, format!("expected {}", callboard_model::listed(&words, "or")));
        }
        found.map(|&(_, choice)| choice)
    }
}

/// The fields of a record. When it is dropped, any that nobody asked for are reported as unknown.
pub struct Fields<'a> {
    pub span: Span,
    entries: &'a [Entry],
    /// What the record is, as in "a plot point".
    what: &'static str,
    asked: Vec<&'static str>,
    /// Fields that it cannot have even if they are asked for, and the hint for a writer who gives one.
    barred: (&'static [&'static str], &'static str),
    is_lenient: bool,
    report: &'a Report,
}

impl<'a> Fields<'a> {
    pub fn of(node: &'a Node, what: &'static str, report: &'a Report) -> Self {
        let entries = match &node.shape {
            Shape::Record(_, entries) => entries.as_slice(),
            _ => node.mismatch(&format!("{what}, written as (field: value)"), report).unwrap_or_default(),
        };
        Self { span: node.span, entries, what, asked: Vec::new(), barred: (&[], ""), is_lenient: false, report }
    }

    pub fn get(&mut self, field: &'static str) -> Option<&'a Node> {
        self.allow(&[field]);
        let entry = self.entries.iter().find(|entry| entry.key.value == field);
        entry.filter(|_| !self.is_barred(field)).map(|entry| &entry.value)
    }

    /// Allows fields that another pass reads.
    pub fn allow(&mut self, fields: &[&'static str]) {
        for field in fields {
            if !self.asked.contains(field) && !self.is_barred(field) {
                self.asked.push(field);
            }
        }
    }

    /// Withholds fields from a reader that is shared with another sort of record.
    pub fn without(mut self, fields: &'static [&'static str], hint: &'static str) -> Self {
        self.barred = (fields, hint);
        self
    }

    fn is_barred(&self, field: &str) -> bool {
        self.barred.0.contains(&field)
    }

    /// Leaves it to another pass to report unknown fields.
    pub fn lenient(mut self) -> Self {
        self.is_lenient = true;
        self
    }

    pub fn require(&mut self, field: &'static str) -> Option<&'a Node> {
        let node = self.get(field);
        if node.is_none() {
            self.report.error(self.span, format!("{} needs `{field}`", self.what));
        }
        node
    }

    pub fn text(&mut self, field: &'static str) -> Option<&'a Text> {
        self.get(field)?.text(self.report)
    }

    pub fn flag(&mut self, field: &'static str) -> bool {
        self.get(field).and_then(|node| node.truth(self.report)).unwrap_or_default()
    }

    pub fn number(&mut self, field: &'static str, range: RangeInclusive<f64>) -> Option<f64> {
        self.get(field)?.number(range, self.report)
    }

    pub fn whole_number(&mut self, field: &'static str, range: RangeInclusive<f64>) -> Option<f64> {
        self.get(field)?.whole_number(range, self.report)
    }

    /// Which of a few words a field is.
    pub fn one_of<T: Copy>(&mut self, field: &'static str, choices: &[(&str, T)]) -> Option<T> {
        self.get(field)?.one_of(choices, self.report)
    }

    pub fn time(&mut self, field: &'static str) -> Option<Ticks> {
        self.get(field)?.time(self.report)
    }

    pub fn time_range(&mut self, field: &'static str) -> Option<TimeRange> {
        self.get(field)?.time_range(self.report)
    }

    pub fn items(&mut self, field: &'static str) -> &'a [Node] {
        self.get(field).map_or(&[], Node::items)
    }

    pub fn texts(&mut self, field: &'static str) -> Vec<&'a Text> {
        self.items(field).iter().filter_map(|item| item.text(self.report)).collect()
    }

    pub fn entries(&mut self, field: &'static str) -> &'a [Entry] {
        self.get(field).map_or(&[], |node| node.entries(self.report))
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        if self.is_lenient {
            return;
        }
        self.report.note(self.span, || Note::Fields(self.asked.clone()));
        let keys = self.entries.iter().map(|entry| &entry.key);
        for key in keys.filter(|key| !self.asked.contains(&key.value.as_str())) {
            let hint = (self.is_barred(&key.value).then(|| self.barred.1.to_owned()))
                .or_else(|| did_you_mean(&key.value, self.asked.iter().copied()))
                .unwrap_or_else(|| format!("it can have {}", self.asked.join(", ")));
            self.report.error_with(key.span, format!("{} has no field `{}`", self.what, key.value), hint);
        }
    }
}
