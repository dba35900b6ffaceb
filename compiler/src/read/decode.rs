//! Bytes to text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Text that could not be decoded whole.
pub struct Garbled {
    /// With replacement characters for the bad bytes.
    pub text: String,
    /// Where the first of them is.
    pub at: usize,
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and ends every line with a line feed.
pub fn decode(bytes: &[u8]) -> Result<String, Garbled> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=255, ..] => (UTF_16BE, 0),
        [1..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let (text, is_garbled) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER) {
        Some(at) if is_garbled => Err(Garbled { text, at }),
        _ => Ok(text),
    }
}
