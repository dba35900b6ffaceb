//! The values that scripts work with. The compiler has checked their types, so values carry no tag.

use serde::{Deserialize, Serialize};

use crate::{Id, KindId};

/// A number, a truth (0 or 1) or an id (its index, or -1 for nobody).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Value(pub f64);

impl Value {
    pub const NOBODY: Self = Self(-1.0);
    /// The distance to, or the time since, something that is not there. Finite, so that it survives JSON.
    pub const FAR: Self = Self(1e9);

    #[inline]
    pub fn is_true(self) -> bool {
        self.0 != 0.0
    }

    #[inline]
    pub fn of<I: Id>(id: I) -> Self {
        Self(f64::from(id.index() as u32))
    }

    #[inline]
    pub fn of_any<I: Id>(id: Option<I>) -> Self {
        id.map_or(Self::NOBODY, Self::of)
    }

    /// The id that this holds, if it indexes a table of `rows` rows.
    #[inline]
    pub fn id_within<I: Id>(self, rows: usize) -> Option<I> {
        /// Adding this leaves a whole number in a float's low bits, which is quicker than a cast that saturates.
        const SHIFT: f64 = 1.5 * (1_u64 << 52) as f64;
        let index = (self.0 + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as usize;
        (index < rows).then(|| I::from_index(index))
    }

    /// The id that this holds, for types that have no nobody.
    #[inline]
    pub fn id<I: Id>(self) -> I {
        I::from_index(self.0 as u32 as usize)
    }

    /// The nearest value that can be stored: a division by zero must not poison the state.
    #[inline]
    pub fn finite(self) -> Self {
        if self.0.is_finite() { self } else { self.nearest_finite() }
    }

    #[cold]
    fn nearest_finite(self) -> Self {
        if self.0.is_nan() { Self(0.0) } else { Self(self.0.clamp(f64::MIN, f64::MAX)) }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self(f64::from(u8::from(truth)))
    }
}

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// What a statement gives.
    Nothing,
    Number,
    Truth,
    /// An entity of this kind, or nobody.
    Entity(KindId),
    Action,
    Conversation,
    Fact,
    Kind,
    Line,
    /// A Yarn node.
    Node,
    Operator,
    Point,
    Signal,
    Text,
}

/// The values that outlive one evaluation: `me` first, then parameters and picks.
pub type Bindings = [Value; BINDING_LIMIT];
pub const BINDING_LIMIT: usize = 8;
/// How many names one script may have in scope at once, bindings included.
pub const LOCAL_LIMIT: usize = 32;

/// Bindings that start with the given values.
#[inline]
pub fn bind(values: &[Value]) -> Bindings {
    std::array::from_fn(|slot| values.get(slot).copied().unwrap_or(Value::NOBODY))
}

/// Names for the slots of [`Bindings`].
pub trait BindingSlots {
    /// `me`: whoever carries out the option, action or verb.
    fn me(&self) -> Value;
    /// The first parameter, which is what an action or a verb is done to.
    fn target(&self) -> Value;
    /// Every slot after `me`: the parameters in order, and then the picks.
    fn parameters(&self) -> &[Value];
    fn parameters_mut(&mut self) -> &mut [Value];
}

impl BindingSlots for Bindings {
    #[inline]
    fn me(&self) -> Value {
        self[0]
    }

    #[inline]
    fn target(&self) -> Value {
        self[1]
    }

    #[inline]
    fn parameters(&self) -> &[Value] {
        &self[1..]
    }

    #[inline]
    fn parameters_mut(&mut self) -> &mut [Value] {
        &mut self[1..]
    }
}
