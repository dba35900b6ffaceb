//! Callboard's studio: a web page on loopback, and the server behind it. This crate is internal: use `callboard studio`.
//!
//! One thread owns the drama and does one job at a time (`session`). Another serves the page and its sockets (`web`),
//! and hands jobs over (`desk`). Nothing is queued for a tab: each asks for a frame when it is ready for one.

mod clock;
mod command_box;
mod desk;
mod frame;
mod log;
mod methods;
mod session;
mod tick;
mod timeline;
mod walks;
mod watcher;
mod web;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use callboard_runtime::{Drama, Story, StoryError};

use session::Session;
pub use web::{Origin, ProtocolSocket};

/// What the studio needs of the command that runs it.
pub trait Production {
    /// The story's file or folder, unless it is built in.
    fn path(&self) -> Option<&Path>;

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

/// A studio that has its port.
#[derive(Debug)]
pub struct Studio {
    listener: TcpListener,
    port: u16,
}

impl Studio {
    /// Listens on loopback. Port 0 asks for any that is free.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// Where a browser finds the page.
    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves a drama, paused at its start, until `stop` is set.
    ///
    /// # Errors
    /// If the server cannot start.
    pub fn run(self, drama: Drama, production: &dyn Production, stop: &AtomicBool) -> io::Result<()> {
        let mut session = Session::new(drama, production, stop);
        let (desk, tray) = desk::open();
        let web = std::thread::Builder::new().name("web".into()).spawn(move || web::serve(self.listener, desk))?;
        tray.work(&mut session);
        web.join().map_err(|_| io::Error::other("the web server has failed"))?
    }
}
