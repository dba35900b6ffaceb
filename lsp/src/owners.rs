//! Finding the stories that a file belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use callboard_compiler::StoryFiles;
use callboard_compiler::editor::lay_out;

use crate::documents::{Documents, FileKind};
use crate::uri::real_path;

/// The fields at the top of a file that name other parts of its story.
pub const PART_FIELDS: [&str; 2] = ["include", "world"];
/// How many folders are searched: the file's own, and those above it.
const FOLDERS: usize = 4;

/// What the top of a `.ron` file says.
#[derive(Clone, Default)]
struct Heading {
    /// It is written `Story(...)`.
    is_story: bool,
    /// It has a `format`, and is no world. Such a file is a story unless another includes it.
    may_be_story: bool,
    /// The files that it includes, and its world.
    parts: Vec<PathBuf>,
}

/// A search, which reads each file only once.
pub struct OwnerSearch<'a> {
    documents: &'a Documents,
    headings: BTreeMap<PathBuf, Heading>,
    /// For each folder that has been searched from, what may be the first file of a story, with all that story's files.
    stories_near: BTreeMap<PathBuf, Vec<(PathBuf, BTreeSet<PathBuf>)>>,
}

impl<'a> OwnerSearch<'a> {
    pub fn new(documents: &'a Documents) -> Self {
        Self { documents, headings: BTreeMap::new(), stories_near: BTreeMap::new() }
    }

    /// The first file of each story that is this file, or includes it at any depth.
    pub fn owners_of(&mut self, file: &Path) -> Vec<PathBuf> {
        let Some(folder) = file.parent() else { return Vec::new() };
        if !self.stories_near.contains_key(folder) {
            let stories = self.find_stories_near(folder);
            self.stories_near.insert(folder.to_owned(), stories);
        }
        let owners: Vec<_> = self.stories_near[folder].iter().filter(|(_, files)| files.contains(file)).collect();
        let is_included = |path: &PathBuf| owners.iter().any(|(other, files)| other != path && files.contains(path));
        let whole = owners.iter().filter(|(path, _)| self.headings[path].is_story || !is_included(path));
        whole.map(|(path, _)| path.clone()).collect()
    }

    fn find_stories_near(&mut self, folder: &Path) -> Vec<(PathBuf, BTreeSet<PathBuf>)> {
        let mut stories = Vec::new();
        for candidate in self.candidates(folder) {
            let Heading { is_story, may_be_story, .. } = self.heading(&candidate);
            if is_story || may_be_story {
                let files = self.files_of(&candidate);
                stories.push((candidate, files));
            }
        }
        stories
    }

    /// The `.ron` files in a folder and those above it, and the `story.ron` of each folder in those.
    fn candidates(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let nearby = folder.ancestors().take(FOLDERS).filter_map(|folder| self.documents.list(folder)).flatten();
        let story_in = |path: PathBuf| match FileKind::of(&path) {
            Some(FileKind::Story) => Some(path),
            _ => Some(path.join("story.ron")).filter(|story| story.is_file()),
        };
        nearby.filter_map(story_in).map(|path| real_path(&path)).collect()
    }

    fn files_of(&mut self, story: &Path) -> BTreeSet<PathBuf> {
        let (mut files, mut waiting) = (BTreeSet::new(), vec![story.to_owned()]);
        while let Some(file) = waiting.pop() {
            if files.insert(file.clone()) && FileKind::of(&file) == Some(FileKind::Story) {
                waiting.extend(self.heading(&file).parts);
            }
        }
        files
    }

    fn heading(&mut self, file: &Path) -> Heading {
        let read = || read_heading(file, self.documents).unwrap_or_default();
        self.headings.entry(file.to_owned()).or_insert_with(read).clone()
    }
}

/// The files that an `include` or a `world` may mean. It names a file or a folder, and a world may leave out `.ron`.
pub fn paths_meant_by(name: &str, folder: &Path) -> [PathBuf; 4] {
    let name = name.replace('\\', "/");
    ["", ".ron", "/story.ron", "/world.ron"].map(|end| real_path(&folder.join(format!("{name}{end}"))))
}

fn read_heading(file: &Path, documents: &Documents) -> Option<Heading> {
    let (text, folder) = (&documents.text_of(file)?, file.parent()?);
    let root = lay_out(text)?;
    let named = PART_FIELDS.into_iter().filter_map(|field| root.get(field, text)).flat_map(|it| it.listed());
    let paths = named.flat_map(|name| paths_meant_by(name.words(text), folder));
    Some(Heading {
        is_story: root.record_name(text) == "Story",
        may_be_story: root.get("format", text).is_some() && root.record_name(text) != "World",
        parts: paths.filter(|path| path.is_file() || documents.get(path).is_some()).collect(),
    })
}
