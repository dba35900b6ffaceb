//! Datagrams to inputs, and a drama to datagrams. It has no socket and reads no clock.

use std::time::Duration;

use callboard_model::{Attendance, CharacterId, DisMapping, DisSignal, Story};
use callboard_runtime::Drama;

use crate::earth::MapFrame;
use crate::linked_drama::LinkedDrama;
use crate::published::PublishedCharacters;
use crate::sieve::{Sieve, Subject};
use crate::tracked::TrackedPeople;
use crate::variables::{self, Variables};
use crate::weapons;
use crate::wire::{self, Body, Id, Management, Packet, Sender};

/// A place further than this from the origin is a mistake, in metres.
const REACH: f64 = 100_000.0;

/// What is known of an exercise. The mapping is read from the drama's story each time, so an edit to it takes effect.
/// Each `now` is the wall time since the link began.
#[derive(Debug, Default)]
pub struct Gateway {
    sieve: Sieve,
    people: TrackedPeople,
    variables: Variables,
    characters: PublishedCharacters,
    sender: Sender,
    /// A packet has been taken. Only the first starts the clock, so that the instructor can pause.
    has_begun: bool,
}

/// A packet, with what is needed to act on it.
struct Arrival<'a> {
    packet: &'a Packet<'a>,
    story: &'a Story,
    mapping: &'a DisMapping,
    now: Duration,
}

impl Gateway {
    /// Acts on a datagram. Gives whether it had anything new in it for this story.
    pub fn receive(&mut self, linked: &mut impl LinkedDrama, datagram: &[u8], now: Duration) -> bool {
        let story = linked.drama().story().clone();
        let story = story.compiled();
        let Some(mapping) = &story.dis else { return false };
        self.people.keep_time(linked.drama().now());
        let mut is_any_taken = false;
        // A broadcast comes back to its sender.
        for packet in wire::packets(datagram, mapping.exercise).iter().filter(|it| it.from[..2] != mapping.address) {
            let is_taken = self.take(linked, &Arrival { packet, story, mapping, now });
            if is_taken && !self.has_begun && is_live(linked.drama()) {
                linked.set_running(true);
            }
            self.has_begun |= is_taken;
            is_any_taken |= is_taken;
        }
        is_any_taken
    }

    /// Moves the tracked people to where they are now reckoned to be. Call it before each tick.
    pub fn place_people(&mut self, linked: &mut impl LinkedDrama, now: Duration) {
        let drama = linked.drama();
        self.people.keep_time(drama.now());
        // Those who are being simulated move themselves.
        let is_wanted = is_live(drama) && drama.attendance() == Attendance::Host;
        let Some(mapping) = drama.story().compiled().dis.as_ref().filter(|_| is_wanted) else { return };
        self.people.corrections(drama, mapping, now).into_iter().for_each(|input| linked.give(input));
    }

    /// The datagrams that are due: answers, changes and heartbeats.
    pub fn outgoing(&mut self, drama: &Drama, now: Duration) -> Vec<Vec<u8>> {
        if let Some(mapping) = &drama.story().compiled().dis {
            self.characters.publish(drama.scene(), mapping, &mut self.sender, now);
            self.variables.publish(drama, mapping, &mut self.sender, now);
        }
        self.sender.take()
    }

    /// Makes everything due to be sent again, for a newcomer.
    pub fn introduce(&mut self) {
        self.characters.forget();
        self.variables.forget();
    }

    /// A packet that is of no concern to the story leaves no trace, not even in the sieve.
    fn take(&mut self, linked: &mut impl LinkedDrama, arrival: &Arrival<'_>) -> bool {
        let &Arrival { packet, story, mapping, now } = arrival;
        let shooter = || self.people.known_as(story, mapping, packet.from);
        match &packet.body {
            Body::State { marking, motion, appearance } => {
                let Some(who) = self.people.identify(story, mapping, packet.from, marking.as_deref()) else {
                    tracing::debug!("DIS: {:?}, marked {marking:?}, is not tracked", packet.from);
                    return false;
                };
                let place = MapFrame::at(mapping.origin).on_map(motion.place);
                let is_absurd = place.length() >= REACH;
                // A wrong origin puts everyone off the map, and nothing else would show why.
                if is_absurd || story.map.cell_at(place).is_none() {
                    tracing::debug!("DIS: {:?} is off the map, at ({:.0}, {:.0})", packet.from, place.x, place.y);
                }
                if is_absurd {
                    return false;
                }
                let is_new = self.sieve.admits(packet, now)
                    && self.sieve.admits_as_newest(Subject::Entity(packet.from), packet.stamp, now);
                if is_new {
                    self.people.note(story.id_of(who.entity()), packet.from, *motion, *appearance, now);
                }
                is_new
            }
            Body::Fire(shot) => {
                let signal = mapping.fire.filter(|_| weapons::is_in_earshot(story, mapping, shot));
                self.raise(linked, arrival, &[signal], shooter())
            }
            Body::Detonation { shot, hit } => {
                let blast = mapping.detonation.filter(|_| weapons::is_in_earshot(story, mapping, shot));
                let hit = hit.and_then(|target| weapons::signal_for_hit(story, mapping, &self.people, target));
                self.raise(linked, arrival, &[blast, hit], shooter())
            }
            Body::Managing { to, request, asks } => {
                is_for_us(mapping, *to) && self.manage(linked, arrival, *request, asks)
            }
        }
    }

    fn raise(
        &mut self,
        linked: &mut impl LinkedDrama,
        arrival: &Arrival<'_>,
        signals: &[Option<DisSignal>],
        shooter: Option<CharacterId>,
    ) -> bool {
        let is_new = signals.iter().any(Option::is_some) && self.sieve.admits(arrival.packet, arrival.now);
        if is_new && is_live(linked.drama()) {
            // Whoever fired is put where they stood to do it.
            self.place_people(linked, arrival.now);
            signals.iter().flatten().for_each(|&signal| weapons::raise(linked, signal, shooter));
        }
        is_new
    }

    fn manage(
        &mut self,
        linked: &mut impl LinkedDrama,
        arrival: &Arrival<'_>,
        request: u32,
        asks: &Management,
    ) -> bool {
        let &Arrival { packet, mapping, now, .. } = arrival;
        let sender = [packet.from[0], packet.from[1]];
        match asks {
            Management::SetData(data) | Management::Data(data) => {
                let data: Vec<_> = data.iter().copied().filter(|&(id, _)| variables::is_mapped(mapping, id)).collect();
                if data.is_empty() || !self.sieve.admits(packet, now) {
                    return false;
                }
                let is_request = matches!(asks, Management::SetData(_));
                for &datum in &data {
                    let is_wanted = self.sieve.admits_as_newest(Subject::Datum(sender, datum.0), packet.stamp, now)
                        && (is_request || self.variables.note_report(datum))
                        && is_live(linked.drama());
                    if let Some(input) = variables::setting(linked.drama(), mapping, datum).filter(|_| is_wanted) {
                        linked.give(input);
                    }
                }
                if is_request {
                    self.answer(linked.drama(), arrival, request, &data.iter().map(|&(id, _)| id).collect::<Vec<_>>());
                }
                true
            }
            Management::DataQuery(ids) => self.answer(linked.drama(), arrival, request, ids),
            Management::Start | Management::Stop => {
                let is_new = self.sieve.admits(packet, now)
                    && self.sieve.admits_as_newest(Subject::Clock(sender), packet.stamp, now);
                self.has_begun |= is_new;
                if is_new && is_live(linked.drama()) {
                    linked.set_running(matches!(asks, Management::Start));
                }
                is_new
            }
        }
    }

    /// Tells whoever asked what some variables now are. Gives whether the story has any of them.
    fn answer(&mut self, drama: &Drama, arrival: &Arrival<'_>, request: u32, ids: &[u32]) -> bool {
        let mut data = variables::values(drama, arrival.mapping);
        data.retain(|(id, _)| ids.contains(id));
        self.sender.data(arrival.mapping, arrival.packet.from, request, &data, arrival.now);
        !data.is_empty()
    }
}

/// While an instructor is looking back, an input would erase all that had followed.
fn is_live(drama: &Drama) -> bool {
    !drama.history().is_looking_back() && !drama.has_ended()
}

/// The highest number means all, and 0 means none in particular.
fn is_for_us(mapping: &DisMapping, to: Id) -> bool {
    mapping.address.into_iter().zip(to).all(|(own, named)| [own, 0, u16::MAX].contains(&named))
}
