//! Borrowing the terminal, and giving it back however play ends.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};
use ratatui::{DefaultTerminal, Frame};

use crate::signals;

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
        let is_signalled = signals::catch()?;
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
        let _ = self.terminal.show_cursor();
        // A panic has left the alternate screen already. Leaving it twice would put the cursor back above the message.
        if !std::thread::panicking() {
            let _ = ratatui::try_restore();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::File;
    use std::io::{BufRead, BufReader, Write};
    use std::process::Command;

    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{self, LocalModes};

    use super::*;

    const LEAVE_SCREEN: &str = "\u{1b}[?1049l";
    const SHOW_CURSOR: &str = "\u{1b}[?25h";
    const END_MARK: u8 = 0x07;
    /// Set in the process that is to panic.
    const IS_CHILD: &str = "CALLBOARD_TEST_PANICS";

    /// Runs itself again, on a terminal of its own.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if std::env::var_os(IS_CHILD).is_some() {
            let _borrowed = Borrowed::take().unwrap();
            assert!(!echoes(&io::stdin()));
            panic!("on purpose");
        }
        let (screen, terminal) = open_terminal();
        let copy = || terminal.try_clone().unwrap();
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_gives_the_terminal_back", "--nocapture"])
            .envs([(IS_CHILD, "1"), ("RUST_BACKTRACE", "0")])
            .stdin(copy())
            .stdout(copy())
            .stderr(copy())
            .spawn();
        // To close the terminal could lose what is still on its way to the screen, so a mark is sent after that instead.
        let reader = std::thread::spawn(move || {
            let mut shown = Vec::new();
            BufReader::new(screen).read_until(END_MARK, &mut shown).unwrap();
            String::from_utf8_lossy(&shown).into_owned()
        });
        assert!(!child.unwrap().wait().unwrap().success() && echoes(&terminal));
        (&terminal).write_all(&[END_MARK]).unwrap();

        let shown = reader.join().unwrap();
        let (before, after) = shown.split_once("on purpose").expect(&shown);
        assert!(
            before.contains(LEAVE_SCREEN) && !after.contains(LEAVE_SCREEN) && after.contains(SHOW_CURSOR),
            "{shown:?}"
        );
    }

    /// The side that shows a terminal, and the side that a program is given.
    fn open_terminal() -> (File, File) {
        let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
        let name = pty::ptsname(&screen, Vec::new()).unwrap();
        let terminal = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
        (screen.into(), terminal.into())
    }

    fn echoes(terminal: &impl std::os::fd::AsFd) -> bool {
        termios::tcgetattr(terminal).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }
}
