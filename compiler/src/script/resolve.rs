//! What a name or a property in a script refers to.

use callboard_model::*;

use super::Syntax;
use super::lower::{Lowering, Typed, Want};
use crate::diagnostic::Span;
use crate::names::Names;

/// The sorts of named thing that are not entities, in the order that an unexpected name is tried against them.
const CONSTANTS: [Type; 8] =
    [Type::Fact, Type::Line, Type::Conversation, Type::Action, Type::Operator, Type::Point, Type::Signal, Type::Kind];

impl Names {
    /// The value of a name that is fixed for the whole story, taken as a given type.
    pub fn constant(&self, name: &str, of_type: Type) -> Option<Value> {
        match of_type {
            Type::Entity(_) if name == "nobody" => Some(Value::NOBODY),
            Type::Entity(_) if name == "player" => Some(Value::of_any(self.entities.get(name).or(self.player))),
            Type::Entity(_) => self.entities.get(name).map(Value::of),
            Type::Action => self.actions.get(name).map(Value::of),
            Type::Conversation => self.conversations.get(name).map(Value::of),
            Type::Fact => self.facts.get(name).map(Value::of),
            Type::Kind => self.kinds.get(name).map(Value::of),
            Type::Line => self.lines.get(name).map(Value::of),
            Type::Operator => self.operators.get(name).map(Value::of),
            Type::Point => self.points.get(name).map(Value::of),
            Type::Signal => self.signals.get(name).map(Value::of),
            Type::Nothing | Type::Number | Type::Text | Type::Truth => None,
        }
    }

    /// What names of a type are called in an error, and all of them.
    fn all_of(&self, of_type: Option<Type>) -> (&'static str, Vec<&str>) {
        let entities = || self.entities.names().chain(self.roles.names()).chain(["player", "nobody"]);
        match of_type {
            Some(Type::Action) => ("action", self.actions.names().collect()),
            Some(Type::Conversation) => ("conversation", self.conversations.names().collect()),
            Some(Type::Fact) => ("fact", self.facts.names().collect()),
            Some(Type::Kind) => ("kind", self.kinds.names().collect()),
            Some(Type::Line) => ("line", self.lines.names().collect()),
            Some(Type::Operator) => ("operator", self.operators.names().collect()),
            Some(Type::Point) => ("plot point", self.points.names().collect()),
            Some(Type::Signal) => ("signal", self.signals.names().collect()),
            Some(Type::Entity(_)) => ("character, room, thing or role", entities().collect()),
            _ => ("variable, character, room or thing", entities().chain(self.variables.names()).collect()),
        }
    }
}

impl Lowering<'_> {
    pub(super) fn name(&mut self, name: &str, want: Want, span: Span) -> Option<Typed> {
        let names = self.scripts.names;
        let wanted = if let Want::Of(wanted) = want { Some(wanted) } else { None };
        let constant = |of_type: Type| Some((Expr::Constant(names.constant(name, of_type)?), of_type));
        let expected = wanted.filter(|wanted| CONSTANTS.contains(wanted)).and_then(constant);
        let locals = &self.scope.locals[self.visible_from..];
        if let Some(slot) = locals
            .iter()
            .rposition(|(local, of_type)| local == name && (expected.is_none() || Some(*of_type) == wanted))
        {
            return Some((Expr::Local(self.visible_from + slot), locals[slot].1));
        }
        if expected.is_some() {
            return expected;
        }
        if let Some(role) = names.roles.get(name) {
            if self.scope.is_naive && names.roles[role].secret {
                return self.fail(span, format!("a player style cannot read the secret role `{name}`"));
            }
            return Some((Expr::Role(role), Type::Entity(names.roles[role].kind)));
        }
        if let Some(value) = names.constant(name, Type::Entity(Kind::ENTITY)) {
            if name == "player" && value == Value::NOBODY && !self.scripts.report.is_standard(span) {
                self.scripts.report.error_with(span, "this story has no player", "give a character `player: true`");
            }
            let kind =
                value.id_within(names.entities.len()).map_or(Kind::ENTITY, |entity: EntityId| names.entities[entity]);
            return Some((Expr::Constant(value), Type::Entity(kind)));
        }
        if let Some(variable) = names.variables.get(name) {
            return Some((Expr::Variable(variable), names.variables[variable]));
        }
        CONSTANTS.into_iter().find_map(constant).or_else(|| {
            let (what, known) = names.all_of(wanted);
            self.scripts.report.unknown(
                span,
                what,
                name,
                known.into_iter().chain(locals.iter().map(|(local, _)| local.as_str())),
            );
            None
        })
    }

    /// The owner, the property and its type.
    pub(super) fn property(&mut self, owner: &Syntax, name: &str, span: Span) -> Option<(Expr, PropertyId, Type)> {
        let names = self.scripts.names;
        let (lowered, of_type) = self.infer(owner, Some(Type::Entity(Kind::ENTITY)))?;
        let Type::Entity(kind) = of_type else {
            return self.fail(owner.span, format!("{} has no properties", names.describe(of_type)));
        };
        let has = |kinds: &[KindId]| kinds.iter().any(|&declarer| names.kinds_overlap(kind, declarer));
        match names.properties.get(name) {
            Some(property) if has(&names.properties[property].1) => {
                Some((lowered, property, names.properties[property].0))
            }
            _ => {
                let known = names.properties.iter().filter(|(.., (_, kinds))| has(kinds)).map(|(_, name, _)| name);
                self.scripts.report.unknown(span, &format!("property of {}", names.describe(of_type)), name, known);
                None
            }
        }
    }
}
