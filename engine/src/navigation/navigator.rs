//! What a drama, or one of its futures, keeps for finding its way about the map.

use std::cell::{Ref, RefCell, RefMut};

use callboard_model::CellId;

use super::Planner;
use crate::sightlines::Sightlines;

/// Caches for one story. What it answers never depends on what it has cached.
#[derive(Debug, Default)]
pub struct Navigator {
    /// The shut cells in order, with the `State::obstacles` that they are for.
    obstacles: RefCell<(Option<u64>, Vec<CellId>)>,
    planner: RefCell<Planner>,
    pub(crate) sightlines: Sightlines,
}

impl Navigator {
    /// The shut cells in order. `list` gives them, and is only called when `key` is not the one last asked about.
    #[inline]
    pub(crate) fn sorted_obstacles<I>(&self, key: u64, list: impl FnOnce() -> I) -> Ref<'_, [CellId]>
    where
        I: Iterator<Item = CellId>,
    {
        if self.obstacles.borrow().0 != Some(key) {
            let (cached_key, cells) = &mut *self.obstacles.borrow_mut();
            *cached_key = Some(key);
            cells.clear();
            cells.extend(list());
            cells.sort_unstable();
        }
        Ref::map(self.obstacles.borrow(), |(_, cells)| cells.as_slice())
    }

    #[inline]
    pub(crate) fn planner(&self) -> RefMut<'_, Planner> {
        self.planner.borrow_mut()
    }
}
