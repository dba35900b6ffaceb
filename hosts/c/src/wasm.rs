//! What JavaScript needs besides the C interface, since it has no way of its own to put a string in our memory.

use std::cell::RefCell;

thread_local! {
    static ARGUMENT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives room for a string of so many bytes, with its closing zero in place. The room lasts until this is next called.
#[unsafe(no_mangle)]
pub extern "C" fn callboard_argument(length: usize) -> *mut u8 {
    ARGUMENT.with_borrow_mut(|argument| {
        *argument = vec![0; length + 1];
        argument.as_mut_ptr()
    })
}
