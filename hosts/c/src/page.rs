//! The web player's one way in. Each instance of the WebAssembly holds one page's play.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use callboard_play::Page;
use callboard_protocol::envelope::{self, Fault};
use serde_json::Value;

use crate::options;

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static REPLY: RefCell<CString> = RefCell::default();
}

/// Answers a JSON-RPC request. The reply lasts until the next call.
///
/// # Safety
/// `request` must be null, or a string that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn callboard_page(request: *const c_char) -> *const c_char {
    // SAFETY: the caller has promised a string or null.
    let request = unsafe { crate::bytes(request, "request") }.unwrap_or_default();
    let reply = envelope::answer(request, call).unwrap_or_default();
    // JSON writes a zero byte as an escape, so this does not fail.
    REPLY.set(CString::new(reply).unwrap_or_default());
    REPLY.with_borrow(|reply| reply.as_ptr())
}

/// `options` are those of `callboard_open`, as text. `load` opens the page, and has that name because it may hold a save.
fn call(method: &str, params: Value) -> Result<Value, Fault> {
    let text = |name: &str| params[name].as_str().unwrap_or_default();
    let options = || options::read(text("options").as_bytes());
    match method {
        "files_wanted" => Ok(options().and_then(options::files_wanted).map_err(Fault::invalid)?.into()),
        "load" => {
            let drama = options().and_then(options::drama).map_err(Fault::invalid)?;
            let kept: Option<Value> = serde_json::from_str(text("save")).ok();
            PAGE.set(Some(Page::open(drama, text("name"), kept.as_ref())?));
            Ok(Value::Null)
        }
        _ => PAGE.with_borrow_mut(|page| {
            page.as_mut().ok_or_else(|| Fault::invalid("no story is open"))?.call(method, params)
        }),
    }
}
