//! Words that can be translated, with all that a translator should know of them.

use callboard_model::on_one_line;

use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub struct Original {
    /// Its `msgctxt`. This and its words together are what its translation is found by.
    pub id: String,
    pub words: String,
    /// The words for many, if they differ.
    pub plural: Option<String>,
    pub usage: Usage,
    pub span: Span,
    pub speaker: Option<String>,
    /// Each without its braces.
    pub placeholders: Vec<(String, Filling)>,
}

/// What some words are for, which decides how their translation is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// A phrase or a template, whose translation can agree with its placeholders.
    Sentence,
    /// Words that are shown as they are.
    Plain,
    /// An id that is shown as words.
    Label,
    Name,
    Yarn,
    /// Text that a variable can hold, or that Yarn has in quotes.
    Value,
    /// Words that can be typed, with commas between them.
    TypedWords,
    /// Ways of typing a command, with `|` between them.
    TypedPatterns,
    /// A rule of the language, with its explanation.
    Rule(&'static str),
}

/// What a placeholder is filled with.
#[derive(Clone, Debug)]
pub enum Filling {
    Name,
    Names,
    Pronoun,
    Number,
    Time,
    Words,
    /// Whatever an expression of Yarn gives.
    Value,
    /// Whatever this script gives.
    Script(String),
}

impl Original {
    /// Its line breaks and indentation are made single spaces, so that wrapping it afresh keeps its translation.
    pub fn new(id: impl Into<String>, usage: Usage, words: &str, span: Span) -> Self {
        let words = on_one_line(words);
        Self { id: id.into(), words, plural: None, usage, span, speaker: None, placeholders: Vec::new() }
    }
}
