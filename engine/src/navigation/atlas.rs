//! What is worked out about a story's map once, for all of its plays and their futures.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use callboard_model::Map;

use super::portals::{PortalNetwork, PortalNetworks};
use super::recently_used::RecentlyUsed;
use super::survey::Survey;
use super::{KnownMoves, Mobility, WalkableMap};

/// Maps with a number of cells in this range are surveyed. A smaller one does not repay it, and a larger one has no
/// room for it (64 bytes a cell).
const SURVEYED: Range<usize> = 1_000..600_000;
/// The charts that are kept cover this many cells together, but are never fewer than the second figure.
const CHARTED_CELLS: usize = 1_000_000;
const FEWEST_CHARTS: usize = 4;

/// A chart of one map for each sort of body. Clones share their charts, across threads too.
#[derive(Clone, Debug, Default)]
pub struct Atlas(Arc<Mutex<RecentlyUsed<Mobility, Arc<Chart>>>>);

impl Atlas {
    /// For how many sorts of body charts of a map are kept.
    pub fn capacity(map: &Map) -> usize {
        FEWEST_CHARTS.max(CHARTED_CELLS / map.cells.len().max(1))
    }

    pub fn chart(&self, walkable: WalkableMap<'_>) -> Arc<Chart> {
        let mut charts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        charts.get_or_make(walkable.mobility, Self::capacity(walkable.map), || Arc::new(Chart::new(walkable))).clone()
    }
}

/// A map as one sort of body finds it.
#[derive(Debug)]
pub struct Chart {
    pub moves: KnownMoves,
    survey: OnceLock<Survey>,
    networks: OnceLock<Mutex<PortalNetworks>>,
}

impl Chart {
    fn new(walkable: WalkableMap<'_>) -> Self {
        Self { moves: KnownMoves::new(walkable), survey: OnceLock::new(), networks: OnceLock::new() }
    }

    pub(super) fn survey(&self, walkable: WalkableMap<'_>) -> Option<&Survey> {
        let is_surveyed = SURVEYED.contains(&walkable.map.cells.len());
        is_surveyed.then(|| self.survey.get_or_init(|| Survey::new(&self.moves, walkable)))
    }

    /// `obstacles` is the key of the map's obstacles.
    pub(super) fn network(&self, walkable: WalkableMap<'_>, obstacles: u64) -> Arc<PortalNetwork> {
        let networks = self.networks.get_or_init(|| Mutex::new(PortalNetworks::new(&self.moves, walkable)));
        networks.lock().unwrap_or_else(PoisonError::into_inner).among(&self.moves, walkable, obstacles)
    }
}
