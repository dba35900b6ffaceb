//! The `dis` setting: how a story stands in an exercise that speaks DIS.

use callboard_model::{
    CharacterId, DisEntity, DisMapping, DisName, DisOrigin, DisSignal, Seconds, Story, Ticks, Type, VariableId,
};

use crate::diagnostic::Report;
use crate::read::{Entry, Fields, Node, Outline, Text};
use crate::script::{Scope, Scripts};

/// The standard's own: 2.4 heartbeats of five seconds.
const TIMEOUT: Seconds = Seconds(12.0);
/// How far away fire is noticed unless the story says, in metres.
const EARSHOT: f64 = 200.0;
/// A life form, on land.
const PERSON: [u16; 7] = [3, 1, 0, 0, 0, 0, 0];
/// In an id, 0 means none and the highest numbers mean all.
const ID_RANGE: std::ops::RangeInclusive<f64> = 1.0..=65_533.0;
/// The most letters that the standard allows in an entity's marking.
const MARKING_LIMIT: usize = 11;

pub fn build(outline: &Outline, scripts: &Scripts<'_>, story: &Story) -> Option<DisMapping> {
    let report = scripts.report;
    let mut fields = Fields::of(outline.dis.as_ref()?, "a link to DIS", report);
    let mut pass = Pass { scripts, story, tracked: Vec::new(), published: Vec::new() };
    let address = ["site", "application"].map(|field| fields.whole_number(field, ID_RANGE).unwrap_or(1.0) as u16);
    fields.require("application");
    fields.entries("tracks").iter().for_each(|entry| pass.track(entry, address));
    fields.entries("publishes").iter().for_each(|entry| pass.publish(entry));
    Some(DisMapping {
        exercise: fields.whole_number("exercise", 1.0..=255.0).unwrap_or(1.0) as u8,
        address,
        origin: fields.require("origin").map(|node| origin(node, report)).unwrap_or_default(),
        timeout: fields.time("timeout").map_or(TIMEOUT, Ticks::seconds),
        fire: fields.get("fire").and_then(|node| pass.signal(node)),
        detonation: fields.get("detonation").and_then(|node| pass.signal(node)),
        hits: fields.entries("hits").iter().filter_map(|entry| pass.hit(entry)).collect(),
        earshot: fields.number("earshot", 0.0..=2e7).unwrap_or(EARSHOT),
        data: pass.data(fields.entries("data")),
        tracked: pass.tracked,
        published: pass.published,
    })
}

struct Pass<'a> {
    scripts: &'a Scripts<'a>,
    story: &'a Story,
    tracked: Vec<(CharacterId, DisName)>,
    published: Vec<DisEntity>,
}

impl Pass<'_> {
    fn character(&self, name: &Text) -> Option<CharacterId> {
        let Scripts { names, report, .. } = self.scripts;
        let character = self.story.as_character(names.entities.find(name, report)?);
        if character.is_none() {
            report.error(name.span, format!("`{}` is not a character", name.value));
        }
        character
    }

    fn track(&mut self, entry: &Entry, own_address: [u16; 2]) {
        let report = self.scripts.report;
        let mut fields = Fields::of(&entry.value, "a tracked person", report);
        let name = match (fields.get("entity"), fields.get("marking")) {
            (Some(node), None) => {
                numbers(node, "(site, application, entity)", [65_533; 3], report).map(DisName::Entity)
            }
            (None, Some(node)) => marking(node, report).map(DisName::Marking),
            _ => return report.error(entry.value.span, "a tracked person needs either `entity` or `marking`"),
        };
        let Some((who, name)) = self.character(&entry.key).zip(name) else { return };
        if !self.story.characters[who].is_hosted {
            report.error_with(entry.key.span, "only a hosted character can be tracked", "give it `hosted: true`");
        }
        if matches!(name, DisName::Entity([site, application, _]) if [site, application] == own_address) {
            report
                .error(entry.value.span, "this is the story's own `site` and `application`, whose packets it ignores");
        }
        let is_same = |(_, other): &(_, DisName)| match (other, &name) {
            (DisName::Marking(one), DisName::Marking(other)) => one.eq_ignore_ascii_case(other),
            (one, other) => one == other,
        };
        if self.tracked.iter().any(is_same) {
            report.error(entry.value.span, "someone else is tracked as this already");
        }
        self.tracked.push((who, name));
    }

    fn publish(&mut self, entry: &Entry) {
        let report = self.scripts.report;
        let mut fields = Fields::of(&entry.value, "a published character", report);
        fields.require("number");
        let number = fields.whole_number("number", ID_RANGE).map(|number| number as u16);
        let written_marking = fields.get("marking").and_then(|node| marking(node, report));
        let layout = "(kind, domain, country, category, subcategory, specific, extra)";
        let limits = [255, 255, 65_535, 255, 255, 255, 255];
        let entity_type = fields.get("type").and_then(|node| numbers(node, layout, limits, report));
        let posture = fields.get("posture");
        let Some((who, number)) = self.character(&entry.key).zip(number) else { return };
        if self.published.iter().any(|other| other.number == number) {
            report.error(entry.value.span, "another character has this `number`");
        }
        if self.tracked.iter().any(|&(other, _)| other == who) {
            report.error(entry.key.span, "a character cannot be both tracked and published");
        }
        let usual_marking = || entry.key.value.chars().filter(char::is_ascii).take(MARKING_LIMIT).collect::<String>();
        self.published.push(DisEntity {
            who,
            number,
            marking: written_marking.unwrap_or_else(|| usual_marking().to_uppercase()),
            entity_type: entity_type.unwrap_or(PERSON),
            posture: self.scripts.number(posture, &Scope::of_me(self.story.entities[who.entity()].kind)),
        });
    }

    fn signal(&self, node: &Node) -> Option<DisSignal> {
        let Scripts { names, report, .. } = self.scripts;
        let mut fields = Fields::of(node, "what a shot raises", report);
        let counts = fields.get("counts").and_then(|node| {
            let id = names.properties.read(node, report)?;
            let property = &self.story.properties[id];
            let has_it = |(who, _): &(CharacterId, _)| self.story.has_property(who.entity(), property);
            if property.of_type != Type::Number || !self.tracked.iter().all(has_it) {
                report
                    .error(node.span, "this must be a property that holds a number, and that every tracked person has");
            }
            Some(id)
        });
        Some(DisSignal { signal: names.signals.read(fields.require("signal")?, report)?, counts })
    }

    fn hit(&self, entry: &Entry) -> Option<(CharacterId, DisSignal)> {
        let (who, signal) = self.character(&entry.key).zip(self.signal(&entry.value))?;
        let mut known = self.tracked.iter().map(|&(who, _)| who).chain(self.published.iter().map(|it| it.who));
        if !known.any(|other| other == who) {
            let hint = "list them under `publishes` or `tracks`";
            self.scripts.report.error_with(entry.key.span, "the exercise has no id by which to hit them", hint);
        }
        Some((who, signal))
    }

    fn data(&self, entries: &[Entry]) -> Vec<(VariableId, u32)> {
        let Scripts { names, report, .. } = self.scripts;
        let mut data = Vec::new();
        for Entry { key, value } in entries {
            let id = value.whole_number(0.0..=f64::from(u32::MAX), report).map(|id| id as u32);
            let Some((variable, id)) = names.variables.find(key, report).zip(id) else { continue };
            if !matches!(self.story.variables[variable].of_type, Type::Number | Type::Truth) {
                report.error(key.span, "only a number, or true or false, can be sent as a datum");
            }
            if data.iter().any(|&(_, other)| other == id) {
                report.error(value.span, "another variable has this datum id");
            }
            data.push((variable, id));
        }
        data
    }
}

fn origin(node: &Node, report: &Report) -> DisOrigin {
    let mut fields = Fields::of(node, "an origin", report);
    let mut degrees = |field, limit: f64| fields.require(field).and_then(|node| node.number(-limit..=limit, report));
    DisOrigin {
        latitude: degrees("latitude", 90.0).unwrap_or_default(),
        longitude: degrees("longitude", 180.0).unwrap_or_default(),
        height: fields.number("height", -20_000.0..=20_000.0).unwrap_or_default(),
        bearing: fields.number("bearing", -360.0..=360.0).unwrap_or_default(),
    }
}

fn marking(node: &Node, report: &Report) -> Option<String> {
    let text = &node.text(report)?.value;
    // A marking is read without whatever pads it out.
    let ends_well = text.ends_with(|letter: char| letter.is_ascii_alphanumeric());
    if text.len() > MARKING_LIMIT || !text.is_ascii() || !ends_well {
        report.error(node.span, "a marking is up to eleven characters of ASCII, and ends in a letter or a digit");
    }
    Some(text.clone())
}

/// `layout` says what each number is, and `limits` how high it may go.
fn numbers<const N: usize>(node: &Node, layout: &str, limits: [u16; N], report: &Report) -> Option<[u16; N]> {
    if node.items().len() != N {
        report.error(node.span, format!("expected {N} numbers, written {layout}"));
        return None;
    }
    Some(std::array::from_fn(|at| {
        node.items()[at].whole_number(0.0..=f64::from(limits[at]), report).unwrap_or_default() as u16
    }))
}
