//! Telling cheaply that a condition fails. Most of what minds and rules ask, each second, fails at its first part.

use std::cmp::Ordering;

use crate::{Binary, EntityId, PropertyId, RoleId, VariableId, differ_by_rounding};

/// One comparison that must pass for a condition to hold, and that is quicker to test than the condition. It reads only
/// one name in scope, its subject: `me`, or the member that a loop has come to.
#[derive(Clone, Copy, Debug)]
pub struct Precheck {
    input: PrecheckInput,
    against: f64,
    /// Whether it passes an input that is less than, equal to and greater than `against`.
    passes: [bool; 3],
}

/// A number that can be read from the state in one or two steps. Truths are 0 and 1.
#[derive(Clone, Copy, Debug)]
pub enum PrecheckInput {
    Variable(VariableId),
    /// A property of the subject.
    Own(PropertyId),
    /// How much more the subject has of the first than of the second.
    Excess(PropertyId, PropertyId),
    /// Whether the subject holds this role.
    Plays(RoleId),
    /// Whether the subject carries this entity.
    Carries(EntityId),
    /// What has the attention of the subject.
    Lure,
}

impl Precheck {
    /// None if the operation is not a comparison.
    pub(crate) fn new(input: PrecheckInput, operation: Binary, against: f64) -> Option<Self> {
        let holds = match operation {
            Binary::Equal => Ordering::is_eq,
            Binary::Unequal => Ordering::is_ne,
            Binary::Less => Ordering::is_lt,
            Binary::AtMost => Ordering::is_le,
            Binary::Greater => Ordering::is_gt,
            Binary::AtLeast => Ordering::is_ge,
            _ => return None,
        };
        Some(Self { input, against, passes: [Ordering::Less, Ordering::Equal, Ordering::Greater].map(holds) })
    }

    pub(crate) fn negated(self) -> Self {
        Self { passes: self.passes.map(|passes| !passes), ..self }
    }

    /// What to read from the state, and give to [`Self::passes`].
    #[inline]
    pub fn input(&self) -> PrecheckInput {
        self.input
    }

    /// An input that is within rounding of the threshold always passes, and is left to the condition itself.
    #[inline]
    pub fn passes(&self, input: f64) -> bool {
        self.passes[usize::from(input >= self.against) + usize::from(input > self.against)]
            || differ_by_rounding(self.against, input)
    }
}
