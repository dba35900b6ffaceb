//! Telling when two wishes are the same, so that each is worked out only once.

use callboard_engine::Locals;
use callboard_model::{Binary, Expr, Id, Query, Value, mix};
use rustc_hash::FxHashMap;

use super::sketch::Sketch;
use crate::ways::causes::VARIABLE_LIMIT;

/// Something that is wanted: what sort of thing it is, the truth that is wanted of it, and a hash of the rest.
pub type Wish = (usize, bool, u64);

/// A set of the wishes that are being worked on, with a bit for each depth.
type Depths = u128;

/// What has come of each wish so far.
#[derive(Default)]
pub struct Wishes {
    settled: FxHashMap<Wish, Option<Sketch>>,
    /// The wishes that are being worked on, outermost first, each with those of them that it has been found to want.
    /// One that comes up again inside itself is given up there.
    pending: Vec<(Wish, Depths)>,
    /// Wishes that failed for want of pending ones, and would fail again until one of those is granted. If they were
    /// forgotten, verbs that undo one another and menus that lead to one another would be tried in every order.
    blocked: FxHashMap<Wish, Depths>,
}

impl Wishes {
    pub fn depth(&self) -> usize {
        self.pending.len()
    }

    /// What comes of a wish, unless it has yet to be worked out.
    pub fn look_up(&mut self, wish: Wish) -> Option<Option<Sketch>> {
        if let Some(settled) = self.settled.get(&wish) {
            return Some(settled.clone());
        }
        let own_depth = self.pending.iter().position(|&(pending, _)| pending == wish);
        let wanted = own_depth.map(|depth| 1 << depth).or_else(|| self.blocked.get(&wish).copied())?;
        self.note_want_of(wanted);
        Some(None)
    }

    pub fn begin(&mut self, wish: Wish) {
        self.pending.push((wish, 0));
    }

    /// The wish that was begun last.
    pub fn in_hand(&self) -> Wish {
        self.pending.last().map(|&(wish, _)| wish).unwrap_or_default()
    }

    /// Leaves that wish with nothing decided. Those that wait for it go on waiting, since it will be begun again at the same depth.
    pub fn put_down(&mut self) {
        self.pending.pop();
    }

    /// Ends that wish.
    pub fn finish(&mut self, sketch: Option<Sketch>) {
        let Some((wish, wanted)) = self.pending.pop() else { return };
        let own: Depths = 1 << self.pending.len();
        let further_out = wanted & !own;
        self.blocked.retain(|_, wanted| {
            let waits_for_it = *wanted & own != 0;
            if waits_for_it {
                *wanted = *wanted & !own | further_out;
            }
            !waits_for_it || sketch.is_none()
        });
        if sketch.is_some() || further_out == 0 {
            self.settled.insert(wish, sketch);
        } else {
            self.blocked.insert(wish, further_out);
            self.note_want_of(further_out);
        }
    }

    fn note_want_of(&mut self, depths: Depths) {
        self.pending.last_mut().into_iter().for_each(|(_, wanted)| *wanted |= depths);
    }
}

/// The wish that some values have a property that no written condition stands for. `what` tells such wishes apart.
pub fn wish_about(what: Query, truth: bool, values: &[Value]) -> Wish {
    (what as usize, truth, values.iter().fold(0, |hash, value| mix(hash, value.0.to_bits())))
}

/// The wish that a condition has a truth. It goes by what the condition says once its variables are filled in, and not
/// by where it is written, since a dozen verbs may each ask that the player holds the same key.
pub fn wish_that(test: &Expr, truth: bool, locals: &Locals) -> Wish {
    const CONDITION: usize = usize::MAX;
    let (mut hash, mut truth) = (0, truth);
    test.walk(&mut |part| {
        let [sort, detail] = match part {
            &Expr::Binary(operation, _) => {
                let opposite = opposite_of(operation).filter(|_| std::ptr::eq(part, test));
                truth ^= opposite.is_some();
                [0, opposite.unwrap_or(operation) as u64]
            }
            Expr::Constant(value) => [1, value.0.to_bits()],
            &Expr::Local(slot) if slot < VARIABLE_LIMIT => [1, locals.0[slot].0.to_bits()],
            Expr::Variable(variable) => [2, variable.index() as u64],
            Expr::Role(role) => [3, role.index() as u64],
            Expr::Property(_, property) => [4, property.index() as u64],
            Expr::Query(query, arguments) => [5, mix(*query as u64, arguments.len() as u64)],
            // Anything more involved is the same only as itself.
            _ => [6, std::ptr::from_ref(part).addr() as u64],
        };
        hash = mix(mix(hash, sort), detail);
    });
    (CONDITION, truth, hash)
}

/// Half of the comparisons are wished for as the other half's failing.
fn opposite_of(operation: Binary) -> Option<Binary> {
    match operation {
        Binary::Unequal => Some(Binary::Equal),
        Binary::Less => Some(Binary::AtLeast),
        Binary::Greater => Some(Binary::AtMost),
        _ => None,
    }
}
