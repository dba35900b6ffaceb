//! Asking a drama whether a condition holds, for a walkthrough's checks.

use callboard_compiler::{ConditionFile, DiskFiles, Extras, Library, Severity, Source, compile_with};
use callboard_engine::Locals;
use callboard_model::Expr;

use crate::{Drama, Story, StoryError};

/// A condition that was compiled with a story, and means something only in a drama of that [`Story`].
#[derive(Clone, Debug)]
pub struct Condition(Expr);

impl Condition {
    /// Compiles a story together with the conditions in another file. It plays as it would without them.
    ///
    /// # Errors
    /// If either has mistakes. Warnings are left out.
    pub fn compile(
        source: &Source,
        library: &dyn Library,
        conditions: &ConditionFile<'_>,
    ) -> Result<(Story, Vec<Self>), StoryError> {
        let extras = Extras { conditions: Some(conditions), ..Extras::default() };
        let mut compiled = compile_with(&DiskFiles, source, library, extras);
        compiled.diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
        let story = compiled.story.ok_or(StoryError { diagnostics: compiled.diagnostics })?;
        Ok((Story::new(story), compiled.conditions.into_iter().map(Self).collect()))
    }

    pub fn holds(&self, drama: &Drama) -> bool {
        drama.scene().holds(&self.0, &mut Locals::of(&[]))
    }
}
