//! The values that variables and properties start with.

use callboard_model::{EntityId, Kind, KindId, Matrix, Property, PropertyId, Table, Type, Value, Variable, VariableId};

use super::kinds::{drive_kind, type_of_variable};
use crate::diagnostic::{Report, did_you_mean};
use crate::names::Names;
use crate::read::{Entry, Fields, Node, Outline, Shape};
use crate::script::{Scope, Scripts};

fn literal(node: &Node, of_type: Type, names: &Names, report: &Report) -> Option<Value> {
    match of_type {
        Type::Truth => node.truth(report).map(Value::from),
        Type::Entity(_) => {
            let name = node.text(report)?;
            let value = names.constant(&name.value, of_type);
            names.note_constant(&name.value, of_type, name.span, report);
            if value.is_none() {
                let message = format!("no character, room, door or thing is called `{}`", name.value);
                let rule = "a property cannot hold text, and a variable that does is written as `(text: \"...\")`";
                let guess = did_you_mean(&name.value, names.entities.names());
                report.error_with(
                    name.span,
                    message,
                    guess.map_or(rule.to_owned(), |it| format!("{it} If not, {rule}")),
                );
            }
            value
        }
        _ => node.number(f64::MIN..=f64::MAX, report).map(Value),
    }
}

/// A variable is its first value, or a record of that and of what a host may set it to, or a record of its `text`.
pub fn variables(outline: &Outline, scripts: &Scripts<'_>) -> Table<VariableId, Variable> {
    let variable = |entry: &Entry| {
        let (of_type, mut starts, mut accepts) = (type_of_variable(&entry.value), Some(&entry.value), None);
        if of_type == Type::Text {
            let words = Fields::of(&entry.value, "a variable that holds text", scripts.report).text("text");
            let (words, span) = words.map_or(("", entry.key.span), |words| (&words.value, words.span));
            let starts = Value::of(scripts.value_string(&format!("variables.{}", entry.key.value), words, span));
            return Variable { id: entry.key.value.clone(), of_type, starts, accepts: None };
        }
        if let Shape::Record(..) = entry.value.shape {
            let mut fields = Fields::of(&entry.value, "a variable", scripts.report);
            (starts, accepts) = (fields.require("starts"), fields.get("accepts"));
        }
        let accepts = scripts.condition(accepts, &Scope::of(&[("it", of_type)]));
        let starts = starts.and_then(|node| literal(node, of_type, scripts.names, scripts.report));
        Variable { id: entry.key.value.clone(), of_type, starts: starts.unwrap_or_default(), accepts }
    };
    outline.variables.iter().map(variable).collect()
}

/// Each entity's properties: its kinds' defaults and settings from the most general down, and then its own.
pub fn of_properties(outline: &Outline, names: &Names, report: &Report) -> Matrix<EntityId, PropertyId, Value> {
    let settings: Table<KindId, _> =
        names.kinds.iter().map(|(kind, ..)| kind_settings(kind, outline, names, report)).collect();
    let mut values = Matrix::filled(names.entities.len(), names.properties.len(), Value::default());
    let sections = [&outline.characters, &outline.rooms, &outline.doors, &outline.things, &outline.zones];
    for (entity, id, &kind) in names.entities.iter() {
        let blanks = names.properties.iter().filter(|(.., (of_type, _))| matches!(of_type, Type::Entity(_)));
        let lineage: Vec<_> = names.lineage(kind).collect();
        let inherited = lineage.iter().rev().flat_map(|&kind| settings[kind].iter().copied());
        let own = sections.iter().find_map(|section| section.get(id)?.value.peek("set"));
        let own = read_settings(own, kind, outline, names, report);
        for (property, value) in blanks.map(|(id, ..)| (id, Value::NOBODY)).chain(inherited).chain(own) {
            values[(entity, property)] = value;
        }
    }
    values
}

fn kind_settings(kind: KindId, outline: &Outline, names: &Names, report: &Report) -> Vec<(PropertyId, Value)> {
    let built_in = Property::BUILT_IN.iter().enumerate().filter(|(_, property)| property.kind == kind);
    let mut settings: Vec<_> =
        built_in.map(|(index, property)| (PropertyId::new(index), Value(property.default))).collect();
    settings.extend((kind == Kind::ZONE).then_some((Property::VISIBLE, false.into())));
    for drive in outline.drives.iter().filter(|drive| drive_kind(drive, names, report) == kind) {
        let starts = drive.value.peek("starts").and_then(|starts| starts.number(0.0..=1.0, report));
        settings.extend(names.properties.get(&drive.key.value).zip(starts.map(Value)));
    }
    if let Some(entry) = outline.kinds.get(names.kinds.name(kind)) {
        settings.extend(read_settings(entry.value.peek("properties"), kind, outline, names, report));
        settings.extend(read_settings(entry.value.peek("set"), kind, outline, names, report));
    }
    settings
}

fn read_settings(
    map: Option<&Node>,
    kind: KindId,
    outline: &Outline,
    names: &Names,
    report: &Report,
) -> Vec<(PropertyId, Value)> {
    let own = || {
        names.properties.iter().filter(|(.., (_, kinds))| kinds.iter().any(|&declarer| names.kind_is(kind, declarer)))
    };
    let setting = |entry: &Entry| {
        let Some((property, _, (of_type, _))) = own().find(|(_, name, _)| *name == entry.key.value) else {
            let what = format!("property of {}", names.describe(Type::Entity(kind)));
            report.unknown(entry.key.span, &what, &entry.key.value, own().map(|(_, name, _)| name));
            return None;
        };
        names.properties.get_written(&entry.key, report);
        if outline.drives.get(&entry.key.value).is_some() {
            entry.value.number(0.0..=1.0, report)?;
        }
        Some((property, literal(&entry.value, *of_type, names, report)?))
    };
    map.map_or(&[][..], |map| map.entries(report)).iter().filter_map(setting).collect()
}
