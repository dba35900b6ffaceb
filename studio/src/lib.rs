//! Callboard's studio: a web page, and the server behind it. This crate is internal: use `callboard studio`.
//!
//! One thread owns the drama and does one job at a time (`session`). Another serves the page and its sockets (`web`),
//! and hands jobs over (`desk`). Nothing is queued for a tab: each asks for a frame when it is ready for one.
//! Each tab has a seat, which decides what it may see and do (`seats`).

mod clock;
mod command_box;
mod desk;
mod dis;
mod frame;
mod input_lines;
mod log;
mod methods;
mod seats;
mod session;
mod station;
mod tick;
mod timeline;
mod walks;
mod watcher;
mod web;

use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use callboard_dis::Link;
use callboard_runtime::{Drama, Story, StoryError};

use seats::register::Register;
pub use seats::register::SeatLink;
use session::Session;
use web::Sites;
pub use web::{Origin, ProtocolSocket};

/// What the studio needs of the command that runs it.
pub trait Production {
    /// The story's file or folder, unless it is built in.
    fn path(&self) -> Option<&Path>;

    /// The tag or the path of its translation, if it is played in one.
    fn language(&self) -> Option<&str>;

    /// Compiles the story as it is now.
    ///
    /// # Errors
    /// If it has mistakes.
    fn compile(&self) -> Result<Story, StoryError>;

    /// The same drama, being recorded if a recording was asked for.
    ///
    /// # Errors
    /// Why the recording cannot be written.
    fn record(&self, drama: Drama) -> Result<Drama, String>;
}

/// Who can reach a studio.
#[derive(Debug)]
pub struct Access {
    /// 0 asks for any that is free.
    pub port: u16,
    /// An address to listen on in place of loopback. Everyone then needs a token, the instructor too.
    pub classroom: Option<IpAddr>,
    /// Another site, whose pages may connect as screens.
    pub screens_from: Option<Origin>,
}

/// A studio that has its port.
#[derive(Debug)]
pub struct Studio {
    listener: TcpListener,
    sites: Sites,
    register: Register,
}

impl Studio {
    /// # Errors
    /// If the address or the port cannot be had.
    pub fn bind(Access { port, classroom, screens_from }: Access) -> io::Result<Self> {
        let address = classroom.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let listener = TcpListener::bind((address, port))?;
        let register = Register::new(listener.local_addr()?, classroom.is_some());
        Ok(Self { listener, sites: Sites { address, allowed: screens_from }, register })
    }

    /// Where a browser finds the instructor's page.
    ///
    /// # Errors
    /// If the system has no random numbers for a token.
    pub fn address(&self) -> io::Result<String> {
        self.register.instructors_link().map_err(|error| io::Error::other(error.to_string()))
    }

    /// The links that the instructor can hand out.
    ///
    /// # Errors
    /// As for [`address`](Self::address).
    pub fn seats(&self, story: &Story) -> io::Result<Vec<SeatLink>> {
        self.register.links(story).map_err(|error| io::Error::other(error.to_string()))
    }

    /// Serves a drama, paused at its start, until `stop` is set. A `link` joins it to an exercise.
    ///
    /// # Errors
    /// If the server cannot start.
    pub fn run(
        self,
        drama: Drama,
        link: Option<Link>,
        production: &dyn Production,
        stop: &AtomicBool,
    ) -> io::Result<()> {
        let mut session = Session::new(drama, production, stop);
        session.link = link;
        let (desk, tray) = desk::open();
        let serve = move || web::serve(self.listener, desk, self.sites, self.register);
        let web = std::thread::Builder::new().name("web".into()).spawn(serve)?;
        tray.work(&mut session);
        web.join().map_err(|_| io::Error::other("the web server has failed"))?
    }
}
