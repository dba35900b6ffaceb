//! Giving every name its id, so that definitions may come in any order.

use callboard_model::{EntityId, Id, Kind, KindId, Parameter, Type};

use super::{inherit, kinds};
use crate::diagnostic::{Blame, Report};
use crate::map::BuiltMap;
use crate::names::{Names, RoleName, Symbols};
use crate::read::{Entry, Node, Outline, Section};
use crate::script::BUILT_IN_STEPS;

/// The most characters that a story may have.
const CAST_LIMIT: usize = 2_000;

pub fn all(outline: &Outline, built: &BuiltMap, report: &Report) -> Names {
    let mut names = Names::default();
    kinds::declare(outline, &mut names, report);
    entities(outline, built, &mut names, report);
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
    operators(outline, &mut names, report);
    names.verbs = outline.verbs.names().map(String::from).collect();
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

fn entities(outline: &Outline, built: &BuiltMap, names: &mut Names, report: &Report) {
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
    for index in 0..built.unnamed_doors.len() {
        // A writer's names have no `#`, so these cannot clash with them.
        names.entities.provide(&format!("door#{}", index + 1), Kind::DOOR);
    }
    declare(names, &outline.things, Kind::THING);
    declare(names, &outline.zones, Kind::ZONE);
    let is_player = |entry: &Entry| entry.value.peek_flag("player", report);
    names.player = outline.characters.iter().position(is_player).map(EntityId::new);
}

/// The actions, and then the operators.
fn operators(outline: &Outline, names: &mut Names, report: &Report) {
    for entry in outline.actions.iter().chain(outline.operators.iter()) {
        let name = entry.key.value.as_str();
        if BUILT_IN_STEPS.contains(&name) {
            let message = format!("`{name}` is built in, and cannot be defined again");
            report.error_with(entry.key.span, message, "give this another name");
        }
        let parameters = parameters(&inherit::flattened(&entry.value, outline, report), names, report);
        let namesake = names.operators.get(name).and_then(|action| names.replacements.get(&action)).cloned();
        let operator = report.blaming(namesake.as_ref(), || names.operators.declare(&entry.key, parameters, report));
        names.replacements.extend(replacement(entry, outline, report).map(|blame| (operator, blame)));
    }
}

/// What to say if the standard library cannot use a story's action or operator that has the name of one of its own.
fn replacement(entry: &Entry, outline: &Outline, report: &Report) -> Option<Blame> {
    let (name, span) = (&entry.key.value, entry.key.span);
    if report.is_standard(span) {
        return None;
    }
    let sections = [&outline.actions, &outline.operators];
    let mut namesakes = sections.into_iter().filter_map(|section| section.replaced(name).or(section.get(name)));
    let standard = namesakes.find(|namesake| report.is_standard(namesake.key.span))?;
    let takes = standard.value.peek("takes").map_or(&[][..], |takes| takes.entries(report));
    let takes: Vec<_> = takes.iter().map(|parameter| parameter.key.value.as_str()).collect();
    let call = if takes.is_empty() { name.clone() } else { format!("{name}({})", takes.join(", ")) };
    let hint = if sections.iter().any(|section| section.replaced(name).is_some()) {
        "rename it, or have it take the same"
    } else {
        "rename it: an action and an operator cannot share a name"
    };
    let message = format!("this replaces the standard `{call}`, which the standard library needs");
    Some(Blame { span, message, hint: hint.to_owned() })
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
        crate::read::check_name(&entry.key, report);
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
    names.variables.declare(key, kinds::type_of_variable(value), report);
}
