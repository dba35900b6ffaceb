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
#[derive(Debug)]
pub struct Desk<T> {
    papers: Arc<Mutex<T>>,
    /// It has the work that is under way, and a lent thread has been asked to do it.
    is_begun: bool,
    is_lent: bool,
}

impl<T: Send + 'static> Desk<T> {
    pub fn new(papers: T) -> Self {
        Self { papers: Arc::new(Mutex::new(papers)), is_begun: false, is_lent: false }
    }

    /// Waits for any thread that is working at it.
    pub fn take_seat(&self) -> MutexGuard<'_, T> {
        lock(&self.papers)
    }

    /// Marks the work that has been put on it as begun. If there are threads, one is asked to do `all_of_it`.
    pub fn begin(&mut self, threads: Option<&Threads>, all_of_it: impl FnOnce(&mut T) + Send + 'static) {
        (self.is_begun, self.is_lent) = (true, threads.is_some());
        if let Some(threads) = threads {
            let papers = self.papers.clone();
            (threads.0.0)(Box::new(move || all_of_it(&mut lock(&papers))));
        }
    }

    /// Disowns its work, since the drama has gone to another moment.
    pub fn start_afresh(&mut self) {
        self.is_begun = false;
    }

    pub fn is_begun(&self) -> bool {
        self.is_begun
    }

    /// The papers, if the drama's own thread should get on with them. Lent work is left alone until it `is_wanted`.
    pub fn own_turn(&self, is_wanted: bool) -> Option<MutexGuard<'_, T>> {
        (is_wanted || !self.is_lent).then(|| self.take_seat())
    }
}

fn lock<T>(papers: &Mutex<T>) -> MutexGuard<'_, T> {
    papers.lock().unwrap_or_else(PoisonError::into_inner)
}
