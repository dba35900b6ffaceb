//! The values that something might come to have.

use callboard_model::{Binary, EntityId, Story, Value};

/// More values than this are taken to be any value at all.
const FEW: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Possible {
    Few(Values),
    /// Any entity, but not nobody.
    Somebody,
    Anything,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Values {
    values: [Value; FEW],
    count: usize,
}

impl Values {
    /// They must all differ.
    #[inline(always)]
    fn of<const COUNT: usize>(given: [Value; COUNT]) -> Self {
        let mut values = [Value::default(); FEW];
        values[..COUNT].copy_from_slice(&given);
        Self { values, count: COUNT }
    }
}

impl std::ops::Deref for Values {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values[..self.count]
    }
}

impl Possible {
    pub fn none() -> Self {
        Self::Few(Values::default())
    }

    pub fn only(value: Value) -> Self {
        Self::Few(Values::of([value]))
    }

    /// A truth that may always be false, and may be true if `may_be_true`.
    pub fn perhaps(may_be_true: bool) -> Self {
        Self::truths(true, may_be_true)
    }

    pub fn truths(may_be_false: bool, may_be_true: bool) -> Self {
        match (may_be_false, may_be_true) {
            (false, false) => Self::none(),
            (true, true) => Self::Few(Values::of([false.into(), true.into()])),
            (_, truth) => Self::only(truth.into()),
        }
    }

    fn add(&mut self, value: Value) {
        match self {
            _ if self.may_equal(value) => {}
            Self::Few(few) if few.count < FEW => {
                few.values[few.count] = value;
                few.count += 1;
            }
            _ => *self = Self::Anything,
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Few(Values { count: 0, .. }), all) => all,
            (mut all, Self::Few(few)) | (Self::Few(few), mut all) => {
                few.iter().for_each(|&value| all.add(value));
                all
            }
            (Self::Somebody, Self::Somebody) => Self::Somebody,
            _ => Self::Anything,
        }
    }

    pub fn may_be(&self, truth: bool) -> bool {
        let Self::Few(values) = self else { return true };
        values.iter().any(|value| value.is_true() == truth)
    }

    pub fn may_equal(&self, value: Value) -> bool {
        match self {
            Self::Few(values) => values.contains(&value),
            Self::Somebody => value != Value::NOBODY,
            Self::Anything => true,
        }
    }

    /// The value, if it can have only one.
    pub fn value(&self) -> Option<Value> {
        if let Self::Few(values) = self { (values.len() == 1).then(|| values[0]) } else { None }
    }

    pub fn entity(&self, story: &Story) -> Option<EntityId> {
        self.value()?.id_within(story.entities.len())
    }

    pub fn combine(operation: Binary, left: Self, right: Self) -> Self {
        let nobody = Self::only(Value::NOBODY);
        match (left, right) {
            (Self::Few(left), Self::Few(right)) => {
                let mut all = Self::none();
                for &left in left.iter() {
                    right.iter().for_each(|&right| all.add(operation.apply(left, right).finite()));
                }
                all
            }
            (Self::Somebody, other) | (other, Self::Somebody) if other == nobody => match operation {
                Binary::Equal | Binary::Unequal => Self::only((operation == Binary::Unequal).into()),
                _ => Self::Anything,
            },
            _ => Self::Anything,
        }
    }
}
