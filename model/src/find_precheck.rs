//! Finding the part of a condition that can be its precheck.

use crate::{Binary, Expr, Precheck, PrecheckInput, Query, Value};

impl Precheck {
    /// The precheck for the first part of a condition on `me` that can have one.
    pub fn of(condition: &Expr) -> Option<Self> {
        Self::on(0, condition)
    }

    /// The precheck for the body of a loop, if it is one `if` with no `else`.
    pub fn of_loop(slot: usize, body: &Expr) -> Option<Self> {
        let Expr::If(parts) = body else { return None };
        Self::on(slot, &parts[0]).filter(|_| matches!(&parts[2], Expr::Block(otherwise) if otherwise.is_empty()))
    }

    fn on(subject: usize, condition: &Expr) -> Option<Self> {
        let assigns = condition.has_part(|part| matches!(part, &Expr::SetLocal(slot, _) if slot <= subject));
        if assigns { None } else { Self::within(subject, condition) }
    }

    fn within(subject: usize, condition: &Expr) -> Option<Self> {
        match condition {
            Expr::All(parts) => parts.iter().find_map(|part| Self::within(subject, part)),
            _ => Self::exactly(subject, condition),
        }
    }

    /// The precheck that passes when a condition holds, and only then.
    fn exactly(subject: usize, condition: &Expr) -> Option<Self> {
        match condition {
            Expr::Not(part) => Self::exactly(subject, part).map(Self::negated),
            Expr::Binary(operation, operands) => Self::comparing(subject, *operation, operands),
            _ => Self::new(PrecheckInput::of(subject, condition)?, Binary::Unequal, 0.0),
        }
    }

    fn comparing(subject: usize, operation: Binary, operands: &[Expr; 2]) -> Option<Self> {
        let is_identity = matches!(operation, Binary::Equal | Binary::Unequal);
        match operands {
            [left, Expr::Constant(right)] if right.0.is_finite() => {
                Self::new(PrecheckInput::of(subject, left)?, operation, right.0)
            }
            [Expr::Local(slot), other] | [other, Expr::Local(slot)] if is_identity && *slot == subject => {
                Self::new(PrecheckInput::of_identity(other)?, operation, 1.0)
            }
            [left, right] => match (PrecheckInput::of(subject, left)?, PrecheckInput::of(subject, right)?) {
                (PrecheckInput::Own(left), PrecheckInput::Own(right)) => {
                    Self::new(PrecheckInput::Excess(left, right), operation, 0.0)
                }
                _ => None,
            },
        }
    }
}

impl PrecheckInput {
    fn of(subject: usize, expr: &Expr) -> Option<Self> {
        let is_subject = |expr: &Expr| matches!(expr, &Expr::Local(slot) if slot == subject);
        match expr {
            Expr::Variable(variable) => Some(Self::Variable(*variable)),
            Expr::Property(owner, property) if is_subject(owner) => Some(Self::Own(*property)),
            Expr::Query(Query::Lure, who) if who.iter().all(is_subject) => Some(Self::Lure),
            _ => None,
        }
    }

    /// Whether an expression gives the subject.
    fn of_identity(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Role(role) => Some(Self::Plays(*role)),
            Expr::Query(Query::Holder, held) => match held[..] {
                [Expr::Constant(held)] if held != Value::NOBODY => Some(Self::Carries(held.id())),
                _ => None,
            },
            _ => None,
        }
    }
}
