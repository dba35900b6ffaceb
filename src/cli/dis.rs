//! `--dis`: joining an exercise, from `studio` or `serve`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use callboard::{Server, Story};
use callboard_dis::Link;
use clap::Args;

use crate::failure::Failure;

/// How often `serve` listens to the exercise while its host is silent.
const BEAT: Duration = Duration::from_millis(100);

#[derive(Debug, Args)]
pub struct DisArguments {
    /// Join a DIS exercise, listening at this UDP port of loopback, or at an IP address and port
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    dis: Option<SocketAddr>,
    /// Send DIS packets here, and not back to whoever is heard. It may be given more than once
    #[arg(long, value_name = "ADDRESS", value_parser = address, requires = "dis")]
    dis_to: Vec<SocketAddr>,
}

/// A port alone is on loopback. No other name is looked up.
fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text);
    let address = port.parse().map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).ok().or(text.parse().ok());
    let address = address.ok_or("give a port, such as 3000, or an IP address and a port, such as 127.0.0.1:3000")?;
    if address.ip().is_multicast() { Err("multicast is not supported") } else { Ok(address) }
}

impl DisArguments {
    /// None unless `--dis` was given.
    pub fn link(&self, story: &Story) -> Result<Option<Link>, Failure> {
        let Some(address) = self.dis else { return Ok(None) };
        if story.compiled().dis.is_none() {
            return Err(Failure::because("`--dis` needs a story with a `dis` section, to say what the packets mean"));
        }
        let is_unreachable = |to: &&SocketAddr| {
            to.port() == 0
                || to.is_ipv4() != address.is_ipv4()
                || (address.ip().is_loopback() && !to.ip().is_loopback())
        };
        if let Some(to) = self.dis_to.iter().find(is_unreachable) {
            return Err(Failure::because(format!("nothing can be sent from {address} to {to}")));
        }
        let link = Link::bind(address, self.dis_to.clone());
        link.map(Some).map_err(|error| Failure::because(format!("cannot listen for DIS at {address}: {error}")))
    }
}

pub fn announce(link: Option<&Link>) -> io::Result<()> {
    link.map_or(Ok(()), |link| writeln!(io::stderr(), "Listening for DIS at {}", link.address()?))
}

/// What answers the protocol's messages.
pub type Answerer<'a> = &'a mut dyn FnMut(&[u8]) -> Option<String>;

/// Runs a transport for a server. With a link, another thread keeps up with the exercise between the host's messages.
pub fn serve_with<T>(mut server: Server, link: Option<Link>, transport: impl FnOnce(Answerer<'_>) -> T) -> T {
    let Some(link) = link else { return transport(&mut |message| server.answer(message)) };
    let shared = Mutex::new((server, link));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    std::thread::scope(|scope| {
        // The thread ends when this is dropped.
        let (_serving, stopped) = mpsc::channel::<()>();
        scope.spawn(move || {
            while stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                let (server, link) = &mut *lock();
                link.exchange(server.drama_mut());
            }
        });
        transport(&mut |message| {
            let (server, link) = &mut *lock();
            link.exchange(server.drama_mut());
            server.answer_stepping(message, &mut |drama, time| link.step(drama, time))
        })
    })
}
