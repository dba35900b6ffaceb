//! The table of who has seen what.
//!
//! It is the one part of a state that grows with the square of a story's size, and the director copies states all the
//! time. So the copies of a large table share its rows, and each keeps only what it has lately changed.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{CharacterId, EntityId, Id, Matrix, Sighting};

/// Every sighting written out, as a save has them.
pub type SightingMatrix = Matrix<CharacterId, EntityId, Sighting>;

/// A row is written out afresh once it has this many changes.
const MOST_CHANGES: usize = 128;

reusing_clone! {
    /// What each character knows of where each entity is. One of its two fields is always empty.
    #[derive(Debug, Default, Serialize, Deserialize)]
    #[serde(from = "SightingMatrix", into = "SightingMatrix")]
    pub struct Sightings {
        small: SightingMatrix,
        large: Vec<SharedRow>,
    }
}

reusing_clone! {
    /// One character's sightings in a large table.
    #[derive(Debug)]
    struct SharedRow {
        /// Other copies may be reading these.
        base: Arc<[Sighting]>,
        /// The sightings that replace some of the base's, in order of entity.
        changes: Vec<(EntityId, Sighting)>,
    }
}

impl Sightings {
    /// A table of up to this many sightings is copied whole. That is 8 MB at most, and it is quicker to use.
    pub const MOST_COPIED: usize = 1 << 19;

    /// Has a character forget all that it has seen.
    pub fn forget(&mut self, who: CharacterId) {
        match self.large.get_mut(who.index()) {
            Some(row) => row.settle().fill(Sighting::default()),
            None => self.small.row_mut(who).fill(Sighting::default()),
        }
    }
}

impl SharedRow {
    fn find(&self, entity: EntityId) -> Result<usize, usize> {
        self.changes.binary_search_by_key(&entity, |&(changed, _)| changed)
    }

    #[inline(never)]
    fn get(&self, entity: EntityId) -> &Sighting {
        self.find(entity).map_or_else(|_| &self.base[entity.index()], |place| &self.changes[place].1)
    }

    #[inline(never)]
    fn get_mut(&mut self, entity: EntityId) -> &mut Sighting {
        if self.changes.len() == MOST_CHANGES || Arc::strong_count(&self.base) == 1 {
            return &mut self.settle()[entity.index()];
        }
        let place = self.find(entity).unwrap_or_else(|place| {
            self.changes.insert(place, (entity, self.base[entity.index()]));
            place
        });
        &mut self.changes[place].1
    }

    /// Writes the changes into the base, which is first copied if it is shared.
    fn settle(&mut self) -> &mut [Sighting] {
        let base = Arc::make_mut(&mut self.base);
        for (entity, sighting) in self.changes.drain(..) {
            base[entity.index()] = sighting;
        }
        base
    }
}

impl Index<(CharacterId, EntityId)> for Sightings {
    type Output = Sighting;

    #[inline]
    fn index(&self, (who, entity): (CharacterId, EntityId)) -> &Sighting {
        if self.large.is_empty() { &self.small[(who, entity)] } else { self.large[who.index()].get(entity) }
    }
}

impl IndexMut<(CharacterId, EntityId)> for Sightings {
    #[inline]
    fn index_mut(&mut self, (who, entity): (CharacterId, EntityId)) -> &mut Sighting {
        if self.large.is_empty() { &mut self.small[(who, entity)] } else { self.large[who.index()].get_mut(entity) }
    }
}

impl From<SightingMatrix> for Sightings {
    fn from(matrix: SightingMatrix) -> Self {
        if matrix.values().len() <= Self::MOST_COPIED {
            return Self { small: matrix, large: Vec::new() };
        }
        let large = matrix.rows().map(|row| SharedRow { base: row.into(), changes: Vec::new() }).collect();
        Self { small: Matrix::default(), large }
    }
}

impl From<Sightings> for SightingMatrix {
    fn from(Sightings { small, large }: Sightings) -> Self {
        let Some(first) = large.first() else { return small };
        let mut matrix = Self::filled(large.len(), first.base.len(), Sighting::default());
        for (index, SharedRow { base, changes }) in large.iter().enumerate() {
            let row = matrix.row_mut(CharacterId::new(index));
            row.copy_from_slice(base);
            changes.iter().for_each(|&(entity, sighting)| row[entity.index()] = sighting);
        }
        matrix
    }
}

/// Two tables are equal if they give the same sightings, however those are shared.
impl PartialEq for Sightings {
    fn eq(&self, other: &Self) -> bool {
        SightingMatrix::from(self.clone()) == SightingMatrix::from(other.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CAST: usize = 4;
    const ENTITIES: usize = Sightings::MOST_COPIED / 2;

    #[test]
    fn the_copies_of_a_large_table_behave_as_whole_copies_would() {
        let mut luck = 1_u64;
        let mut below = |limit: usize| {
            luck = luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (luck >> 33) as usize % limit
        };
        let blank = SightingMatrix::filled(CAST, ENTITIES, Sighting::default());
        let mut copies = vec![(Sightings::from(blank.clone()), blank); 3];
        for _ in 0..60_000 {
            let (copy, source) = (below(copies.len()), below(copies.len()));
            let pair = (CharacterId::new(below(CAST)), EntityId::new(below(3 * MOST_CHANGES)));
            match below(4_000) {
                0 => {
                    let (shared, whole) = copies[source].clone();
                    copies[copy].0.clone_from(&shared);
                    copies[copy].1 = whole;
                }
                1 => {
                    copies[copy].0.forget(pair.0);
                    copies[copy].1.row_mut(pair.0).fill(Sighting::default());
                }
                _ => {
                    copies[copy].0[pair].familiarity += 1;
                    copies[copy].1[pair].familiarity += 1;
                }
            }
            assert!(copies.iter().all(|(shared, whole)| shared[pair] == whole[pair]));
        }
        assert!(copies.into_iter().all(|(shared, whole)| SightingMatrix::from(shared) == whole));
    }

    #[test]
    fn a_few_changes_to_a_large_table_copy_none_of_its_rows() {
        let mut table = Sightings::from(SightingMatrix::filled(CAST, ENTITIES, Sighting::default()));
        let copy = table.clone();
        for entity in (0..MOST_CHANGES).map(EntityId::new) {
            table[(CharacterId::new(0), entity)].in_sight = true;
        }
        assert_eq!(table.large.len(), CAST);
        assert!(table.large.iter().zip(&copy.large).all(|(row, other)| Arc::ptr_eq(&row.base, &other.base)));
        assert!(table != copy);
    }
}
