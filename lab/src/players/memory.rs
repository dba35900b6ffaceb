//! What a test player remembers having done.

use std::collections::{BTreeMap, BTreeSet};

use callboard_runtime::Act;

use super::offers::{EXAMINE, GO};

#[derive(Clone, Debug, Default)]
pub struct Memory {
    visits: BTreeMap<String, u32>,
    examined: BTreeSet<String>,
    uses: BTreeMap<Act, u32>,
}

impl Memory {
    pub fn note(&mut self, act: &Act) {
        *self.uses.entry(act.clone()).or_default() += 1;
        for target in act.roles.values() {
            match act.verb.as_str() {
                EXAMINE => {
                    self.examined.insert(target.clone());
                }
                GO => *self.visits.entry(target.clone()).or_default() += 1,
                _ => {}
            }
        }
    }

    /// How often it has set out for a room. One that it could not get into counts, or it would try for ever.
    pub fn visits(&self, room: &str) -> u32 {
        self.visits.get(room).copied().unwrap_or_default()
    }

    pub fn has_examined(&self, entity: &str) -> bool {
        self.examined.contains(entity)
    }

    pub fn uses(&self, act: &Act) -> u32 {
        self.uses.get(act).copied().unwrap_or_default()
    }
}
