//! The story reader: RON, scripts and templates.

#![no_main]

use callboard_fuzz::Files;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = Files::split("story.ron", input);
    if files.check().world.is_some() {
        files.play();
    }
});
