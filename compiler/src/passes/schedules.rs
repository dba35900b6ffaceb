//! A character's `schedule`, which is short for options in their mind that each hold for part of the day.

use crate::diagnostic::Span;
use crate::read::{Entry, Node, Shape, Text};
use crate::script::{Scripts, read_time_of_day};

/// Above a character's pastimes, and below whatever is pressing enough to have a force of 1.
const FORCE: f64 = 0.5;

/// An option for each entry, which holds until the next one and round midnight. An empty entry is free time, and has none.
pub fn options(schedule: &Node, scripts: &Scripts<'_>) -> Vec<Node> {
    let report = scripts.report;
    if scripts.clock.is_none() {
        report.error_with(
            schedule.span,
            "a schedule needs a time of day",
            "give the story one, as in `clock: \"9:00\"`",
        );
        return Vec::new();
    }
    let timed = |entry| Some((time_of(entry, scripts)?, entry));
    let mut entries: Vec<_> = schedule.entries(report).iter().filter_map(timed).collect();
    entries.sort_by_key(|&(minutes, _)| minutes);
    if let Some([_, (_, twin)]) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        report.error(twin.key.span, "this schedule already has an entry for this time");
    }
    let ends = entries.iter().cycle().skip(1).map(|&(minutes, _)| minutes);
    let busy = entries.iter().zip(ends).filter(|((_, entry), _)| !entry.value.items().is_empty());
    busy.map(|(&(from, entry), until)| option(entry, [from, until], scripts)).collect()
}

/// In minutes after midnight.
fn time_of(entry: &Entry, scripts: &Scripts<'_>) -> Option<u32> {
    Some(read_time_of_day(&entry.key.value, entry.key.span, scripts.report)? as u32 / 60)
}

fn option(entry: &Entry, times: [u32; 2], scripts: &Scripts<'_>) -> Node {
    let span = entry.key.span;
    let [from, until] = times.map(|minutes| format!("{}:{:02}", minutes / 60, minutes % 60));
    let is_time = format!("time_between(`{from}`, `{until}`)");
    let steps = match place_named(&entry.value, scripts) {
        Some(place) => ["walk_to", "follow"].map(|leaf| text(format!("{leaf}({})", place.value), place.span)).into(),
        None => [entry.value.items(), &[text("idle".into(), span)]].concat(),
    };
    let fields = [
        ("name", text(format!("from_{}", from.replace(':', "_")), span).shape),
        ("until", text(format!("!{is_time}"), span).shape),
        ("when", text(is_time, span).shape),
        ("force", Shape::Number(FORCE)),
        ("steps", Shape::List(steps)),
    ];
    Node::record(span, fields.map(|(field, shape)| Entry::new(field, span, shape)).into())
}

/// An entry that is one word is a place, unless it is an operator.
fn place_named<'n>(entry: &'n Node, Scripts { names, .. }: &Scripts<'_>) -> Option<&'n Text> {
    let Shape::Text(name) = &entry.shape else { return None };
    let is_a_word = name.value.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_a_step = name.value == "idle" || names.operators.get(&name.value).is_some();
    (is_a_word && (!is_a_step || names.entities.get(&name.value).is_some())).then_some(name)
}

fn text(value: String, span: Span) -> Node {
    Node { span, shape: Shape::Text(Text { value, span }) }
}
