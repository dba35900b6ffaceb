//! The lines of standard input.

use std::io::{self, BufRead, Read};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::arguments::Setup;
use crate::signals;

/// How long to wait for a line before looking for a signal.
const PATIENCE: Duration = Duration::from_millis(100);

pub type Lines = Box<dyn Iterator<Item = io::Result<Vec<u8>>>>;

/// Each line, cut off one byte past `limit`. Under `--record` a signal ends them, and not the program, so that the
/// recording is kept.
pub fn lines(limit: usize, setup: &Setup) -> io::Result<Lines> {
    let lines = std::iter::from_fn(move || read_line(&mut io::stdin().lock(), limit).transpose());
    Ok(if setup.record.is_some() { until_signalled(lines)? } else { Box::new(lines) })
}

/// A signal does not interrupt a read, so the reading has a thread of its own.
fn until_signalled(mut lines: impl Iterator<Item = io::Result<Vec<u8>>> + Send + 'static) -> io::Result<Lines> {
    let (stop, (sender, receiver)) = (signals::catch()?, mpsc::sync_channel(0));
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
    Ok(Box::new(std::iter::from_fn(move || {
        while !stop.load(Ordering::Relaxed) {
            match receiver.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    })))
}

fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > limit {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}
