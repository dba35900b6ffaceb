//! Between the editor's `file:` addresses and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b':');

/// None unless it is the address of a file on this computer.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let escaped = uri.strip_prefix("file:")?;
    let escaped = escaped.strip_prefix("//localhost").or(escaped.strip_prefix("//")).unwrap_or(escaped);
    let path = percent_decode_str(escaped).decode_utf8().ok()?;
    let path = Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path });
    path.is_absolute().then(|| real_path(path))
}

pub fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path =
        if cfg!(windows) { format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/")).into() } else { path };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

/// The one path for every way of naming a file, which need not have been saved yet.
pub fn real_path(path: &Path) -> PathBuf {
    let by_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_its_folder).unwrap_or_else(|| path.to_owned())
}
