//! Copies on disk of the standard library and the built-in worlds, so that an editor can go to a definition there.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::uri::real_path;

/// A temporary folder, which lasts as long as the server.
pub struct BuiltInCopies {
    folder: PathBuf,
    _remover: TempDir,
}

impl BuiltInCopies {
    pub fn new() -> io::Result<Self> {
        let remover = TempDir::with_prefix("callboard-")?;
        Ok(Self { folder: real_path(remover.path()), _remover: remover })
    }

    /// Where the copy of a file such as `std:living` or `worlds/NAME.ron` goes.
    pub fn path_for(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name.replace(':', "/"));
        if path.extension().is_some() { path } else { path.with_extension("ron") }
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }
}

/// Writes a copy, unless it is there already. It is read-only, since a change to it would change no story.
pub fn write_copy(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)?;
    let mut permissions = path.metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
