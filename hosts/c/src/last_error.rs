//! Turning errors and panics into a text that each thread can ask for.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Does one call's work. If that fails or panics, this gives None and keeps the reason.
pub fn catching<T>(work: impl FnOnce() -> Result<T, String>) -> Option<T> {
    // A panic poisons the lock on the drama that it came from, so nothing half done is seen again.
    let outcome = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let why = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("Callboard has a bug: {}", why.unwrap_or("it panicked")))
    });
    // A diagnostic quotes the story, which can hold any character.
    let text = outcome.as_ref().err().and_then(|why| CString::new(why.replace('\0', "\u{fffd}")).ok());
    // A host may close a drama as its thread exits, when this storage has already gone.
    let _ = LAST_ERROR.try_with(|last| last.replace(text));
    outcome.ok()
}

pub fn text() -> *const c_char {
    let kept = LAST_ERROR.try_with(|last| last.borrow().as_deref().map(|text| text.as_ptr()));
    kept.ok().flatten().unwrap_or(c"".as_ptr())
}
