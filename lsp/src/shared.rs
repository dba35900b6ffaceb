//! What the server's two threads share.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use callboard_compiler::Library;
use callboard_compiler::editor::ParseCache;

use crate::copies::BuiltInCopies;
use crate::documents::Documents;
use crate::manual::Manual;
use crate::story::CompiledStory;
use crate::wire::{ErrorCode, Outbox, Refusal};

pub struct Shared<'a> {
    pub outbox: Outbox,
    pub manual: &'a Manual,
    pub library: &'a (dyn Library + Sync),
    pub copies: BuiltInCopies,
    pub parses: ParseCache,
    pub latest: Mutex<Arc<Checked>>,
}

/// The outcome of one round of compiling.
#[derive(Default)]
pub struct Checked {
    pub open_files: BTreeSet<PathBuf>,
    /// The stories that those files belong to.
    pub stories: Vec<Arc<CompiledStory>>,
}

impl Shared<'_> {
    pub fn latest(&self) -> Arc<Checked> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn replace_latest(&self, checked: Arc<Checked>) -> Arc<Checked> {
        std::mem::replace(&mut self.latest.lock().unwrap_or_else(PoisonError::into_inner), checked)
    }

    /// Compiles a story, unless nothing that it reads has changed since it was last checked.
    pub fn compile(&self, story: &Path, documents: &Documents) -> Arc<CompiledStory> {
        let earlier = self.latest().stories.iter().find(|it| it.path == story && it.is_current(documents)).cloned();
        earlier.unwrap_or_else(|| CompiledStory::new(story, documents, self.library, &self.copies, &self.parses).into())
    }
}

/// A fault in the server must cost a writer one answer, and not the rest of their session.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    let fault = |_| Err(ErrorCode::InternalError.because("Callboard has a fault: its standard error says where"));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault)
}
