//! The open dramas. A handle is a number that is looked up here, so a stale one is an error and not a crash.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use callboard::Server;

pub struct Session {
    server: Server,
    /// The latest reply, which the host may still be reading.
    reply: CString,
}

struct Sessions {
    /// Each has a lock of its own, so that dramas on different threads do not wait for one another.
    open: BTreeMap<usize, Arc<Mutex<Session>>>,
    last_handle: usize,
}

static SESSIONS: Mutex<Sessions> = Mutex::new(Sessions { open: BTreeMap::new(), last_handle: 0 });

fn sessions() -> MutexGuard<'static, Sessions> {
    SESSIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives its handle, which is never 0.
pub fn add(server: Server) -> usize {
    let mut sessions = sessions();
    sessions.last_handle += 1;
    let handle = sessions.last_handle;
    sessions.open.insert(handle, Arc::new(Mutex::new(Session { server, reply: CString::default() })));
    handle
}

pub fn with<T>(handle: usize, work: impl FnOnce(&mut Session) -> T) -> Result<T, String> {
    let session = sessions().open.get(&handle).cloned().ok_or_else(|| not_open(handle))?;
    let mut session = session.lock().map_err(|_| "this drama met a bug in Callboard, and can only be closed")?;
    Ok(work(&mut session))
}

pub fn remove(handle: usize) -> Result<(), String> {
    // It is dropped once the lock on the others has been let go.
    let session = sessions().open.remove(&handle);
    session.map(drop).ok_or_else(|| not_open(handle))
}

fn not_open(handle: usize) -> String {
    if handle == 0 { "the handle is null" } else { "this drama has been closed" }.to_owned()
}

impl Session {
    pub fn ask(&mut self, request: &[u8]) -> Result<*const c_char, String> {
        // JSON writes a zero byte as an escape, so this does not fail.
        self.reply =
            CString::new(self.server.answer(request).unwrap_or_default()).map_err(|error| error.to_string())?;
        Ok(self.reply.as_ptr())
    }
}
