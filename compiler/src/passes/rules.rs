//! What changes by itself: drives and rules.

use callboard_model::*;

use super::kinds::drive_kind;
use crate::read::{Entry, Fields, Outline, Text};
use crate::script::{Scope, Scripts};

const HAPPENINGS: [(&str, Trigger); 8] = [
    ("start", Trigger::Start),
    ("enters", Trigger::Enters),
    ("enters_zone", Trigger::EntersZone),
    ("joins", Trigger::Joins),
    ("notices", Trigger::Notices),
    ("hears", Trigger::Hears),
    ("tipped", Trigger::Tipped),
    ("resists", Trigger::Resists),
];

pub fn drives(outline: &Outline, scripts: &Scripts<'_>) -> Vec<Drive> {
    let drive = |entry: &Entry| {
        let mut fields = Fields::of(&entry.value, "a drive", scripts.report);
        fields.allow(&["of", "starts"]);
        let scope = Scope::of_me(drive_kind(entry, scripts.names, scripts.report));
        Drive {
            property: scripts.names.properties.get(&entry.key.value).unwrap_or(Property::SPEED),
            per_minute: scripts.number(fields.require("per_minute"), &scope).unwrap_or(Expr::NOTHING),
        }
    };
    outline.drives.iter().map(drive).collect()
}

pub fn rules(outline: &Outline, scripts: &Scripts<'_>) -> Vec<Rule> {
    outline.rules.iter().filter_map(|entry| rule(entry, scripts)).collect()
}

fn rule(entry: &Entry, scripts: &Scripts<'_>) -> Option<Rule> {
    let Scripts { names, report, .. } = scripts;
    let mut fields = Fields::of(&entry.value, "a rule", report);
    let each = fields.get("each").and_then(|kind| names.kinds.read(kind, report));
    let scope = Scope::of(&[("me", Type::Entity(each.unwrap_or(Kind::ENTITY))), ("it", Type::Entity(Kind::ENTITY))]);
    let (on, every, holds) = (fields.get("on"), fields.get("every"), scripts.condition(fields.get("while"), &scope));
    let when = scripts.condition(fields.get("when"), &scope);
    let effects = scripts.effects(fields.require("then"), &scope);
    let trigger = match (on, every) {
        (Some(on), None) => happening(on.text(report)?, scripts)?,
        (None, Some(every)) => {
            let period = every.time(report)?;
            if period < Ticks::SECOND {
                report.error(every.span, "a rule can run at most once a second, which is the step of a forecast");
            }
            Trigger::Every(period)
        }
        (None, None) if entry.value.peek("while").is_some() => Trigger::Every(Ticks::SECOND),
        _ => {
            report.error(entry.key.span, "a rule needs one of `on`, `every` and `while`");
            return None;
        }
    };
    let when = match (holds, when) {
        (Some(holds), Some(when)) => Some(Expr::All(vec![holds, when])),
        (holds, when) => holds.or(when),
    };
    Some(Rule { id: entry.key.value.clone(), trigger, each, when, effects: effects? })
}

/// One of the built-in happenings, or the name of an action (done), a signal (raised) or a fact (learned).
fn happening(name: &Text, scripts: &Scripts<'_>) -> Option<Trigger> {
    let (names, word) = (scripts.names, name.value.as_str());
    let trigger = (HAPPENINGS.iter().find(|(known, _)| *known == word).map(|&(_, trigger)| trigger))
        .or_else(|| names.actions.get(word).map(Trigger::Does))
        .or_else(|| names.signals.get(word).map(Trigger::Signal))
        .or_else(|| names.facts.get(word).map(Trigger::Learns));
    if trigger.is_none() {
        let known = names.actions.names().chain(names.signals.names()).chain(names.facts.names());
        scripts.report.unknown(
            name.span,
            "happening, action, signal or fact",
            word,
            known.chain(HAPPENINGS.map(|(word, _)| word)),
        );
    }
    trigger
}
