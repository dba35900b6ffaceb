//! Kinds, their properties, and the values that everything starts with.

use callboard_model::*;

use super::graph;
use crate::diagnostic::Report;
use crate::names::Names;
use crate::read::{Entry, Fields, Node, Outline, Shape, Text};
use crate::script::{Scope, Scripts};

pub fn declare(outline: &Outline, names: &mut Names, report: &Report) {
    for (index, name) in Kind::BUILT_IN.into_iter().enumerate() {
        names.kinds.provide(name, (index > 0).then_some(Kind::ENTITY));
    }
    let own = || outline.kinds.iter().filter(|entry| !Kind::BUILT_IN.contains(&entry.key.value.as_str()));
    let ids: Vec<_> = own().map(|entry| names.kinds.declare(&entry.key, Some(Kind::ENTITY), report)).collect();
    for (entry, &kind) in own().zip(&ids) {
        let parent = Fields::of(&entry.value, "a kind", report)
            .lenient()
            .require("like")
            .and_then(|like| names.kinds.read(like, report));
        names.kinds[kind] = parent.or(Some(Kind::ENTITY));
    }
    let parents = |kind: usize| names.kinds[KindId::new(kind)].into_iter().map(Id::index).collect();
    for cycle in graph::order(names.kinds.len(), parents).cycles {
        let path: Vec<_> = cycle.iter().map(|&kind| names.kinds.name(KindId::new(kind))).collect();
        let span = outline.kinds.get(path[0]).map_or(outline.span, |entry| entry.key.span);
        report.error(span, format!("these kinds are like each other: {}", path.join(" -> ")));
        names.kinds[KindId::new(cycle[0])] = Some(Kind::ENTITY);
    }
    declare_properties(outline, names, report);
}

fn declare_properties(outline: &Outline, names: &mut Names, report: &Report) {
    for property in Property::BUILT_IN {
        names.properties.provide(property.id, (property.of_type, vec![property.kind]));
    }
    for entry in outline.kinds.iter() {
        let kind = names.kinds.get(&entry.key.value).unwrap_or(Kind::ENTITY);
        let mut fields = Fields::of(&entry.value, "a kind", report);
        fields.allow(&["set", "mind"]);
        fields.allow(if kind.index() < Kind::BUILT_IN.len() { &[] } else { &["like"] });
        for property in fields.entries("properties") {
            declare_property(&property.key, type_of(&property.value), kind, names, report);
        }
    }
    for drive in outline.drives.iter() {
        declare_property(&drive.key, Type::Number, drive_kind(drive, names, report), names, report);
    }
}

/// Several kinds may declare one property, if they agree on its type.
fn declare_property(name: &Text, of_type: Type, kind: KindId, names: &mut Names, report: &Report) {
    let property = names
        .properties
        .get(&name.value)
        .unwrap_or_else(|| names.properties.declare(name, (of_type, Vec::new()), report));
    let declared = names.properties[property].0;
    if declared != of_type {
        report.error(
            name.span,
            format!("`{}` is already a property that holds {}", name.value, names.describe(declared)),
        );
    }
    names.properties[property].1.push(kind);
}

/// The kind of character that has a drive.
pub fn drive_kind(drive: &Entry, names: &Names, report: &Report) -> KindId {
    character_kind(drive.value.peek("of"), names, report)
}

/// A kind that must be one of character, or any character if none is named.
pub fn character_kind(node: Option<&Node>, names: &Names, report: &Report) -> KindId {
    let Some((node, kind)) = node.and_then(|node| Some((node, names.kinds.read(node, report)?))) else {
        return Kind::CHARACTER;
    };
    if !names.kind_is(kind, Kind::CHARACTER) {
        report.error(node.span, "this must be a kind of character");
    }
    kind
}

/// A property or variable has the type of its first value.
pub fn type_of(value: &Node) -> Type {
    match value.peek("starts").unwrap_or(value).shape {
        Shape::Truth(_) => Type::Truth,
        Shape::Text(_) => Type::Entity(Kind::ENTITY),
        _ => Type::Number,
    }
}

fn literal(node: &Node, of_type: Type, names: &Names, report: &Report) -> Option<Value> {
    match of_type {
        Type::Truth => node.truth(report).map(Value::from),
        Type::Entity(_) => {
            let name = node.text(report)?;
            names.constant(&name.value, of_type).or_else(|| names.entities.find(name, report).map(Value::of))
        }
        _ => node.number(f64::MIN..=f64::MAX, report).map(Value),
    }
}

pub fn tables(names: &Names) -> (Table<KindId, Kind>, Table<PropertyId, Property>) {
    let mut kinds: Table<KindId, _> =
        names.kinds.iter().map(|(_, id, &parent)| Kind { id: id.to_owned(), parent, members: Vec::new() }).collect();
    for (entity, _, &kind) in names.entities.iter() {
        names.lineage(kind).for_each(|kind| kinds[kind].members.push(entity));
    }
    let property = |(_, id, (of_type, kinds)): (_, &str, &(Type, Vec<KindId>))| Property {
        id: id.to_owned(),
        of_type: *of_type,
        kinds: kinds.clone(),
    };
    (kinds, names.properties.iter().map(property).collect())
}

/// A variable is its first value, or a record of that and of what a host may set it to.
pub fn variables(outline: &Outline, scripts: &Scripts<'_>) -> Table<VariableId, Variable> {
    let variable = |entry: &Entry| {
        let (of_type, mut starts, mut accepts) = (type_of(&entry.value), Some(&entry.value), None);
        if let Shape::Record(..) = entry.value.shape {
            let mut fields = Fields::of(&entry.value, "a variable", scripts.report);
            (starts, accepts) = (fields.require("starts"), fields.get("accepts"));
        }
        let accepts = accepts.and_then(|node| {
            let written = node.text(scripts.report)?.value.clone();
            Some((scripts.condition(Some(node), &Scope::of(&[("it", of_type)]))?, written))
        });
        let starts = starts.and_then(|node| literal(node, of_type, scripts.names, scripts.report));
        Variable { id: entry.key.value.clone(), of_type, starts: starts.unwrap_or_default(), accepts }
    };
    outline.variables.iter().map(variable).collect()
}

/// Each entity's properties: its kinds' defaults and settings from the most general down, and then its own.
pub fn starting_values(outline: &Outline, names: &Names, report: &Report) -> Matrix<EntityId, PropertyId, Value> {
    let settings: Table<KindId, _> =
        names.kinds.iter().map(|(kind, ..)| kind_settings(kind, outline, names, report)).collect();
    let mut values = Matrix::filled(names.entities.len(), names.properties.len(), Value::default());
    let sections = [&outline.characters, &outline.rooms, &outline.doors, &outline.things, &outline.zones];
    for (entity, id, &kind) in names.entities.iter() {
        let blanks = names.properties.iter().filter(|(.., (of_type, _))| matches!(of_type, Type::Entity(_)));
        let lineage: Vec<_> = names.lineage(kind).collect();
        let inherited = lineage.iter().rev().flat_map(|&kind| settings[kind].iter().copied());
        let own = sections.iter().find_map(|section| section.get(id)?.value.peek("set"));
        for (property, value) in blanks
            .map(|(id, ..)| (id, Value::NOBODY))
            .chain(inherited)
            .chain(read_settings(own, kind, outline, names, report))
        {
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
        if outline.drives.get(&entry.key.value).is_some() {
            entry.value.number(0.0..=1.0, report)?;
        }
        Some((property, literal(&entry.value, *of_type, names, report)?))
    };
    map.map_or(&[][..], |map| map.entries(report)).iter().filter_map(setting).collect()
}
