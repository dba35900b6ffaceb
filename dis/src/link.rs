//! The socket, and the wall clock.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::time::Instant;

use callboard_model::Ticks;
use callboard_runtime::{Drama, Error, Event, Seconds};

use crate::gateway::Gateway;
use crate::linked_drama::LinkedDrama;

/// The most datagrams that are read in one exchange, so that a flood cannot hold the drama up.
const READ_LIMIT: usize = 2_000;
/// The most senders that are answered. The one that has been silent longest makes way for a new one.
const PEER_LIMIT: usize = 16;

/// A drama's end of an exercise.
#[derive(Debug)]
pub struct Link {
    socket: UdpSocket,
    /// Where our packets go. If there is nowhere, they go to the `peers`.
    destinations: Vec<SocketAddr>,
    /// Whoever has sent something that the story took, the latest last.
    peers: Vec<SocketAddr>,
    gateway: Gateway,
    began: Instant,
}

impl Link {
    /// Listens at an address. It sends only to the `destinations` or, if there are none, back to whoever it hears.
    ///
    /// # Errors
    /// If the address cannot be had.
    #[expect(clippy::disallowed_methods, reason = "heartbeats and timeouts follow the wall clock")]
    pub fn bind(address: SocketAddr, destinations: Vec<SocketAddr>) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        socket.set_broadcast(destinations.iter().any(|to| !to.ip().is_loopback()))?;
        Ok(Self { socket, destinations, peers: Vec::new(), gateway: Gateway::default(), began: Instant::now() })
    }

    /// # Errors
    /// If the system cannot say.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Acts on whatever has arrived, and sends whatever is due. Call it about ten times a second, even while paused.
    pub fn exchange(&mut self, linked: &mut impl LinkedDrama) {
        let mut datagram = [0; 1 << 16];
        for _ in 0..READ_LIMIT {
            match self.socket.recv_from(&mut datagram) {
                Ok((length, from)) => {
                    if self.gateway.receive(linked, &datagram[..length], self.began.elapsed()) {
                        self.meet(from);
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier packet found nobody listening.
                Err(error) => tracing::debug!("DIS: {error}"),
            }
        }
        self.gateway.place_people(linked, self.began.elapsed());
        for datagram in self.gateway.outgoing(linked.drama(), self.began.elapsed()) {
            for to in if self.destinations.is_empty() { &self.peers } else { &self.destinations } {
                if let Err(error) = self.socket.send_to(&datagram, to) {
                    tracing::debug!("DIS: cannot send to {to}: {error}");
                }
            }
        }
    }

    /// Lets time pass as [`Drama::step`] does, with an exchange before and after each tick.
    ///
    /// # Errors
    /// If the time is negative, or more than a day.
    pub fn step(&mut self, drama: &mut Drama, time: Seconds) -> Result<Vec<Event>, Error> {
        let tick = Ticks(1).seconds().0;
        if !(0.0..=Drama::STEP_LIMIT.0).contains(&time.0) {
            return drama.step(time);
        }
        let ticks = (time.0 / tick).floor();
        let mut events = Vec::new();
        self.exchange(drama);
        for part in std::iter::repeat_n(tick, ticks as usize).chain([(time.0 - ticks * tick).max(0.0)]) {
            events.extend(drama.step(Seconds(part))?);
            self.exchange(drama);
        }
        Ok(events)
    }

    fn meet(&mut self, peer: SocketAddr) {
        if !self.peers.contains(&peer) && self.destinations.is_empty() {
            self.gateway.introduce();
        }
        self.peers.retain(|&other| other != peer);
        self.peers.push(peer);
        self.peers.drain(..self.peers.len().saturating_sub(PEER_LIMIT));
    }
}
