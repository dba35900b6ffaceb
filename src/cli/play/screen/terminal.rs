//! Borrowing the terminal, and giving it back however play ends.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};
use ratatui::{DefaultTerminal, Frame};

/// How long to wait for a key before looking at the signals and the clock.
const PATIENCE: Duration = Duration::from_millis(100);

pub enum Input {
    Event(Event),
    Nothing,
    /// A signal has asked the program to end, or the terminal has gone.
    Stop,
}

/// The terminal in raw mode, on its alternate screen. Dropping this undoes both, and so does a panic.
pub struct Borrowed {
    /// Its own `drop` prints an error, and so panics, if the terminal has hung up.
    terminal: ManuallyDrop<DefaultTerminal>,
    events: Receiver<Event>,
    is_signalled: Arc<AtomicBool>,
}

impl Borrowed {
    pub fn take() -> io::Result<Self> {
        let is_signalled = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_signalled))?;
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
        }
        let terminal = ManuallyDrop::new(ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?);
        // A read from a terminal that has hung up may never return, so it has a thread of its own.
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(Self { terminal, events, is_signalled })
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.terminal.draw(draw).map(drop)
    }

    pub fn next(&self) -> Input {
        match self.events.recv_timeout(PATIENCE) {
            _ if self.is_signalled.load(Ordering::Relaxed) => Input::Stop,
            Ok(event) => Input::Event(event),
            // A hang-up sends no signal while the shell outlives it.
            Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => Input::Nothing,
            Err(_) => Input::Stop,
        }
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        // These fail only when there is no terminal left to give back.
        let _ = (self.terminal.show_cursor(), ratatui::try_restore());
    }
}
