//! The local names that a script can read.

use callboard_model::{BINDING_LIMIT, KindId, Type};
use smartstring::alias::String as ShortString;

use crate::diagnostic::{Report, Span};

/// The local names that a script can read, by slot.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub(super) locals: Vec<Local>,
    /// The script is part of a player's style. Those stand in for a player, so they may not read secret roles.
    pub is_naive: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Local {
    /// Empty if scripts cannot read it.
    pub name: ShortString,
    pub of_type: Type,
    /// The size of any text that it holds, which is worked out afresh wherever it is read.
    pub size: usize,
}

impl Local {
    pub fn new(name: &str, of_type: Type) -> Self {
        Self { name: name.into(), of_type, size: 0 }
    }
}

impl Scope {
    /// A slot whose name is empty cannot be read.
    pub fn of(locals: &[(&str, Type)]) -> Self {
        Self { locals: locals.iter().map(|&(name, of_type)| Local::new(name, of_type)).collect(), is_naive: false }
    }

    /// The scope in which `me` is of this kind.
    pub fn of_me(kind: KindId) -> Self {
        Self::of(&[("me", Type::Entity(kind))])
    }

    /// Adds a name that outlives one evaluation, and gives its slot.
    pub fn bind(&mut self, name: &str, of_type: Type, span: Span, report: &Report) -> usize {
        if self.locals.len() == BINDING_LIMIT {
            let message =
                format!("an option can have only {} parameters and picks, with its parents'", BINDING_LIMIT - 1);
            report.error(span, message);
            self.locals.pop();
        }
        self.locals.push(Local::new(name, of_type));
        self.locals.len() - 1
    }
}
