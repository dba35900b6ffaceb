//! Blocks, branches, loops and assignments.

use callboard_model::{Change, Effect, Expr, Kind, LOCAL_LIMIT, Precheck, Type};

use super::lower::{Lowering, Typed, Want};
use super::scope::Local;
use super::simplify::only_or;
use super::{Form, Syntax};
use crate::diagnostic::Span;

/// How deeply loops may be nested, which bounds the work of any one script.
const LOOP_LIMIT: usize = 3;

impl Want {
    /// What the statements within an expression that is wanted in this way may do.
    fn as_statement(self) -> Self {
        Self::Statement { writes: self == Self::Statement { writes: true } }
    }
}

impl Lowering<'_> {
    pub(super) fn block(&mut self, statements: &[Syntax], want: Want) -> Option<Typed> {
        let outer = self.scope.locals.len();
        if let [only] = statements {
            let typed = self.lower(only, want);
            self.scope.locals.truncate(outer);
            return typed;
        }
        let (mut lowered, mut of_type, mut is_sound) = (Vec::with_capacity(statements.len()), Type::Nothing, true);
        for (index, statement) in statements.iter().enumerate() {
            match self.lower(statement, if index + 1 == statements.len() { want } else { want.as_statement() }) {
                Some((expr, last_type)) => {
                    lowered.push(expr);
                    of_type = last_type;
                }
                // Every later use of its name would be reported too.
                None if matches!(statement.form, Form::Let(..)) => {
                    is_sound = false;
                    break;
                }
                None => is_sound = false,
            }
        }
        self.scope.locals.truncate(outer);
        is_sound.then(|| (only_or(lowered, Expr::Block), of_type))
    }

    pub(super) fn branch(&mut self, [condition, then, otherwise]: &[Syntax; 3], want: Want) -> Option<Typed> {
        let (test, first, second) =
            (self.expect(condition, Type::Truth), self.lower(then, want), self.lower(otherwise, want));
        let (test, (first, first_type), (second, second_type)) = (test?, first?, second?);
        let names = self.scripts.names;
        let of_type = match (first_type, second_type) {
            (Type::Entity(one), Type::Entity(other)) => {
                Type::Entity(names.lineage(one).find(|&kind| names.kind_is(other, kind)).unwrap_or(Kind::ENTITY))
            }
            (one, other) if one == other => one,
            (one, Type::Nothing) => {
                return self.fail(then.span, format!("this gives {}, so it needs an `else`", names.describe(one)));
            }
            (one, other) => {
                return self.fail(
                    then.span,
                    format!("one branch gives {} and the other {}", names.describe(one), names.describe(other)),
                );
            }
        };
        Some((Expr::If(Box::new([test, first, second])), of_type))
    }

    /// Brings a name into scope, and gives its slot.
    fn allocate(&mut self, local: Local, span: Span) -> Option<usize> {
        if self.scope.locals.len() == LOCAL_LIMIT {
            return self.fail(span, format!("a script can have only {LOCAL_LIMIT} names in use at once"));
        }
        self.scope.locals.push(local);
        self.peak = self.peak.max(self.scope.locals.len());
        Some(self.scope.locals.len() - 1)
    }

    /// Lowers a value, and gives it a new slot that has no name yet.
    ///
    /// Text is worked out only as it is shown, so every slot that it may read stays taken for as long as it is kept.
    pub(super) fn store(&mut self, value: &Syntax) -> Option<(usize, Expr)> {
        let (outer_peak, outer_size) = (std::mem::take(&mut self.peak), self.size);
        let lowered = self.infer(value, None);
        let slots_used = self.peak;
        self.peak = slots_used.max(outer_peak);
        let (expr, of_type) = lowered?;
        let mut local = Local::new("", of_type);
        if of_type == Type::Text {
            local.size = self.size - outer_size;
            self.scope.locals.resize(slots_used.max(self.scope.locals.len()), Local::new("", Type::Nothing));
        }
        let slot = self.allocate(local, value.span)?;
        Some((slot, Expr::SetLocal(slot, Box::new(expr))))
    }

    pub(super) fn declare(&mut self, name: &str, value: &Syntax) -> Option<Typed> {
        let (slot, stored) = self.store(value)?;
        let local = &mut self.scope.locals[slot];
        local.name = name.into();
        // It may later be given any entity.
        if let Type::Entity(kind) = &mut local.of_type {
            *kind = Kind::ENTITY;
        }
        Some((stored, Type::Nothing))
    }

    pub(super) fn each(&mut self, name: &str, [range, body]: &[Syntax; 2], want: Want, span: Span) -> Option<Typed> {
        let Expr::Constant(kind) = self.expect(range, Type::Kind)? else {
            return self.fail(range.span, "a loop goes over a kind, written by name");
        };
        if self.loops == LOOP_LIMIT {
            return self.fail(span, format!("loops can be nested only {LOOP_LIMIT} deep"));
        }
        let slot = self.allocate(Local::new(name, Type::Entity(kind.id())), span)?;
        self.loops += 1;
        let body = self.lower(body, want.as_statement());
        self.loops -= 1;
        self.scope.locals.truncate(slot);
        let (body, _) = body?;
        let precheck = Precheck::of_loop(slot, &body);
        Some((Expr::each(slot, kind.id(), body, precheck, self.scripts.report.origin(span), span.start), Type::Nothing))
    }

    pub(super) fn assign(&mut self, [target, value]: &[Syntax; 2], want: Want) -> Option<Typed> {
        let (place, of_type) = self.infer(target, None)?;
        // The new text might read slots that do not last as long as this one, or this one itself.
        if of_type == Type::Text && !matches!(place, Expr::Variable(_)) {
            let hint = "give the new text a `let` of its own, or choose between texts with `let name = if ...`";
            self.scripts.report.error_with(target.span, "a name that holds text cannot be set again", hint);
            return None;
        }
        let value = self.expect(value, of_type)?;
        let string = if of_type == Type::Text { self.scripts.as_string(&value) } else { None };
        let value = string.unwrap_or(value);
        let (change, arguments) = match place {
            Expr::Local(slot) if slot >= self.bound => {
                return Some((Expr::SetLocal(slot, Box::new(value)), Type::Nothing));
            }
            Expr::Property(owner, property) => (Change::SetProperty(property), vec![*owner, value]),
            Expr::Variable(variable) => (Change::SetVariable(variable), vec![value]),
            Expr::Role(role) => (Change::Cast(role), vec![value]),
            _ => return self.fail(target.span, "only a property, a variable, a role or a `let` name can be set"),
        };
        self.effect(change, arguments, want, target.span)
    }

    pub(super) fn effect(&self, change: Change, arguments: Vec<Expr>, want: Want, span: Span) -> Option<Typed> {
        if want != (Want::Statement { writes: true }) {
            let hint = "put it in `then` or `steps`; to compare, write `==`";
            self.scripts.report.error_with(span, "this changes the world, where only reading it is allowed", hint);
            return None;
        }
        Some((Expr::Effect(Box::new(Effect { change, arguments })), Type::Nothing))
    }
}
