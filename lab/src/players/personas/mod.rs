//! Test players who play as people do, for scoring forecasts. None was written with sight of the player model.

mod gambler;
mod held_out;
mod homebody;
mod magpie;
mod multitasker;
mod peeker;
mod person;
mod skimmer;
mod stalker;
mod tourist;

use super::solvers::Seat;
use crate::Walk;
use gambler::Gambler;
use held_out::{Crammer, Gossip, Surveyor, Tinkerer};
use homebody::Homebody;
use magpie::Magpie;
use multitasker::Multitasker;
use peeker::Peeker;
use person::Person;
use skimmer::Skimmer;
use stalker::Stalker;
use tourist::Tourist;

/// A persona who knows nothing of the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Persona {
    Tourist,
    Stalker,
    Multitasker,
    Magpie,
    Homebody,
    Gambler,
    Surveyor,
    Gossip,
    Tinkerer,
}

impl Persona {
    pub const ALL: &[Self] = &[
        Self::Tourist,
        Self::Stalker,
        Self::Multitasker,
        Self::Magpie,
        Self::Homebody,
        Self::Gambler,
        Self::Surveyor,
        Self::Gossip,
        Self::Tinkerer,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tourist => "tourist",
            Self::Stalker => "stalker",
            Self::Multitasker => "multitasker",
            Self::Magpie => "magpie",
            Self::Homebody => "homebody",
            Self::Gambler => "gambler",
            Self::Surveyor => "surveyor",
            Self::Gossip => "gossip",
            Self::Tinkerer => "tinkerer",
        }
    }

    pub(crate) fn seat(self, who: String, seed: u64, hints: f64) -> Seat {
        match self {
            Self::Tourist => Seat::new(Person::<Tourist>::new(who, seed, 0.0)),
            Self::Stalker => Seat::new(Person::<Stalker>::new(who, seed, 0.0)),
            Self::Multitasker => Seat::new(Person::<Multitasker>::new(who, seed, hints)),
            Self::Magpie => Seat::new(Person::<Magpie>::new(who, seed, hints)),
            Self::Homebody => Seat::new(Person::<Homebody>::new(who, seed, hints)),
            Self::Gambler => Seat::new(Person::<Gambler>::new(who, seed, hints)),
            Self::Surveyor => Seat::new(Person::<Surveyor>::new(who, seed, hints)),
            Self::Gossip => Seat::new(Person::<Gossip>::new(who, seed, hints)),
            Self::Tinkerer => Seat::new(Person::<Tinkerer>::new(who, seed, hints)),
        }
    }
}

/// A persona who has a walkthrough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkReader {
    Skimmer,
    Peeker,
    Crammer,
}

impl WalkReader {
    pub const ALL: &[Self] = &[Self::Skimmer, Self::Peeker, Self::Crammer];

    /// What comes before the file in its name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Skimmer => "skimmer:",
            Self::Peeker => "peeker:",
            Self::Crammer => "crammer:",
        }
    }

    pub(crate) fn seat(self, walk: &Walk, who: String, seed: u64, hints: f64) -> Seat {
        match self {
            Self::Skimmer => Seat::new(Skimmer::new(walk, who, seed, hints)),
            Self::Peeker => Seat::new(Peeker::new(walk, who, seed, hints)),
            Self::Crammer => Seat::new(Crammer::new(walk, who, seed, hints)),
        }
    }
}

/// Every persona's name as it is typed, with commas between.
pub fn persona_names() -> String {
    let plain = Persona::ALL.iter().map(|persona| persona.name().to_owned());
    let with_files = WalkReader::ALL.iter().map(|reader| format!("{}FILE", reader.prefix()));
    plain.chain(with_files).collect::<Vec<_>>().join(", ")
}
