//! Kinds, and the properties that they declare.

use std::collections::BTreeMap;

use callboard_model::{Containment, Id, Kind, KindId, Property, PropertyId, Table, Type};

use super::graph;
use crate::diagnostic::Report;
use crate::names::Names;
use crate::read::{Entry, Fields, Node, Outline, Shape, Text};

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
        let name_of = |kind: usize| names.kinds.name(KindId::new(kind));
        let span = outline.kinds.get(name_of(cycle[0])).map_or(outline.span, |entry| entry.key.span);
        report.error(span, format!("these kinds are like each other: {}", graph::path(&cycle, |it| Some(name_of(it)))));
        names.kinds[KindId::new(cycle[0])] = Some(Kind::ENTITY);
    }
    declare_properties(outline, names, report);
}

fn declare_properties(outline: &Outline, names: &mut Names, report: &Report) {
    for property in Property::BUILT_IN {
        names.properties.provide(property.id, (property.of_type, vec![property.kind]));
    }
    let mut declarations = Vec::new();
    for entry in outline.kinds.iter() {
        let kind = names.kinds.get(&entry.key.value).unwrap_or(Kind::ENTITY);
        let mut fields = Fields::of(&entry.value, "a kind", report);
        fields.allow(&["set"]);
        fields.allow(if names.kinds_overlap(kind, Kind::CHARACTER) { &["mind"] } else { &[] });
        fields.allow(if kind.index() < Kind::BUILT_IN.len() { &[] } else { &["like"] });
        for property in fields.entries("properties") {
            declarations.push(Declaration { name: &property.key, of_type: type_of(&property.value), kind });
        }
    }
    for drive in outline.drives.iter() {
        declarations.push(Declaration {
            name: &drive.key,
            of_type: Type::Number,
            kind: drive_kind(drive, names, report),
        });
    }
    // The standard library settles the type of its own properties, so that a clash is reported in the story.
    let standard = declarations.iter().filter(|it| report.is_standard(it.name.span));
    let standard: BTreeMap<_, _> = standard.map(|it| (&it.name.value, it)).collect();
    for declaration in &declarations {
        declare_property(declaration, standard.get(&declaration.name.value).copied(), names, report);
    }
}

/// A property, as one kind declares it.
struct Declaration<'a> {
    name: &'a Text,
    of_type: Type,
    kind: KindId,
}

/// Several kinds may declare one property, if they agree on its type.
fn declare_property(own: &Declaration<'_>, standard: Option<&Declaration<'_>>, names: &mut Names, report: &Report) {
    let (name, settled) = (own.name, standard.unwrap_or(own));
    let property = names
        .properties
        .get(&name.value)
        .unwrap_or_else(|| names.properties.declare(name, (settled.of_type, Vec::new()), report));
    let (of_type, kinds) = &names.properties[property];
    if *of_type != own.of_type {
        let owner = names.kinds.name(standard.map(|it| it.kind).or(kinds.first().copied()).unwrap_or(own.kind));
        let holds = names.describe(*of_type);
        let message = format!("`{}` is already a property of the kind `{owner}`, and holds {holds}", name.value);
        report.error_with(name.span, message, "a property's name has one type throughout the story: choose another");
    }
    names.properties[property].1.push(own.kind);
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

pub fn tables(names: &Names) -> (Table<KindId, Kind>, Table<PropertyId, Property>) {
    let kind = |(kind, id, _): (KindId, &str, _)| {
        let mut lineage: Vec<_> = names.lineage(kind).collect();
        lineage.reverse();
        Kind { id: id.to_owned(), lineage, members: Vec::new() }
    };
    let mut kinds: Table<KindId, _> = names.kinds.iter().map(kind).collect();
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

/// None unless the kind `container` is the standard library's.
pub fn containment(outline: &Outline, names: &Names, report: &Report) -> Option<Containment> {
    let declared = outline.kinds.get("container")?.value.peek("properties")?.entries(report);
    declared.iter().find(|property| report.is_standard(property.key.span))?;
    Some(Containment {
        container: names.kinds.get("container")?,
        opaque: names.properties.get("opaque")?,
        worn: names.properties.get("worn")?,
    })
}

/// A property or variable has the type of its first value.
pub fn type_of(value: &Node) -> Type {
    match value.peek("starts").unwrap_or(value).shape {
        Shape::Truth(_) => Type::Truth,
        Shape::Text(_) => Type::Entity(Kind::ENTITY),
        _ => Type::Number,
    }
}

/// Only a variable can hold text, and says so, since a bare string names an entity.
pub fn type_of_variable(value: &Node) -> Type {
    if value.peek("text").is_some() { Type::Text } else { type_of(value) }
}
