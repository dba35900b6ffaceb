//! How a story stands in an exercise that speaks DIS (IEEE 1278.1). This is only the data: `callboard-dis` acts on it.

use crate::{CharacterId, Expr, PropertyId, Seconds, SignalId, VariableId};

#[derive(Clone, Debug)]
pub struct DisMapping {
    pub exercise: u8,
    /// Our own site and application.
    pub address: [u16; 2],
    pub origin: DisOrigin,
    /// Someone who is not heard from for this long has left.
    pub timeout: Seconds,
    pub tracked: Vec<(CharacterId, DisName)>,
    pub published: Vec<DisEntity>,
    pub fire: Option<DisSignal>,
    pub detonation: Option<DisSignal>,
    /// What a hit on each of these characters raises.
    pub hits: Vec<(CharacterId, DisSignal)>,
    /// How far from the middle of the map a stranger's fire is noticed, in metres.
    pub earshot: f64,
    /// Each variable with its datum id.
    pub data: Vec<(VariableId, u32)>,
}

/// Where the map's top left corner is on the Earth, by WGS 84.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DisOrigin {
    /// In degrees.
    pub latitude: f64,
    pub longitude: f64,
    /// In metres above the ellipsoid.
    pub height: f64,
    /// The way that the top of the map faces, in degrees clockwise from north.
    pub bearing: f64,
}

/// How the exercise knows someone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DisName {
    /// A site, an application and an entity.
    Entity([u16; 3]),
    Marking(String),
}

/// A character that the exercise is told of.
#[derive(Clone, Debug)]
pub struct DisEntity {
    pub who: CharacterId,
    /// Its number, within our application.
    pub number: u16,
    /// At most eleven letters of ASCII.
    pub marking: String,
    /// Kind, domain, country, category, subcategory, specific and extra.
    pub entity_type: [u16; 7],
    /// The standard's number for its posture, read with `me` bound.
    pub posture: Option<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub struct DisSignal {
    pub signal: SignalId,
    /// A property of the tracked person who fired, which goes up by one.
    pub counts: Option<PropertyId>,
}
