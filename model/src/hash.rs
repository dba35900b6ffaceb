//! The hashes that are the same in every version and on every platform.

/// The key of a name's random streams (FNV-1a).
pub fn stream_key(name: &str) -> u64 {
    stream_key_of_parts([name])
}

/// The key of the name that some parts would make if they were joined.
pub fn stream_key_of_parts<'a>(parts: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = parts.into_iter().flat_map(str::bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Folds one more word into a hash, for telling quickly whether something has changed.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let mixed = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}
