//! Handing jobs from the web server's tasks to the thread that owns the session.

use tokio::sync::{mpsc, oneshot, watch};

use crate::session::Session;

type Job = Box<dyn FnOnce(&mut Session<'_>) + Send>;

/// The web server's end. Each task waits for its job before it gives another, so the tray stays short.
#[derive(Clone)]
pub struct Desk {
    jobs: mpsc::UnboundedSender<Job>,
    changes: watch::Receiver<()>,
}

/// The session's end.
pub struct Tray {
    jobs: mpsc::UnboundedReceiver<Job>,
    changes: watch::Sender<()>,
}

pub fn open() -> (Desk, Tray) {
    let (give, take) = mpsc::unbounded_channel();
    let (announce, hear) = watch::channel(());
    (Desk { jobs: give, changes: hear }, Tray { jobs: take, changes: announce })
}

impl Desk {
    /// Has the session do a job. None once the studio is closing.
    pub async fn ask<T: Send + 'static>(&self, job: impl FnOnce(&mut Session<'_>) -> T + Send + 'static) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        // A tab that has closed in the meantime needs no answer.
        self.jobs.send(Box::new(move |session| drop(reply.send(job(session))))).ok()?;
        answer.await.ok()
    }

    /// Waits until the session has changed since this last returned. Any number of changes count as one.
    pub async fn changed(&mut self) -> Option<()> {
        self.changes.changed().await.ok()
    }
}

impl Tray {
    /// Does each job in turn, until the session is told to stop or every desk has gone.
    pub fn work(mut self, session: &mut Session<'_>) {
        while let Some(job) = self.jobs.blocking_recv().filter(|_| !session.is_stopping()) {
            job(session);
            if session.take_changed() {
                self.changes.send_replace(());
            }
        }
    }
}
