//! The numbers that a story sets for each director.

use callboard_model::{Mode, Tuning};

use crate::diagnostic::Report;
use crate::read::{Entry, Fields, Outline, Shape};

pub fn build(outline: &Outline, report: &Report) -> Vec<(Mode, Tuning)> {
    outline.tuning.iter().filter_map(|entry| tuning(entry, report)).collect()
}

fn tuning(Entry { key, value, .. }: &Entry, report: &Report) -> Option<(Mode, Tuning)> {
    let tunable = || Mode::ALL.iter().copied().filter(|mode| !mode.knobs().is_empty());
    let Some(mode) = tunable().find(|mode| mode.name() == key.value) else {
        report.unknown(key.span, "director with a tuning", &key.value, tunable().map(Mode::name));
        return None;
    };
    let (mut tuning, mut fields) = (Tuning::default(), Fields::of(value, "a director's tuning", report));
    for knob in mode.knobs() {
        let Some(node) = fields.get(knob.name) else { continue };
        let number = match node.shape {
            Shape::Number(number) => Some(number),
            _ => node.time(report).map(|time| time.seconds().0),
        };
        if let Some(Err(why)) = number.map(|number| tuning.set(knob.name, number)) {
            report.error(node.span, why);
        }
    }
    Some((mode, tuning))
}
