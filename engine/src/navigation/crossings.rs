//! The way to each portal of one [district](super::districts), from each of its cells.
//!
//! A district is flooded with no obstacles in it. Obstacles then change the way from a few cells, which are
//! mostly those in their shadow, so only those are worked out again when a solid thing is moved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use callboard_model::CellId;
use rustc_hash::FxHashMap;

use super::districts::Districts;
use super::known_moves::for_each_move;
use super::visits::{ROUNDING, cells_around, in_millionths};
use super::{Flood, KnownMoves, Source, WalkableMap};

/// To mend a cell's leg costs several times what a flood does. So if obstacles cut off more than one cell in so many, as
/// they do just in front of a portal, the whole district is flooded among them.
const CELLS_A_MEND: usize = 16;

/// Part of a route, by its first cell.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub next: CellId,
    /// In metres.
    pub length: f32,
    pub cost: f64,
}

impl Leg {
    pub fn followed_by(self, length: f32, cost: f64) -> Self {
        Self { next: self.next, length: self.length + length, cost: self.cost + cost }
    }
}

/// The leg to one portal from each cell of one district, by the cell's place there.
#[derive(Debug)]
pub struct Crossing {
    flooded: Arc<[Option<Leg>]>,
    /// The legs that have been changed since the flood.
    detours: FxHashMap<usize, Option<Leg>>,
}

/// One district, and the portal that it is being crossed to.
#[derive(Clone, Copy)]
pub struct CrossingSite<'a> {
    pub districts: &'a Districts,
    pub district: usize,
    pub portal: CellId,
    pub known: &'a KnownMoves,
    pub walkable: WalkableMap<'a>,
}

impl Crossing {
    pub fn flooded(site: CrossingSite<'_>, flood: &mut Flood) -> Self {
        let is_within = |cell| site.place_of(cell).is_some();
        flood.spread(site.known, site.walkable, [Source::goal(site.portal)], is_within);
        let cells = &site.districts.all[site.district].cells;
        Self { flooded: cells.iter().map(|&cell| leg_found(flood, cell)).collect(), detours: FxHashMap::default() }
    }

    /// The same crossing among the site's obstacles. This one must have been flooded with none.
    pub fn obstructed(&self, site: CrossingSite<'_>, flood: &mut Flood) -> Self {
        let mut crossing = Self { flooded: self.flooded.clone(), detours: FxHashMap::default() };
        let Some(cut_off) = crossing.cut(site) else { return Self::flooded(site, flood) };
        let is_cut_off =
            |cell| site.place_of(cell).is_some_and(|place| matches!(crossing.detours.get(&place), Some(None)));
        let mut sources = Vec::new();
        for &cell in cut_off.iter().filter(|&&cell| site.walkable.can_stand(cell)) {
            site.moves_toward_portal(cell, |step| sources.extend(crossing.remainder(site, step.next)));
        }
        flood.spread(site.known, site.walkable, sources, is_cut_off);
        crossing
            .detours
            .extend(cut_off.iter().filter_map(|&cell| Some((site.place_of(cell)?, leg_found(flood, cell)))));
        crossing
    }

    #[inline]
    pub fn leg(&self, place: usize) -> Option<Leg> {
        self.detours.get(&place).copied().unwrap_or(self.flooded[place])
    }

    /// Takes away the leg of each cell whose way now costs more, and gives those cells. A cell that has another way as
    /// cheap is turned to that. The nearest to the portal are settled first, since the others' ways lead through them.
    /// None if there are too many to mend.
    fn cut(&mut self, site: CrossingSite<'_>) -> Option<Vec<CellId>> {
        let unobstructed = self.flooded.clone();
        let old_leg = |cell: CellId| unobstructed[site.place_of(cell)?];
        let entry = |cell: CellId| Some(Reverse((in_millionths(old_leg(cell)?.cost), cell)));
        let touched = site.walkable.obstacles.iter().flat_map(|&it| cells_around(site.walkable.map, it).chain([it]));
        let mut doubtful: BinaryHeap<_> = touched.filter_map(entry).collect();
        let mut cut_off = Vec::new();
        while let Some(Reverse((_, cell))) = doubtful.pop() {
            let unsettled = site.place_of(cell).filter(|place| !self.detours.contains_key(place));
            let Some((place, old)) = unsettled.zip(old_leg(cell)) else { continue };
            let leg = self.leg_as_cheap_as(site, cell, old.cost);
            self.detours.insert(place, leg);
            if leg.is_none() {
                cut_off.push(cell);
                if cut_off.len() * CELLS_A_MEND > unobstructed.len() {
                    return None;
                }
                for_each_move(Some(site.known), site.walkable.unobstructed(), cell, |step| {
                    doubtful.extend(entry(step.to).filter(|_| old_leg(step.to).is_some_and(|leg| leg.next == cell)));
                });
            }
        }
        Some(cut_off)
    }

    fn leg_as_cheap_as(&self, site: CrossingSite<'_>, cell: CellId, cost: f64) -> Option<Leg> {
        let mut found = None;
        if site.walkable.can_stand(cell) {
            site.moves_toward_portal(cell, |step| {
                let leg = self.remainder(site, step.next).map(|left| step.followed_by(left.length, left.cost));
                found = found.or(leg.filter(|leg| leg.cost <= cost + ROUNDING));
            });
        }
        found
    }

    /// What is left from a cell to the portal, if there is a way.
    fn remainder(&self, site: CrossingSite<'_>, cell: CellId) -> Option<Source> {
        if cell == site.portal {
            return Some(Source::goal(cell));
        }
        self.leg(site.place_of(cell)?).map(|Leg { length, cost, .. }| Source { cell, cost, length })
    }
}

impl CrossingSite<'_> {
    #[inline]
    fn place_of(&self, cell: CellId) -> Option<usize> {
        self.districts.place_in(self.district, cell)
    }

    /// Shows `visit` each move from a cell. The portal counts as open, since a crossing is kept while a door is locked.
    fn moves_toward_portal(&self, cell: CellId, mut visit: impl FnMut(Leg)) {
        let walkable = WalkableMap { goal: Some(self.portal), ..self.walkable };
        walkable.moves(cell, |step| visit(Leg { next: step.to, length: step.length as f32, cost: step.cost }));
    }
}

fn leg_found(flood: &Flood, cell: CellId) -> Option<Leg> {
    let (next, length) = flood.way_from(cell)?;
    Some(Leg { next, length, cost: flood.cost_from(cell)? })
}
