//! Noticing that one of a story's files has been saved.
//!
//! A story with mistakes has no list of files, and must be watched all the same. So the files are found by name: the
//! story's own, and each that a watched file names in quotes, as includes, worlds, meshes and tilesets all are.
//! They are polled, which works on every file system and however an editor saves.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The kinds of file that can name others.
const NAMERS: [&str; 7] = ["ron", "tmx", "tmj", "tsx", "tsj", "tx", "json"];
/// The compiler reads no file that is larger, in bytes.
const SIZE_LIMIT: u64 = 16 << 20;
const FILE_LIMIT: usize = 2_000;

/// When a file or folder was last written, and its size. None if it is missing.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug)]
pub struct Watcher {
    story: PathBuf,
    /// The files, as they were when the story was last compiled.
    files: BTreeMap<PathBuf, Stamp>,
    /// The files and their folders, as they were at the last look. A folder changes when a world's file appears.
    seen: BTreeMap<PathBuf, Stamp>,
    is_stirring: bool,
}

impl Watcher {
    /// Watches a story's file, or the story in a folder.
    pub fn new(story: &Path) -> Self {
        let files = survey(story);
        Self { story: story.to_owned(), seen: with_folders(&files), files, is_stirring: false }
    }

    /// Whether a file has changed, and has since been left alone for one look, so that it is not read half written.
    pub fn has_changed(&mut self) -> bool {
        let mut has_stirred = false;
        for (path, seen) in &mut self.seen {
            let now = stamp(path);
            has_stirred |= std::mem::replace(seen, now) != now;
        }
        if !std::mem::replace(&mut self.is_stirring, has_stirred) || has_stirred {
            return false;
        }
        let before = std::mem::replace(self, Self::new(&self.story));
        self.files != before.files
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

fn with_folders(files: &BTreeMap<PathBuf, Stamp>) -> BTreeMap<PathBuf, Stamp> {
    let folders = files.keys().filter_map(|file| file.parent()).map(|folder| (folder.to_owned(), stamp(folder)));
    folders.chain(files.clone()).collect()
}

fn survey(story: &Path) -> BTreeMap<PathBuf, Stamp> {
    let (mut files, mut unread) = (BTreeMap::new(), vec![main_file(story).unwrap_or_else(|| story.to_owned())]);
    while let Some(file) = unread.pop().filter(|_| files.len() < FILE_LIMIT) {
        let identity = file.canonicalize().unwrap_or_else(|_| file.clone());
        if files.insert(identity, stamp(&file)).is_none() {
            unread.extend(named_in(&file));
        }
    }
    files
}

/// The file that a name stands for, as the compiler takes it.
fn main_file(name: &Path) -> Option<PathBuf> {
    let mut with_extension = name.as_os_str().to_owned();
    with_extension.push(".ron");
    [name.to_owned(), name.join("story.ron"), name.join("world.ron"), with_extension.into()]
        .into_iter()
        .find(|path| path.is_file())
}

fn named_in(file: &Path) -> Vec<PathBuf> {
    let can_name = NAMERS.iter().any(|kind| file.extension().is_none_or(|own| own.eq_ignore_ascii_case(kind)));
    let is_readable = can_name && file.is_file() && stamp(file).is_some_and(|(_, size)| size <= SIZE_LIMIT);
    let bytes = is_readable.then(|| fs::read(file).ok()).flatten().unwrap_or_default();
    // Without its zero bytes, UTF-16 reads well enough to find a file's name in.
    let text = String::from_utf8_lossy(&bytes).replace('\0', "");
    let names: BTreeSet<_> =
        text.split('"').filter(|piece| (1..256).contains(&piece.len()) && !piece.contains('\n')).collect();
    let paths = names.into_iter().filter_map(|name| Some(file.parent()?.join(name.replace('\\', "/"))));
    paths.filter_map(|path| main_file(&path).or_else(|| could_appear(&path).then_some(path))).collect()
}

/// Whether something that is missing has the look of a file's name.
fn could_appear(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    (2..=4).contains(&extension.len()) && extension.bytes().all(|letter| letter.is_ascii_alphabetic())
}
