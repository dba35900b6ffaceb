//! A cache that forgets whatever has gone longest unused.

use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct RecentlyUsed<K, V> {
    /// Each comes with the count of uses at which it was last used.
    entries: FxHashMap<K, (u64, V)>,
    uses: u64,
}

impl<K, V> Default for RecentlyUsed<K, V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), uses: 0 }
    }
}

impl<K: Eq + Hash, V> RecentlyUsed<K, V> {
    /// The value for a key, which is made if it is not among the `limit` that are kept.
    #[inline]
    pub fn get_or_make(&mut self, key: K, limit: usize, make: impl FnOnce() -> V) -> &V {
        if self.entries.len() >= limit && !self.entries.contains_key(&key) {
            let stalest = self.entries.values().map(|&(used, _)| used).min();
            self.entries.retain(|_, &mut (used, _)| Some(used) != stalest);
        }
        self.uses += 1;
        let (used, value) = self.entries.entry(key).or_insert_with(|| (0, make()));
        *used = self.uses;
        value
    }
}
