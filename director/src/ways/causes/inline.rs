//! Rewriting a script's expressions so that they stand alone: each name in scope is replaced by what it holds.

use callboard_model::{Expr, LOCAL_LIMIT, RoleId};

/// How many variables a cause may have. The slots above them are left for loops that cannot be written out.
pub const VARIABLE_LIMIT: usize = 12;
/// An expression that grows beyond this many terms is given up as unknown.
const SIZE_LIMIT: usize = 400;

/// An expression whose value cannot be told in advance, which is also how a random number has to be treated.
pub fn unknown() -> Expr {
    Expr::Random { site: 0, locals: 0 }
}

/// What each of a script's names holds, by slot.
#[derive(Clone, Debug, Default)]
pub struct Inliner {
    slots: Vec<Expr>,
    /// Roles that are read as variables, since they have yet to be cast.
    roles: Vec<RoleId>,
    /// How many spare slots have been handed out. They are used in turn, so that nested loops seldom share one.
    spares: usize,
}

impl Inliner {
    pub fn of(slots: impl IntoIterator<Item = Expr>) -> Self {
        Self { slots: slots.into_iter().collect(), ..Self::default() }
    }

    /// The scope in which each of these roles is the variable with its index.
    pub fn of_roles(roles: &[RoleId]) -> Self {
        Self { roles: roles.to_vec(), ..Self::default() }
    }

    pub fn get(&self, slot: usize) -> Expr {
        self.slots.get(slot).cloned().unwrap_or_else(unknown)
    }

    pub fn set(&mut self, slot: usize, value: Expr) {
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, unknown());
        }
        self.slots[slot] = within_limit(value);
    }

    pub fn inline(&self, expr: &Expr) -> Expr {
        within_limit(match expr {
            Expr::Block(statements) => {
                let Some((last, earlier)) = statements.split_last() else { return Expr::NOTHING };
                let mut inner = self.clone();
                earlier.iter().for_each(|statement| inner.take_in(statement));
                inner.inline(last)
            }
            Expr::SetLocal(..) | Expr::For { .. } | Expr::Effect(_) => Expr::NOTHING,
            _ => self.replace(expr, Self::inline),
        })
    }

    /// A copy with a name replaced by what it holds, or with each part replaced as `convert` has it.
    fn replace(&self, expr: &Expr, convert: impl Fn(&Self, &Expr) -> Expr) -> Expr {
        match expr {
            Expr::Local(slot) => self.get(*slot),
            Expr::Role(role) => self.roles.iter().position(|it| it == role).map_or(Expr::Role(*role), Expr::Local),
            _ => {
                let mut copy = expr.clone();
                copy.parts_mut().iter_mut().for_each(|part| *part = convert(self, part));
                copy
            }
        }
    }

    /// Brings the names up to date with what a statement assigns to them.
    pub fn take_in(&mut self, statement: &Expr) {
        match statement {
            Expr::SetLocal(slot, value) => self.set(*slot, self.inline(value)),
            Expr::Block(statements) => statements.iter().for_each(|statement| self.take_in(statement)),
            _ => self.take_in_whole(statement),
        }
    }

    /// A branch or a loop cannot be written out, so each name that it assigns to comes to hold a script that runs it.
    fn take_in_whole(&mut self, statement: &Expr) {
        let assigned = assigned_slots(statement);
        let (mut inner, mut script) = (self.clone(), Vec::new());
        for &slot in &assigned {
            let spare = VARIABLE_LIMIT + self.spares % (LOCAL_LIMIT - VARIABLE_LIMIT);
            self.spares += 1;
            let before = self.slots.get(slot).filter(|before| !before.is_random());
            script.extend(before.map(|before| Expr::SetLocal(spare, Box::new(before.clone()))));
            inner.set(slot, Expr::Local(spare));
        }
        if assigned.is_empty() {
            return;
        }
        script.push(inner.renumber(statement));
        for &slot in &assigned {
            self.set(slot, Expr::Block(script.iter().cloned().chain([inner.get(slot)]).collect()));
        }
    }

    /// A copy of a statement with no effects, which assigns to the slots that this scope gives its names.
    fn renumber(&self, expr: &Expr) -> Expr {
        if let Expr::Effect(_) = expr {
            return Expr::NOTHING;
        }
        let mut copy = self.replace(expr, Self::renumber);
        if let (Expr::SetLocal(..) | Expr::For { .. }, Expr::SetLocal(slot, _) | Expr::For { slot, .. }) =
            (expr, &mut copy)
            && let Expr::Local(spare) = self.get(*slot)
        {
            *slot = spare;
        }
        copy
    }
}

/// The slots that a statement assigns to, its loops' variables among them.
pub fn assigned_slots(statement: &Expr) -> Vec<usize> {
    let mut slots = Vec::new();
    statement.walk(&mut |part| match part {
        Expr::SetLocal(slot, _) | Expr::For { slot, .. } if !slots.contains(slot) => slots.push(*slot),
        _ => {}
    });
    slots
}

fn within_limit(expr: Expr) -> Expr {
    let mut size = 0;
    expr.walk(&mut |_| size += 1);
    if size > SIZE_LIMIT { unknown() } else { expr }
}
