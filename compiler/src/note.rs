//! What the compiler can tell an editor about a place, besides its mistakes and the name that it uses.

use crate::span::Span;

#[derive(Clone, Debug)]
pub enum Note {
    /// The record here can have these fields.
    Fields(Vec<&'static str>),
    /// The text here must be one of these words.
    Choices(Vec<String>),
    /// The text here is a script.
    Script,
    /// The text here is a name that no file defines. Its sort is as an error would say it, such as "kind".
    BuiltIn { sort: &'static str, name: String },
    /// The text here refers to a definition, but not simply by writing its name.
    Mentions { defined: Span, how: Mention },
}

impl Note {
    pub fn choices<'w>(words: impl Iterator<Item = &'w str>) -> Self {
        Self::Choices(words.map(String::from).collect())
    }
}

/// How a place refers to a definition. All but the first are Yarn's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    /// It has the definition's name, letter for letter.
    Name,
    /// A line's speaker is the id of a character or a role, in any capitals.
    Speaker,
    /// A line's speaker is what the character is called in the story.
    SpeakerByName,
    /// A node's title is the id of a character, which makes the node theirs.
    Title,
    /// An `ask` or `tell` header has a fact, whose name is then also what a player types.
    Topic,
}
