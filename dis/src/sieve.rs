//! Telling late and repeated packets from new ones. A network may deliver a packet twice, or after a later one.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::wire::{Body, Id, Packet, Stamp};

/// A packet that is this many seconds behind its sender's newest is late, whatever it is about.
const STALE: f64 = 5.0;
/// A sender's clock is forgotten after this much silence, so that one that has been restarted is heard again.
const SILENCE: Duration = Duration::from_secs(12);
/// How long a packet is remembered, so that a copy of it is refused. An event is forgotten sooner, because its number
/// will be used again. So is a packet with no stamp or number, which its sender may really mean twice.
const STAMPED_MEMORY: Duration = Duration::from_secs(600);
const EVENT_MEMORY: Duration = Duration::from_secs(60);
const UNSTAMPED_MEMORY: Duration = Duration::from_secs(1);
/// The most that each table holds.
const LIMIT: usize = 200_000;

/// A run of packets of which only the newest matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// All that a site and application send.
    Sender([u16; 2]),
    Entity(Id),
    Datum([u16; 2], u32),
    Clock([u16; 2]),
}

#[derive(Debug, Default)]
pub struct Sieve {
    /// Until when each packet is remembered, by its hash.
    seen: BTreeMap<u64, Duration>,
    /// The newest stamp on each subject, and when that came.
    newest: BTreeMap<Subject, (Stamp, Duration)>,
    tidied: Duration,
}

impl Sieve {
    /// Whether a packet is neither a repeat nor stale. If so, it is remembered.
    pub fn admits(&mut self, packet: &Packet<'_>, now: Duration) -> bool {
        let (hash, memory) = identity(packet);
        let sender = Subject::Sender([packet.from[0], packet.from[1]]);
        if self.seen.get(&hash).is_some_and(|&until| now < until) || self.lag(sender, packet.stamp, now) > STALE {
            tracing::debug!("DIS: a packet from {:?} is late or repeated", packet.from);
            return false;
        }
        self.tidy(now);
        self.seen.insert(hash, now + memory);
        self.admits_as_newest(sender, packet.stamp, now);
        true
    }

    /// Whether nothing later has been heard on a subject. If so, this is remembered as the newest.
    pub fn admits_as_newest(&mut self, subject: Subject, stamp: Stamp, now: Duration) -> bool {
        let is_newest = self.lag(subject, stamp, now) <= 0.0;
        if is_newest && stamp.is_given() {
            self.newest.insert(subject, (stamp, now));
        }
        is_newest
    }

    /// How many seconds a stamp is behind the newest on a subject.
    fn lag(&self, subject: Subject, stamp: Stamp, now: Duration) -> f64 {
        let newest = self.newest.get(&subject).filter(|&&(_, heard)| stamp.is_given() && now < heard + SILENCE);
        newest.map_or(0.0, |&(newest, _)| stamp.seconds_before(newest))
    }

    fn tidy(&mut self, now: Duration) {
        if now > self.tidied + SILENCE {
            self.tidied = now;
            self.seen.retain(|_, &mut until| now < until);
            self.newest.retain(|_, &mut (_, heard)| now < heard + SILENCE);
        }
        while self.seen.len() > LIMIT {
            self.seen.pop_first();
        }
        while self.newest.len() > LIMIT {
            self.newest.pop_last();
        }
    }
}

/// What makes two packets the same, and for how long. A gateway may stamp an event afresh as it passes it on.
fn identity(packet: &Packet<'_>) -> (u64, Duration) {
    match &packet.body {
        Body::Fire(shot) if shot.event[2] != 0 => (hash(("fire", shot.event)), EVENT_MEMORY),
        Body::Detonation { shot, hit } if shot.event[2] != 0 => (hash(("detonation", shot.event, hit)), EVENT_MEMORY),
        _ if packet.stamp.is_given() => (hash(packet.bytes), STAMPED_MEMORY),
        Body::Managing { request: 1.., .. } => (hash(packet.bytes), EVENT_MEMORY),
        _ => (hash(packet.bytes), UNSTAMPED_MEMORY),
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
