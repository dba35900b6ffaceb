//! The standard library's files.

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "std"]
struct Files;

/// `std:living` is `living.ron`, and `core.rhai` is part of every story.
pub fn read(file: &str) -> Option<Cow<'static, [u8]>> {
    Some(Files::get(file)?.data)
}

/// The parts that a story can include.
pub fn parts() -> Vec<String> {
    Files::iter().filter_map(|file| Some(file.strip_suffix(".ron")?.to_owned())).collect()
}
