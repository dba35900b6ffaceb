//! Making a written-out function as quick as the same thing written by hand.

use callboard_model::{Expr, LOCAL_LIMIT, Value};

/// A call that has been written out first stores each argument in a slot, and then runs the body. This puts an argument
/// straight into the body wherever that gives the same result, and returns the stores that are left and then the body.
///
/// The body must read its parameters only as [`Expr::Local`], and so hold no text of its own.
pub fn pass_directly(stores: Vec<Expr>, mut body: Expr) -> Vec<Expr> {
    let first = match stores.first() {
        Some(&Expr::SetLocal(first, _)) => first,
        _ => return vec![body],
    };
    let changes_caller =
        |store: &Expr| count(store, |part| matches!(part, &Expr::SetLocal(slot, _) if slot < first)) > 0;
    let facts = BodyFacts::of(&body);
    // A random draw is keyed by the slots in scope, so they must all be filled.
    let is_movable = !facts.draws && !stores.iter().any(|store| changes_caller(store) || store.is_random());
    let mut kept = Vec::new();
    for store in stores {
        match &store {
            Expr::SetLocal(slot, value) if is_movable && facts.can_take(value, *slot) => {
                substitute(&mut body, *slot, value);
            }
            _ => kept.push(store),
        }
    }
    kept.push(body);
    kept
}

/// One part as it is, or any other number of them joined.
pub fn only_or(parts: Vec<Expr>, join: fn(Vec<Expr>) -> Expr) -> Expr {
    <[Expr; 1]>::try_from(parts).map_or_else(join, |[only]| only)
}

fn count(expr: &Expr, test: impl Fn(&Expr) -> bool) -> usize {
    let mut count = 0;
    expr.walk(&mut |part| count += usize::from(test(part)));
    count
}

/// What a function's body does. To put one argument into it changes none of this for the others.
struct BodyFacts {
    draws: bool,
    loops: bool,
    has_effects: bool,
    /// By slot.
    reads: [usize; LOCAL_LIMIT],
    is_set: [bool; LOCAL_LIMIT],
}

impl BodyFacts {
    fn of(body: &Expr) -> Self {
        let mut facts = Self {
            draws: false,
            loops: false,
            has_effects: false,
            reads: [0; LOCAL_LIMIT],
            is_set: [false; LOCAL_LIMIT],
        };
        body.walk(&mut |part| match *part {
            Expr::Random { .. } => facts.draws = true,
            Expr::For { .. } => facts.loops = true,
            Expr::Effect(_) => facts.has_effects = true,
            Expr::Local(slot) => facts.reads[slot] += 1,
            Expr::SetLocal(slot, _) => facts.is_set[slot] = true,
            _ => {}
        });
        facts
    }

    /// Whether reading a value wherever a slot is read gives the same result, for no more work.
    fn can_take(&self, value: &Expr, slot: usize) -> bool {
        let fills_slots = || count(value, |part| matches!(part, Expr::SetLocal(..) | Expr::For { .. })) > 0;
        !self.is_set[slot]
            && match value {
                Expr::Constant(_) | Expr::Local(_) => true,
                _ if self.has_effects => false,
                Expr::Variable(_) | Expr::Role(_) => true,
                _ => self.reads[slot] <= 1 && !self.loops && !fills_slots(),
            }
    }
}

/// Also works out whatever that leaves constant.
fn substitute(expr: &mut Expr, slot: usize, value: &Expr) {
    expr.parts_mut().iter_mut().for_each(|part| substitute(part, slot, value));
    match expr {
        Expr::Local(read) if *read == slot => *expr = value.clone(),
        Expr::Binary(operation, operands) => {
            if let [Expr::Constant(left), Expr::Constant(right)] = **operands {
                *expr = Expr::Constant(operation.apply(left, right));
            }
        }
        Expr::If(parts) => {
            if let [test, Expr::Constant(Value(1.0)), Expr::Constant(Value(0.0))] = &**parts {
                *expr = test.clone();
            }
        }
        _ => {}
    }
}
