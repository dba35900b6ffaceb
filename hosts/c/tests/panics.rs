//! No call can be made to panic from C, so this takes the library's parts and puts a panic between them.

#![allow(dead_code)]

#[path = "../src/handles.rs"]
mod handles;
#[path = "../src/last_error.rs"]
mod last_error;
#[path = "../src/options.rs"]
mod options;

use std::ffi::CStr;

#[test]
fn a_panic_is_an_error_and_spoils_only_its_own_drama() {
    let [spoiled, other] = [(); 2].map(|()| handles::add(options::open(br#"{"story": "arena"}"#).unwrap()));
    assert_eq!(last_error::catching(|| handles::with(spoiled, |_| panic!("out of range"))), None::<()>);
    // SAFETY: the text is never null, and lasts until this thread's next call.
    assert_eq!(unsafe { CStr::from_ptr(last_error::text()) }, c"Callboard has a bug: out of range");
    assert!(handles::with(spoiled, |_| ()).unwrap_err().contains("can only be closed"));
    assert_eq!((handles::with(other, |_| ()), handles::remove(spoiled)), (Ok(()), Ok(())));
}
