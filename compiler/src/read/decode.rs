//! Bytes to text, however an editor saved them.

use std::borrow::Cow;

/// Text that could not be decoded whole.
pub struct Garbled {
    /// With replacement characters for the bad bytes.
    pub text: String,
    /// Where the first of them is.
    pub at: usize,
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and ends every line with a line feed.
pub fn decode(bytes: &[u8]) -> Result<String, Garbled> {
    let (text, is_garbled) = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf_8(rest),
        [0xFE, 0xFF, rest @ ..] | rest @ [0, 1..=255, ..] => utf_16(rest, u16::from_be_bytes),
        [0xFF, 0xFE, rest @ ..] | rest @ [1..=255, 0, ..] => utf_16(rest, u16::from_le_bytes),
        _ => utf_8(bytes),
    };
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    match is_garbled.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        Some(at) => Err(Garbled { text, at }),
        None => Ok(text),
    }
}

/// The text, and whether any of it had to be replaced.
fn utf_8(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    str::from_utf8(bytes).map_or_else(|_| (String::from_utf8_lossy(bytes), true), |text| (text.into(), false))
}

/// The same for UTF-16. A library of encodings would add 130 kB of other alphabets' tables to a WebAssembly download.
fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, bool) {
    const HALF_A_CHARACTER: u16 = 0xD800;
    let units: Vec<u16> = bytes.chunks(2).map(|pair| pair.try_into().map_or(HALF_A_CHARACTER, unit)).collect();
    (String::from_utf16_lossy(&units).into(), String::from_utf16(&units).is_err())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_16_that_is_cut_short_is_garbled_where_it_stops() {
        let bytes: Vec<u8> = "a\u{1f56f}".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&bytes).ok().as_deref(), Some("a\u{1f56f}"));
        for length in 3..bytes.len() {
            assert_eq!(decode(&bytes[..length]).err().map(|garbled| garbled.at), Some(1), "{length}");
        }
    }
}
