//! Saves and saved games that have been edited, and given the right checksum.

#![no_main]

#[path = "../../../tests/suite/saves/forged_play.rs"]
mod forged_play;
#[path = "../../../tests/suite/saves/forger.rs"]
mod forger;

use forged_play::Depth;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // With more edits than these, one of them is nearly always refused.
    let input = &input[..input.len().min(2 + 6 * forger::EDIT)];
    // Playing on costs far more than loading. Going by a hash keeps the fuzzer from breeding only the dear inputs.
    let is_thorough = callboard_model::stream_key(&format!("{input:?}")) % 97 == 0;
    forged_play::load_and_play_on(input, if is_thorough { Depth::Thorough } else { Depth::Glance });
});
