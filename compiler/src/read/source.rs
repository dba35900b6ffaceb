//! Where a story's files are: on disk, or built in.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

/// Files that are built into a program, under `stories/` and `worlds/`.
pub trait Library {
    /// The file at a path such as `worlds/NAME.ron`, if there is one.
    fn read(&self, path: &str) -> Option<Cow<'static, [u8]>>;
}

/// A library with nothing in it.
pub struct NoLibrary;

impl Library for NoLibrary {
    fn read(&self, _path: &str) -> Option<Cow<'static, [u8]>> {
        None
    }
}

/// Where a file is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// A file, or a folder with a `story.ron` or `world.ron`.
    Disk(PathBuf),
    /// A path in the [`Library`].
    BuiltIn(String),
    /// A file of the standard library.
    Standard(String),
    /// The story itself. It can include only the standard library and built-in worlds.
    Text(String),
}

impl Source {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Disk(path) => path.display().to_string(),
            Self::BuiltIn(path) => path.clone(),
            Self::Standard(file) => format!("std:{}", file.trim_end_matches(".ron")),
            Self::Text(_) => "story".to_owned(),
        }
    }

    /// The file that this one means by a path.
    pub(super) fn neighbour(&self, path: &str) -> Option<Self> {
        let path = path.replace('\\', "/");
        match self {
            Self::Disk(file) => Some(Self::Disk(file.parent()?.join(path)).resolved()),
            Self::BuiltIn(file) => {
                let mut parts = Vec::new();
                let joined = Path::new(file).parent()?.join(path);
                for part in joined.components() {
                    match part {
                        Component::Normal(name) => parts.push(name.to_str()?),
                        Component::ParentDir => {
                            parts.pop();
                        }
                        _ => {}
                    }
                }
                Some(Self::BuiltIn(parts.join("/")))
            }
            Self::Standard(_) | Self::Text(_) => None,
        }
    }

    /// A folder stands for the story or world in it.
    pub(super) fn resolved(self) -> Self {
        match self {
            Self::Disk(folder) if folder.is_dir() => {
                let (story, world) = (folder.join("story.ron"), folder.join("world.ron"));
                Self::Disk(if world.is_file() && !story.is_file() { world } else { story })
            }
            other => other,
        }
    }

    /// The same for every way of writing one file's path.
    pub(super) fn identity(&self) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(path.canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }
}
