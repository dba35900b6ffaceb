//! Callboard's C interface: the protocol, as strings. The doc comments here are the header's.

mod handles;
mod last_error;
mod options;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod page;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;

use std::ffi::{CStr, c_char, c_int};
use std::ptr;

/// One playthrough of a story. A handle is never used again for another, and does not point to anything.
pub struct CallboardDrama {
    _opaque: (),
}

/// Starts a drama. `options` is JSON, such as `{"story": "haunt", "seed": 3}`.
///
/// Gives a handle, or null if it fails.
///
/// # Safety
/// `options` must be null, or a string that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn callboard_open(options: *const c_char) -> *mut CallboardDrama {
    let opened = last_error::catching(|| {
        // SAFETY: the caller has promised a string or null.
        let options = unsafe { bytes(options, "options") }?;
        Ok(handles::add(options::open(options)?))
    });
    opened.map_or(ptr::null_mut(), ptr::without_provenance_mut)
}

/// Answers one JSON-RPC request or batch. A bad request gets a JSON-RPC error, and a notification an empty string.
///
/// Gives the reply, which lasts until the next call on this handle and must not be freed, or null if it fails.
///
/// # Safety
/// `request` must be null, or a string that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn callboard_ask(drama: *mut CallboardDrama, request: *const c_char) -> *const c_char {
    let reply = last_error::catching(|| {
        // SAFETY: the caller has promised a string or null. It is copied, since it may be part of the last reply.
        let request = unsafe { bytes(request, "request") }?.to_vec();
        handles::with(drama.addr(), |session| session.ask(&request))?
    });
    reply.unwrap_or(ptr::null())
}

/// Ends a drama, and frees all that it holds.
///
/// Gives 0, or -1 if the handle is null or was closed already.
#[unsafe(no_mangle)]
pub extern "C" fn callboard_close(drama: *mut CallboardDrama) -> c_int {
    last_error::catching(|| handles::remove(drama.addr())).map_or(-1, |()| 0)
}

/// Why this thread's latest call failed, or an empty string if it did not. The text lasts until the thread next opens,
/// asks or closes, and must not be freed.
#[unsafe(no_mangle)]
pub extern "C" fn callboard_last_error() -> *const c_char {
    last_error::text()
}

/// # Safety
/// `text` must be null, or a string that ends in a zero byte and outlives `'a`.
unsafe fn bytes<'a>(text: *const c_char, name: &str) -> Result<&'a [u8], String> {
    if text.is_null() {
        return Err(format!("`{name}` is null"));
    }
    // SAFETY: it is not null, so the caller has promised the rest.
    Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
}
