//! Threads that a host has lent, and the desks at which they work.
//!
//! A forecast or a search depends only on the moment that it began, and takes effect at a tick that no clock decides.
//! So a thread may do its work early, late or never: whatever is not done when it is wanted, the drama's own thread does.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Work that a drama would like done on another thread. Call it there.
pub type Job = Box<dyn FnOnce() + Send>;

/// A way to have a job done on another thread.
#[derive(Clone)]
pub struct Threads(Arc<AssertUnwindSafe<Spawn>>);

type Spawn = Box<dyn Fn(Job) + Send + Sync>;

impl Threads {
    pub fn new(spawn: impl Fn(Job) + Send + Sync + 'static) -> Self {
        Self(Arc::new(AssertUnwindSafe(Box::new(spawn))))
    }
}

impl fmt::Debug for Threads {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Threads")
    }
}

/// Unfinished work with its storage, which one thread at a time may get on with.
#[derive(Debug, Default)]
pub struct Desk<T>(Arc<Mutex<T>>);

impl<T: Send + 'static> Desk<T> {
    /// Waits for any thread that is working at it.
    pub fn take_seat(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks another thread to work at it.
    pub fn lend(&self, threads: &Threads, work: impl FnOnce(&mut T) + Send + 'static) {
        let desk = Self(self.0.clone());
        (threads.0.0)(Box::new(move || work(&mut desk.take_seat())));
    }
}
