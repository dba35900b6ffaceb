//! The tile numbers of a layer or a chunk, in each of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::element::Element;
use crate::diagnostic::{Report, Span};
use crate::read::Text;

/// Exactly `count` numbers, from `holder`: either `data` itself or one of its chunks.
pub fn tiles(data: &Element, holder: &Element, count: usize, report: &Report) -> Option<Vec<u32>> {
    let tiles = match data.get("encoding") {
        None => holder.all("tile").map(|tile| gid(tile, report)).collect(),
        Some(encoding) if encoding.value == "csv" => csv(&holder.text, report),
        Some(encoding) if encoding.value == "base64" => binary(holder, data.get("compression"), count, report),
        Some(other) => {
            report.error(other.span, "expected the encoding `csv` or `base64`");
            None
        }
    }?;
    if tiles.len() != count {
        let found = if tiles.len() > count { "more".to_owned() } else { tiles.len().to_string() };
        report.error(holder.span, format!("this layer's size calls for {count} tiles, but it has {found}"));
        return None;
    }
    Some(tiles)
}

/// The number of the tile that an element shows, or 0.
pub fn gid(element: &Element, report: &Report) -> Option<u32> {
    if element.get("gid").is_none() {
        return Some(0);
    }
    element.whole("gid", 0..=u32::MAX.into(), report).map(|gid| gid as u32)
}

fn csv(text: &Text, report: &Report) -> Option<Vec<u32>> {
    let read = |item: &str| {
        let start = text.span.start + (item.as_ptr() as usize - text.value.as_ptr() as usize);
        let span = Span { start, end: start + item.len(), ..text.span };
        item.parse().map_err(|_| report.error(span, "expected the number of a tile")).ok()
    };
    text.value.trim_end().split_terminator(',').map(str::trim).map(read).collect()
}

/// Unpacks at most one tile more than `count`, however much the data would grow to.
fn binary(holder: &Element, compression: Option<&Text>, count: usize, report: &Report) -> Option<Vec<u32>> {
    let letters: Vec<_> = holder.text.value.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed =
        STANDARD.decode(letters).map_err(|_| report.error(holder.span, "this layer's base64 is damaged")).ok()?;
    let mut bytes = Vec::new();
    let mut unpack = |reader: &mut dyn Read| reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes);
    let unpacked = match compression.map(|name| (name.value.as_str(), name.span)) {
        None => unpack(&mut packed.as_slice()),
        Some(("zlib", _)) => unpack(&mut flate2::bufread::ZlibDecoder::new(packed.as_slice())),
        Some(("gzip", _)) => unpack(&mut flate2::bufread::GzDecoder::new(packed.as_slice())),
        Some(("zstd", _)) => ruzstd::decoding::StreamingDecoder::new(packed.as_slice())
            .map_err(io::Error::other)
            .and_then(|mut decoder| unpack(&mut decoder)),
        Some((_, span)) => {
            report.error(span, "expected the compression `zlib`, `gzip` or `zstd`");
            return None;
        }
    };
    let (tiles, rest) = bytes.as_chunks();
    if unpacked.is_err() || !rest.is_empty() {
        report.error(holder.span, "this layer's tiles are damaged, and cannot be unpacked");
        return None;
    }
    Some(tiles.iter().copied().map(u32::from_le_bytes).collect())
}
