//! What a name or a property in a script refers to.

use callboard_model::{EntityId, Expr, Kind, KindId, PropertyId, RoleId, Type, Value};

use super::lower::{Lowering, Typed, Want};
use super::scope::Local;
use super::{Scripts, Syntax};
use crate::diagnostic::{Report, Span};
use crate::names::Names;

/// The sorts of named thing that are not entities, in the order that an unexpected name is tried against them.
pub const CONSTANTS: [Type; 9] = [
    Type::Fact,
    Type::Line,
    Type::Conversation,
    Type::Action,
    Type::Operator,
    Type::Point,
    Type::Signal,
    Type::Kind,
    Type::Node,
];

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
            Type::Node => self.nodes.get(name).map(Value::of),
            Type::Operator => self.operators.get(name).map(Value::of),
            Type::Point => self.points.get(name).map(Value::of),
            Type::Signal => self.signals.get(name).map(Value::of),
            Type::Nothing | Type::Number | Type::Text | Type::Truth => None,
        }
    }

    /// Whether a name is that of an entity, or of anything else that is fixed for the whole story.
    pub fn is_a_constant(&self, name: &str) -> bool {
        CONSTANTS.into_iter().chain([Type::Entity(Kind::ENTITY)]).any(|of_type| self.constant(name, of_type).is_some())
    }

    /// Notes for the index that a name, written at `span`, was taken as a constant of a type.
    pub fn note_constant(&self, name: &str, of_type: Type, span: Span, report: &Report) {
        match of_type {
            Type::Entity(_) => _ = self.entities.get_at(name, span, report),
            Type::Action => _ = self.actions.get_at(name, span, report),
            Type::Conversation => _ = self.conversations.get_at(name, span, report),
            Type::Fact => _ = self.facts.get_at(name, span, report),
            Type::Kind => _ = self.kinds.get_at(name, span, report),
            Type::Line => _ = self.lines.get_at(name, span, report),
            Type::Node => _ = self.nodes.get_at(name, span, report),
            Type::Operator => _ = self.operators.get_at(name, span, report),
            Type::Point => _ = self.points.get_at(name, span, report),
            Type::Signal => _ = self.signals.get_at(name, span, report),
            Type::Nothing | Type::Number | Type::Text | Type::Truth => {}
        }
    }

    /// Why a name is none of those of a type, if it is not just misspelt.
    fn hint_for(&self, name: &str, of_type: Type) -> Option<String> {
        match of_type {
            Type::Action => self.hint_if_verb(name).or_else(|| self.actions.hint_to_include(name)),
            Type::Operator => self.hint_if_verb(name).or_else(|| self.operators.hint_to_include(name)),
            Type::Conversation => self.conversations.hint_to_include(name),
            Type::Kind => self.kinds.hint_to_include(name),
            Type::Line => self.lines.hint_to_include(name),
            _ => None,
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
            Some(Type::Node) => ("node", self.nodes.names().collect()),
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
        let Scripts { names, report, .. } = self.scripts;
        let (expr, of_type) = self.meaning_of(name, want, span)?;
        match expr {
            Expr::Constant(_) => names.note_constant(name, of_type, span, report),
            Expr::Role(_) => _ = names.roles.get_at(name, span, report),
            Expr::Variable(_) => _ = names.variables.get_at(name, span, report),
            _ => {}
        }
        Some((expr, of_type))
    }

    /// A name is first taken as the sort of thing that is wanted. Then the nearest meaning hides the rest: a local, a
    /// role, an entity, a variable, and last anything else.
    fn meaning_of(&mut self, name: &str, want: Want, span: Span) -> Option<Typed> {
        let names = self.scripts.names;
        let wanted = if let Want::Of(wanted) = want { Some(wanted) } else { None };
        let constant = |of_type: Type| Some((Expr::Constant(names.constant(name, of_type)?), of_type));
        let expected = wanted.filter(|wanted| CONSTANTS.contains(wanted)).and_then(constant);
        if let Some(found) = self.local(name, wanted.filter(|_| expected.is_some())).or(expected) {
            return Some(found);
        }
        if let Some(role) = names.roles.get(name) {
            return self.role(role, span);
        }
        let variable = || names.variables.get(name).map(|it| (Expr::Variable(it), names.variables[it]));
        let found = self.entity(name, span).or_else(variable).or_else(|| CONSTANTS.into_iter().find_map(constant));
        if found.is_none() {
            self.report_unknown(name, wanted, span);
        }
        found
    }

    /// The innermost local with a name and, if one is given, a type.
    fn local(&mut self, name: &str, of_type: Option<Type>) -> Option<Typed> {
        let is_meant = |local: &Local| local.name == name && of_type.is_none_or(|of_type| of_type == local.of_type);
        let slot = self.visible_from + self.scope.locals[self.visible_from..].iter().rposition(is_meant)?;
        let local = &self.scope.locals[slot];
        self.size += local.size;
        Some((Expr::Local(slot), local.of_type))
    }

    fn role(&self, role: RoleId, span: Span) -> Option<Typed> {
        let roles = &self.scripts.names.roles;
        if self.scope.is_naive && roles[role].secret {
            return self.fail(span, format!("a player style cannot read the secret role `{}`", roles.name(role)));
        }
        Some((Expr::Role(role), Type::Entity(roles[role].kind)))
    }

    fn entity(&self, name: &str, span: Span) -> Option<Typed> {
        let Scripts { names, report, .. } = self.scripts;
        let value = names.constant(name, Type::Entity(Kind::ENTITY))?;
        if name == "player" && value == Value::NOBODY && !report.is_standard(span) {
            report.error_with(span, "this story has no player", "give a character `player: true`");
        }
        let kind = value.id_within(names.entities.len()).map_or(Kind::ENTITY, |id: EntityId| names.entities[id]);
        Some((Expr::Constant(value), Type::Entity(kind)))
    }

    fn report_unknown(&self, name: &str, wanted: Option<Type>, span: Span) {
        let Scripts { names, report, .. } = self.scripts;
        if name == "me" {
            let hint = if self.calling.is_empty() {
                "name someone or, in a rule, give a kind for `each`"
            } else {
                "a function sees only its parameters: pass `me` to it"
            };
            return report.error_with(span, "there is no `me` here", hint);
        }
        let (what, known) = names.all_of(wanted);
        let locals = self.scope.locals[self.visible_from..].iter().map(|local| local.name.as_str());
        let known = known.into_iter().chain(locals.filter(|name| !name.is_empty()));
        report.unknown_with(span, what, name, known, wanted.and_then(|wanted| names.hint_for(name, wanted)));
    }

    /// The owner, the property and its type.
    pub(super) fn property(&mut self, owner: &Syntax, name: &str, span: Span) -> Option<(Expr, PropertyId, Type)> {
        let names = self.scripts.names;
        let (lowered, of_type) = self.infer(owner, Some(Type::Entity(Kind::ENTITY)))?;
        let Type::Entity(kind) = of_type else {
            return self.fail(owner.span, format!("{} has no properties", names.describe(of_type)));
        };
        let has = |kinds: &[KindId]| kinds.iter().any(|&declarer| names.kinds_overlap(kind, declarer));
        match names.properties.get_at(name, span, self.scripts.report) {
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
