//! Noticing that one of a story's files has been saved.
//!
//! The compiler says which files it read and which it looked for in vain, even for a story with mistakes. Those are
//! polled, which works on every file system and however an editor saves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use callboard_runtime::files_used;

/// When a file was last written, and its size. None if it is missing.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug)]
pub struct Watcher {
    story: PathBuf,
    language: Option<String>,
    /// The files, as they were at the last look.
    seen: BTreeMap<PathBuf, Stamp>,
    /// A file changed at the last look, and may be only half written.
    is_being_written: bool,
}

impl Watcher {
    /// Watches a story's file, or the story in a folder, and any translation of it.
    pub fn new(story: &Path, language: Option<&str>) -> Self {
        let language = language.map(String::from);
        let mut watcher = Self { story: story.to_owned(), language, seen: BTreeMap::new(), is_being_written: false };
        watcher.list_files();
        watcher
    }

    /// Whether a file has changed, and has since been left alone for one look, so that it is not read half written.
    pub fn has_changed(&mut self) -> bool {
        let was_being_written = std::mem::take(&mut self.is_being_written);
        for (path, seen) in &mut self.seen {
            let now = stamp(path);
            self.is_being_written |= std::mem::replace(seen, now) != now;
        }
        let has_settled = was_being_written && !self.is_being_written;
        if has_settled {
            self.list_files();
        }
        has_settled
    }

    /// A file that was already watched keeps its stamp, so that a save made while the list is drawn up is not missed.
    fn list_files(&mut self) {
        let used = files_used(&self.story, self.language.as_deref());
        let stamped = |path: PathBuf| {
            let stamp = self.seen.get(&path).copied().unwrap_or_else(|| stamp(&path));
            (path, stamp)
        };
        self.seen = used.read.into_iter().chain(used.missing).map(stamped).collect();
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Whether writing a file is noticed within two looks.
    fn notices(watcher: &mut Watcher, path: PathBuf, text: &str) -> bool {
        fs::write(path, text).unwrap();
        watcher.has_changed() || watcher.has_changed()
    }

    #[test]
    fn only_the_files_that_the_compiler_wants_are_watched_even_when_it_fails() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join(name);
        let story = r#"Story(format: 1, title: "notes.ron", include: "c\u{61}st.ron", world: "yard")"#;
        fs::write(file("story.ron"), story).unwrap();
        let watcher = &mut Watcher::new(folder.path(), Some("fr"));
        assert!(notices(watcher, file("fr.po"), "#"), "a translation is watched too");
        assert!(!notices(watcher, file("notes.ron"), "()"), "a title is not a file's name");
        assert!(notices(watcher, file("yard.ron"), "World("), "a missing world appears");
        assert!(notices(watcher, file("yard.ron"), "World(plan: \".\")"), "a broken file is mended");
        assert!(notices(watcher, file("cast.ron"), r#"(include: "more")"#));
        assert!(notices(watcher, file("more"), "()"), "a new include is followed");
        assert!(notices(watcher, file("cast.ron"), "()"));
        assert!(!notices(watcher, file("more"), "( )"), "an include that is dropped is let go");
    }
}
