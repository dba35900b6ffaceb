//! Keeping the large parts of a save small, and limiting what they may unpack to.

use std::borrow::Cow;
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use callboard_model::Story;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Forgery, ensure};

/// A part with this many bytes of JSON is packed.
const PLAIN_LIMIT: usize = 1 << 20;

/// The most bytes that any part of a save of this story may unpack to. Without a limit, a small forgery could fill
/// the memory.
pub fn unpacked_limit(story: &Story) -> usize {
    /// For events that no step has given yet, and for a story that has since been cut down.
    const SPARE: usize = 32 << 20;
    /// The present, a forecast's and a search's.
    const STATES: usize = 3;
    // Each factor is more than the bytes that one such value takes as JSON.
    let character = 8_000 + 600 * story.frames + 200 * (story.memories + story.zones.len());
    // A table of sightings takes at most 15 bytes for each, and is a part of its own.
    let knowledge = 100 * (story.facts.len() + story.actions.len()) + 5 * story.entities.len();
    let entity = 500 + 30 * story.properties.len();
    let cast = story.characters.len().saturating_mul(character + knowledge);
    let state = cast.saturating_add(story.entities.len().saturating_mul(entity) + 1_000 * story.plot.len());
    SPARE.saturating_add(state.saturating_mul(STATES))
}

/// Bytes, deflated and in base 64.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packed(String);

impl Packed {
    pub fn of(bytes: &[u8]) -> Self {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
        let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to");
        Self(BASE64_STANDARD.encode(deflated))
    }

    pub fn unpack(&self, limit: usize) -> Result<Vec<u8>, Forgery> {
        let deflated = BASE64_STANDARD.decode(&self.0).map_err(|_| Forgery("packing"))?;
        let mut bytes = Vec::new();
        DeflateDecoder::new(&deflated[..])
            .take(limit as u64)
            .read_to_end(&mut bytes)
            .map_err(|_| Forgery("packing"))?;
        ensure(bytes.len() < limit, "size")?;
        Ok(bytes)
    }
}

/// A JSON object: as it is if it is small, and otherwise [`Packed`].
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Part(Box<RawValue>);

impl Part {
    /// A part that would unpack to more than the `limit` is left as it is, since it must still load.
    pub fn of(value: &impl Serialize, limit: usize) -> Self {
        let part = to_raw_value(value).and_then(|plain| match plain.get() {
            large if (PLAIN_LIMIT..limit).contains(&large.len()) => to_raw_value(&Packed::of(large.as_bytes())),
            _ => Ok(plain),
        });
        Self(part.expect("every map in a save has text for its keys"))
    }

    /// Format 1 never packed a part, so there this is its JSON.
    pub fn as_written(&self) -> &str {
        self.0.get()
    }

    pub fn read<T: DeserializeOwned>(&self, limit: usize) -> Result<T, Forgery> {
        let json: Cow<'_, str> = match serde_json::from_str::<Packed>(self.0.get()) {
            Ok(packed) => String::from_utf8(packed.unpack(limit)?).map_err(|_| Forgery("layout"))?.into(),
            Err(_) => self.0.get().into(),
        };
        serde_json::from_str(&json).map_err(|_| Forgery("layout"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_read_back_on_either_side_of_the_limit() {
        let limit = 2 * PLAIN_LIMIT;
        // As JSON, each is four bytes longer.
        for (length, is_packed) in [(10, false), (limit - 5, true), (limit - 4, false), (limit, false)] {
            let value = ["x".repeat(length)];
            let part = Part::of(&value, limit);
            assert_eq!(part.as_written().len() < length, is_packed, "{length}");
            assert!(part.read::<[String; 1]>(limit).unwrap() == value, "{length}");
        }
    }
}
