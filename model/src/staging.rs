//! How a story looks on a stage. None of it affects what happens.

use std::collections::BTreeMap;

use crate::{EntityId, Expr, Origin, Table};

#[derive(Clone, Debug, Default)]
pub struct Staging {
    pub looks: Vec<Look>,
    /// The indexes of each entity's looks: those of its kinds from the most general down, and then its own.
    pub looks_by_entity: Table<EntityId, Vec<usize>>,
    /// By name. Each is one pose, or several that are taken in turn.
    pub poses: BTreeMap<String, Vec<Pose>>,
}

impl Staging {
    /// The looks that apply to an entity. Where two have the same field, the later wins.
    pub fn looks_of(&self, entity: EntityId) -> impl DoubleEndedIterator<Item = &Look> {
        self.looks_by_entity[entity].iter().map(|&index| &self.looks[index])
    }
}

/// What a story says of the appearance of one entity, or of all of a kind or a pool.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub origin: Origin,
    /// Its fields that are one word, colour or path, by name.
    pub texts: Vec<(&'static str, String)>,
    pub wears: Option<Vec<String>>,
    /// The model's own names for its clips and morph targets, by the story's names.
    pub clips: Vec<(String, String)>,
    /// While this holds, it is on fire. Read with `me` bound.
    pub burns: Option<Expr>,
    /// Poses, each held while its condition does. Read with `me` bound.
    pub postures: Vec<(String, Expr)>,
}

/// Where some parts of a figure are, by the names of the fields that were given. Each has one number or three.
pub type Pose = Vec<(&'static str, Vec<f64>)>;
