//! All that the compiler has to say of a story, for editors and other tools.

use std::path::PathBuf;

use callboard_compiler::{Definition, Diagnostic, Extras, Library, Source, StoryFiles, compile_with};

use crate::error::StoryError;
use crate::story::Story;

/// What came of compiling a story, whether or not it has mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// The story, or None if there are errors.
    pub story: Option<Story>,
    /// Every error and warning, in the order of the files.
    pub diagnostics: Vec<Diagnostic>,
    /// The story's own files that were read, in the order that they were first needed.
    pub files_read: Vec<PathBuf>,
    /// The paths that were looked for, and were not there or could not be read. If one appears, compile again.
    pub files_missing: Vec<PathBuf>,
    /// Every name that the files define, the standard library's included, in the order of the files.
    pub definitions: Vec<Definition>,
}

impl Compilation {
    #[doc(hidden)]
    pub fn of(files: &dyn StoryFiles, source: &Source, library: &dyn Library, language: Option<&str>) -> Self {
        let compiled = compile_with(files, source, library, Extras { language, ..Extras::default() });
        Self {
            story: compiled.story.map(Story::new),
            diagnostics: compiled.diagnostics,
            files_read: compiled.files.read,
            files_missing: compiled.files.missing,
            definitions: compiled.index.definitions(),
        }
    }

    /// The story alone.
    ///
    /// # Errors
    /// If it has mistakes.
    pub fn into_story(self) -> Result<Story, StoryError> {
        self.story.ok_or(StoryError { diagnostics: self.diagnostics })
    }
}
