//! The thread that compiles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use crate::diagnostics::Published;
use crate::documents::{Documents, FileKind};
use crate::owners::OwnerSearch;
use crate::requests::Request;
use crate::shared::{Checked, Shared, guarded};

/// Each comes with the documents as they were when it was asked for.
pub enum Job {
    /// Some text has been edited.
    Check,
    /// A file has been opened, saved, made or deleted, so a file may now belong to other stories.
    SearchAndCheck,
    /// A request that needs the stories as they now are.
    Answer(Request),
}

pub struct Checker<'a> {
    shared: &'a Shared<'a>,
    /// The stories that each open file was found to belong to.
    owners: BTreeMap<PathBuf, Vec<PathBuf>>,
    published: Published,
}

impl<'a> Checker<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        Self { shared, owners: BTreeMap::new(), published: Published::default() }
    }

    /// Works until no more jobs can come. Of the edits made during one compile, only the last is compiled.
    pub fn run(mut self, jobs: &Receiver<(Job, Documents)>) {
        while let Ok(first) = jobs.recv() {
            let mut unchecked = None;
            for (job, documents) in std::iter::once(first).chain(jobs.try_iter()) {
                if matches!(job, Job::SearchAndCheck) {
                    self.owners.clear();
                }
                if let Job::Answer(request) = job {
                    self.check(&documents);
                    request.answer(&documents, self.shared);
                    unchecked = None;
                } else {
                    unchecked = Some(documents);
                }
            }
            if let Some(documents) = unchecked {
                self.check(&documents);
            }
        }
    }

    fn check(&mut self, documents: &Documents) {
        let shared = self.shared;
        match guarded(|| Ok(Arc::new(self.compile_all(documents)))) {
            Ok(checked) => {
                // Freeing the earlier compile takes a while, so it is left until the editor has been told.
                let _earlier = shared.replace_latest(checked.clone());
                self.published.update(&checked.stories, documents, &shared.outbox);
            }
            Err(fault) => shared.outbox.log(&fault.message),
        }
    }

    fn compile_all(&mut self, documents: &Documents) -> Checked {
        let shared = self.shared;
        let is_part_of_a_story =
            |path: &&PathBuf| !shared.copies.holds(path) && FileKind::of(path).is_some_and(FileKind::can_be_included);
        let parts: Vec<_> = documents.paths().filter(is_part_of_a_story).collect();
        let mut search = OwnerSearch::new(documents);
        let mut owners = BTreeSet::new();
        for &part in &parts {
            owners.extend(self.owners.entry(part.clone()).or_insert_with(|| search.owners_of(part)).iter().cloned());
        }
        let mut stories: Vec<_> = owners.iter().map(|owner| shared.compile(owner, documents)).collect();
        // A file that no story includes is compiled by itself, as `callboard check` would.
        for part in parts {
            if stories.iter().all(|story| story.file_number(part).is_none()) {
                stories.push(shared.compile(part, documents));
            }
        }
        Checked { open_files: documents.paths().cloned().collect(), stories }
    }
}
