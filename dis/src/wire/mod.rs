//! The packets that matter here, as plain data. `dis_rs` reads and writes their bytes.

mod read;
mod write;

use std::time::Duration;

use callboard_model::Vector;

use crate::earth::Orientation;
pub use read::packets;
pub use write::{EntityState, Sender};

/// A site, an application and an entity.
pub type Id = [u16; 3];

/// A variable's datum id, and its value.
pub type Datum = (u32, f64);

pub struct Packet<'a> {
    pub bytes: &'a [u8],
    pub stamp: Stamp,
    /// The entity that it is about, that fired, or that sent it.
    pub from: Id,
    pub body: Body,
}

pub enum Body {
    /// An Entity State or, without a marking, an Entity State Update.
    State {
        marking: Option<String>,
        motion: Motion,
        appearance: Appearance,
    },
    Fire(Shot),
    Detonation {
        shot: Shot,
        hit: Option<Id>,
    },
    /// Simulation management, which is addressed to someone.
    Managing {
        to: Id,
        request: u32,
        asks: Management,
    },
}

pub enum Management {
    SetData(Vec<Datum>),
    Data(Vec<Datum>),
    DataQuery(Vec<u32>),
    Start,
    Stop,
}

pub struct Shot {
    pub event: Id,
    /// On the Earth. None if it was left empty.
    pub place: Option<Vector>,
}

/// All on the Earth's axes, but as `reckoning` says.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub place: Vector,
    pub velocity: Vector,
    pub orientation: Orientation,
    /// The standard's number for the way to reckon, and the acceleration. An update leaves them as they were.
    pub reckoning: Option<(u8, Vector)>,
}

/// The bits of an appearance that matter here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    /// From 0, unhurt, to [`DEAD`](Self::DEAD).
    pub damage: u32,
    pub posture: u32,
    pub is_frozen: bool,
    pub is_gone: bool,
}

impl Appearance {
    pub const DEAD: u32 = 3;

    fn from_bits(bits: u32) -> Self {
        Self {
            damage: bits >> 3 & 3,
            posture: bits >> 16 & 15,
            is_frozen: bits >> 21 & 1 == 1,
            is_gone: bits >> 23 & 1 == 1,
        }
    }

    fn bits(self) -> u32 {
        (self.damage & 3) << 3
            | (self.posture & 15) << 16
            | u32::from(self.is_frozen) << 21
            | u32::from(self.is_gone) << 23
    }
}

/// When a packet was sent, in parts of an hour. It goes round to 0 each hour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    const PARTS: f64 = (1_u32 << 31) as f64;
    const HOUR: f64 = 3_600.0;

    fn at(time: Duration) -> Self {
        Self((time.as_secs_f64() % Self::HOUR / Self::HOUR * Self::PARTS) as u32)
    }

    /// Some programs leave it at 0.
    pub fn is_given(self) -> bool {
        self.0 != 0
    }

    /// How many seconds it is before another, the shorter way round the hour. Negative if it is after it.
    pub fn seconds_before(self, other: Self) -> f64 {
        let doubled = (other.0.wrapping_sub(self.0) << 1) as i32;
        f64::from(doubled) / 2.0 / Self::PARTS * Self::HOUR
    }
}
