//! Giving every name its id, so that definitions may come in any order.

use callboard_model::*;

use super::{inherit, kinds, values};
use crate::diagnostic::Report;
use crate::map::Ground;
use crate::names::{Names, RoleName, Symbols};
use crate::read::{Entry, Node, Outline, Section};

/// The most characters that a story may have.
const CAST_LIMIT: usize = 2_000;

pub fn all(outline: &Outline, ground: &Ground, report: &Report) -> Names {
    let mut names = Names::default();
    kinds::declare(outline, &mut names, report);
    entities(outline, ground, &mut names, report);
    for signal in &outline.signals {
        if names.signals.get(&signal.value).is_none() {
            names.signals.declare(signal, (), report);
        }
    }
    plain(&outline.facts, &mut names.facts, report);
    plain(&outline.lines, &mut names.lines, report);
    plain(&outline.conversations, &mut names.conversations, report);
    plain(&outline.actions, &mut names.actions, report);
    plain(&outline.plot, &mut names.points, report);
    for entry in outline.actions.iter().chain(outline.operators.iter()) {
        let parameters = parameters(&inherit::flattened(&entry.value, outline, report), &names, report);
        names.operators.declare(&entry.key, parameters, report);
    }
    for entry in role_entries(outline, report) {
        role(entry, &mut names, report);
    }
    for entry in outline.variables.iter() {
        variable(entry, &mut names, report);
    }
    names
}

fn plain<I: Id>(section: &Section, symbols: &mut Symbols<I>, report: &Report) {
    for entry in section.iter() {
        symbols.declare(&entry.key, (), report);
    }
}

fn entities(outline: &Outline, ground: &Ground, names: &mut Names, report: &Report) {
    if let Some(extra) = outline.characters.iter().nth(CAST_LIMIT) {
        report.error(extra.key.span, format!("a story can have only {CAST_LIMIT} characters"));
    }
    let declare = |names: &mut Names, section: &Section, base: KindId| {
        for entry in section.iter() {
            let kind = kind_of(&entry.value, base, names, report);
            names.entities.declare(&entry.key, kind, report);
        }
    };
    declare(names, &outline.characters, Kind::CHARACTER);
    declare(names, &outline.rooms, Kind::ROOM);
    declare(names, &outline.doors, Kind::DOOR);
    for index in 0..ground.plain_doors.len() {
        // A writer's names have no `#`, so these cannot clash with them.
        names.entities.provide(&format!("door#{}", index + 1), Kind::DOOR);
    }
    declare(names, &outline.things, Kind::THING);
    declare(names, &outline.zones, Kind::ZONE);
    let is_player = |entry: &Entry| entry.value.peek_flag("player", report);
    names.player = outline.characters.iter().position(is_player).map(EntityId::new);
}

fn kind_of(definition: &Node, base: KindId, names: &Names, report: &Report) -> KindId {
    let Some(like) = definition.peek("like") else { return base };
    match names.kinds.read(like, report) {
        Some(kind) if names.kind_is(kind, base) => kind,
        Some(kind) => {
            report
                .error(like.span, format!("`{}` is not a kind of {}", names.kinds.name(kind), names.kinds.name(base)));
            base
        }
        None => base,
    }
}

/// What an operator, action or verb `takes`.
pub fn parameters(definition: &Node, names: &Names, report: &Report) -> Vec<Parameter> {
    let entries = definition.peek("takes").map_or(&[][..], |takes| takes.entries(report));
    let parameter = |entry: &Entry| {
        crate::script::check_name(&entry.key, report);
        let of_type = names.read_type(&entry.value, report).unwrap_or(Type::Entity(Kind::ENTITY));
        Parameter { id: entry.key.value.clone(), of_type }
    };
    entries.iter().map(parameter).collect()
}

/// Every role's declaration: the story's own, and then each plot point's.
pub fn role_entries<'a>(outline: &'a Outline, report: &'a Report) -> impl Iterator<Item = &'a Entry> {
    let in_points =
        outline.plot.iter().filter_map(|point| point.value.peek("roles")).flat_map(|roles| roles.entries(report));
    outline.roles.iter().chain(in_points)
}

fn role(entry: &Entry, names: &mut Names, report: &Report) {
    if names.entities.get(&entry.key.value).is_some() {
        report.error(
            entry.key.span,
            format!("a role cannot share the name `{}` with a character, room or thing", entry.key.value),
        );
    }
    let kind = entry.value.peek("kind").and_then(|kind| names.kinds.read(kind, report)).unwrap_or(Kind::ENTITY);
    let secret = entry.value.peek_flag("secret", report);
    names.roles.declare(&entry.key, RoleName { kind, secret }, report);
}

fn variable(Entry { key, value }: &Entry, names: &mut Names, report: &Report) {
    let name = key.value.as_str();
    // Scripts would read the other, and never the variable.
    if name == "player" || names.entities.get(name).is_some() || names.roles.get(name).is_some() {
        report.error(
            key.span,
            format!("a variable cannot share the name `{name}` with a character, room, thing or role"),
        );
    }
    names.variables.declare(key, values::type_of(value), report);
}
