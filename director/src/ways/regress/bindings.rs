//! The ways of giving values to a cause's variables, or a point's roles, that no fixed requirement rules out.
//!
//! Nothing that they rest on changes in a search, so each list is made only once. A verb with two roles may have thousands
//! of pairs to try, so the making of a list can be put down and taken up again.

use callboard_engine::{Locals, Scene};
use callboard_model::{Value, mix};
use rustc_hash::FxHashMap;

use super::WORK_LIMIT;
use crate::ways::causes::{OpenSlot, Requirement};

/// How many bindings in a list are followed up.
const BINDINGS_LIMIT: usize = 32;
/// How many are tried without a break.
const TRIES_AT_A_TIME: u32 = 200;

/// The lists that a search has asked for.
#[derive(Default)]
pub struct BindingLists<'a> {
    lists: Vec<BindingList<'a>>,
    indexes: FxHashMap<Key, usize>,
    tries: u32,
}

/// The address of the requirements, and a hash of the variables' address and of the values that are given.
type Key = (usize, u64);

struct BindingList<'a> {
    variables: &'a [OpenSlot],
    requirements: &'a [Requirement],
    given: Vec<Option<Value>>,
    /// The binding in hand, and how many values each of its variables has had since the one before it changed.
    locals: Locals,
    turns: Vec<usize>,
    is_whole: bool,
    found: Vec<Locals>,
    /// How many bindings were tried in making it.
    tries: u32,
}

impl<'a> BindingLists<'a> {
    /// The index of the list in which some of the variables are `given` values. If that is new, it may be left unfinished,
    /// and must be finished before another is asked for.
    pub fn list(
        &mut self,
        scene: Scene<'_>,
        variables: &'a [OpenSlot],
        requirements: &'a [Requirement],
        given: &[Option<Value>],
    ) -> usize {
        let hash = given.iter().fold(0, |hash, it| mix(hash, it.map_or(u64::MAX, |value| value.0.to_bits())));
        let key = (requirements.as_ptr().addr(), mix(hash, variables.as_ptr().addr() as u64));
        let index = *self.indexes.entry(key).or_insert(self.lists.len());
        if index == self.lists.len() {
            self.lists.push(BindingList::new(variables, requirements, given));
            self.carry_on(scene);
        }
        index
    }

    pub fn found(&self, index: usize) -> &[Locals] {
        &self.lists[index].found
    }

    /// How many bindings have been tried since this was last called.
    pub fn take_tries(&mut self) -> u32 {
        std::mem::take(&mut self.tries)
    }

    pub fn is_unfinished(&self) -> bool {
        self.lists.last().is_some_and(|list| !list.is_whole)
    }

    /// Makes a little more of the list that is unfinished.
    pub fn carry_on(&mut self, scene: Scene<'_>) {
        self.tries += self.lists.last_mut().map_or(0, |list| list.extend(scene));
    }
}

impl<'a> BindingList<'a> {
    fn new(variables: &'a [OpenSlot], requirements: &'a [Requirement], given: &[Option<Value>]) -> Self {
        let (given, locals) = (given.to_vec(), Locals::of(&[]));
        Self { variables, requirements, given, locals, turns: Vec::new(), is_whole: false, found: Vec::new(), tries: 0 }
    }

    /// Tries more bindings, and gives how many.
    fn extend(&mut self, scene: Scene<'_>) -> u32 {
        let before = self.tries;
        while !self.is_whole && self.tries - before < TRIES_AT_A_TIME {
            self.tries += 1;
            let bound = self.turns.len();
            let mut fixed = self.requirements.iter().filter(|it| it.is_fixed && it.variables_needed == bound);
            if fixed.all(|it| scene.holds(&it.test, &mut self.locals) == it.truth) {
                if bound == self.variables.len() { self.found.push(self.locals) } else { self.turns.push(0) }
            }
            self.is_whole = self.found.len() >= BINDINGS_LIMIT || self.tries > WORK_LIMIT || !self.turn();
        }
        self.tries - before
    }

    /// Gives the last variable its next value, or else the one before it. False if none has any left.
    fn turn(&mut self) -> bool {
        while let Some(turns) = self.turns.pop() {
            let slot = self.turns.len();
            if let Some(value) = self.value(slot, turns) {
                self.locals.0[slot] = value;
                self.turns.push(turns + 1);
                return true;
            }
        }
        false
    }

    /// One of the values that a variable may have, by its index.
    fn value(&self, slot: usize, index: usize) -> Option<Value> {
        let OpenSlot { members, is_optional, .. } = &self.variables[slot];
        match (self.given.get(slot).copied().flatten(), index.checked_sub(usize::from(*is_optional))) {
            (Some(given), _) => (index == 0).then_some(given),
            (None, None) => Some(Value::NOBODY),
            (None, Some(index)) => members.get(index).map(|&member| Value::of(member)),
        }
    }
}
