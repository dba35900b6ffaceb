//! Between the editor's `file:` addresses and paths.

use std::path::{Path, PathBuf};

use url::Url;

/// None unless it is the address of a file on this computer.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?;
    Some(real_path(&url.to_file_path().ok()?))
}

/// The path must be absolute, as every path in the server is.
pub fn uri_of(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

/// The one path for every way of naming a file, which need not have been saved yet.
pub fn real_path(path: &Path) -> PathBuf {
    let by_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_its_folder).unwrap_or_else(|| path.to_owned())
}
