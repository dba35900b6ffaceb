//! Telling cheaply that a condition fails. Most of what minds and rules ask, each second, fails at its first part.

use std::cmp::Ordering;

use crate::*;

/// One comparison that a condition cannot hold without. It reads nothing in scope but `me`.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub reading: Reading,
    against: f64,
    /// Whether it passes a reading that is less than, equal to and greater than `against`.
    passes: [bool; 3],
}

/// A number that can be read from the state in one or two steps. Truths are 0 and 1.
#[derive(Clone, Copy, Debug)]
pub enum Reading {
    Variable(VariableId),
    /// A property of `me`.
    Own(PropertyId),
    /// How much more `me` has of the first than of the second.
    Excess(PropertyId, PropertyId),
    Plays(RoleId),
    Carries(EntityId),
    /// What has the attention of `me`.
    Lure,
}

const ME: usize = 0;

impl Gate {
    /// The gate for the first part of a condition that can have one.
    pub fn of(condition: &Expr) -> Option<Self> {
        let mut assigns_me = false;
        condition.walk(&mut |part| assigns_me |= matches!(part, Expr::SetLocal(ME, _)));
        if assigns_me { None } else { Self::within(condition) }
    }

    #[inline]
    pub fn passes(&self, reading: f64) -> bool {
        self.passes[usize::from(reading >= self.against) + usize::from(reading > self.against)]
    }

    fn within(condition: &Expr) -> Option<Self> {
        match condition {
            Expr::All(parts) => parts.iter().find_map(Self::within),
            _ => Self::exactly(condition),
        }
    }

    /// The gate that passes when a condition holds, and only then.
    fn exactly(condition: &Expr) -> Option<Self> {
        match condition {
            Expr::Not(part) => Self::exactly(part).map(|gate| Self { passes: gate.passes.map(|it| !it), ..gate }),
            Expr::Binary(operation, operands) => Self::comparing(*operation, operands),
            _ => Self::new(Reading::of(condition)?, Binary::Unequal, 0.0),
        }
    }

    fn comparing(operation: Binary, operands: &[Expr; 2]) -> Option<Self> {
        let is_identity = matches!(operation, Binary::Equal | Binary::Unequal);
        match operands {
            [left, Expr::Constant(right)] if right.0.is_finite() => Self::new(Reading::of(left)?, operation, right.0),
            [Expr::Local(ME), other] | [other, Expr::Local(ME)] if is_identity => {
                Self::new(Reading::is_me(other)?, operation, 1.0)
            }
            [left, right] => match (Reading::of(left)?, Reading::of(right)?) {
                (Reading::Own(left), Reading::Own(right)) => Self::new(Reading::Excess(left, right), operation, 0.0),
                _ => None,
            },
        }
    }

    fn new(reading: Reading, operation: Binary, against: f64) -> Option<Self> {
        let holds = match operation {
            Binary::Equal => Ordering::is_eq,
            Binary::Unequal => Ordering::is_ne,
            Binary::Less => Ordering::is_lt,
            Binary::AtMost => Ordering::is_le,
            Binary::Greater => Ordering::is_gt,
            Binary::AtLeast => Ordering::is_ge,
            _ => return None,
        };
        Some(Self { reading, against, passes: [Ordering::Less, Ordering::Equal, Ordering::Greater].map(holds) })
    }
}

impl Reading {
    fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Variable(variable) => Some(Self::Variable(*variable)),
            Expr::Property(owner, property) if matches!(**owner, Expr::Local(ME)) => Some(Self::Own(*property)),
            Expr::Query(Query::Lure, who) if matches!(who[..], [Expr::Local(ME)]) => Some(Self::Lure),
            _ => None,
        }
    }

    /// Whether an expression gives `me`.
    fn is_me(expr: &Expr) -> Option<Self> {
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
