//! The words that a translation shows in place of a story's own.
//!
//! A translated story keeps its original texts, which its scripts compare and its lines are timed by. So it plays the
//! same in every language.

use std::collections::BTreeMap;

use crate::{Id, Story, Template, TextId, spaced};

/// It is empty in a story that is not translated.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    /// The language's tag, such as `fr`.
    pub tag: Option<String>,
    /// The tag or the path that finds it again, from any folder.
    pub source: Option<String>,
    /// The text that is shown for each original.
    pub texts: BTreeMap<TextId, TextId>,
    /// Its own texts, which are numbered from [`Self::FIRST_TEXT`]. Random draws can depend on a text's id, so these must
    /// not shift the ids of the story's.
    pub templates: Vec<Template>,
    /// The words for ids that a player is shown.
    pub labels: BTreeMap<(Labelled, String), String>,
}

/// What a player is shown the id of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Labelled {
    Point,
    Role,
    Performance,
}

impl Story {
    /// A text of the story's, or of its translation's.
    pub fn template(&self, text: TextId) -> Option<&Template> {
        let translated = || self.translation.templates.get(text.index().checked_sub(Translation::FIRST_TEXT)?);
        self.texts.get(text.index()).or_else(translated)
    }
}

impl Translation {
    /// Beyond the texts of any story, and those that its variables keep.
    pub const FIRST_TEXT: usize = 1 << 30;

    pub fn shown(&self, text: TextId) -> TextId {
        self.texts.get(&text).copied().unwrap_or(text)
    }

    /// An id, as words.
    pub fn label(&self, sort: Labelled, id: &str) -> String {
        self.labels.get(&(sort, id.to_owned())).cloned().unwrap_or_else(|| spaced(id))
    }
}
