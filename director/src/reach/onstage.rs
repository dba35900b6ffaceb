//! What a condition shows to be on stage. An effect that it guards cannot touch anything that has gone for good.

use callboard_model::{Expr, Query};

/// The arguments that must be on stage for a question's answer to be true.
pub fn needed_onstage(query: Query, arguments: &[Expr]) -> &[Expr] {
    match query {
        Query::At | Query::Near | Query::Sees | Query::Hears | Query::IsOn | Query::Present => {
            &arguments[..arguments.len().min(2)]
        }
        _ => &[],
    }
}

/// The locals that hold something on stage, a bit for each slot.
#[derive(Clone, Copy)]
pub struct Onstage(u64);

impl Onstage {
    pub const NONE: Self = Self(0);

    pub fn has(self, slot: usize) -> bool {
        self.0 >> slot & 1 == 1
    }

    /// These, and those that a condition shows to be on stage when it holds.
    pub fn given(self, condition: &Expr) -> Self {
        let with = |known: Self, argument: &Expr| {
            if let Expr::Local(slot) = argument { Self(known.0 | 1 << slot) } else { known }
        };
        match condition {
            Expr::All(parts) => parts.iter().fold(self, Self::given),
            Expr::Query(query, arguments) => needed_onstage(*query, arguments).iter().fold(self, with),
            _ => self,
        }
    }

    /// These, less those that a script assigns to.
    pub fn throughout(mut self, script: &Expr) -> Self {
        if self.0 != 0 {
            script.walk(&mut |part| {
                if let Expr::SetLocal(slot, _) | Expr::For { slot, .. } = part {
                    self.0 &= !(1 << slot);
                }
            });
        }
        self
    }
}
