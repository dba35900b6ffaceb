//! What can fill a phrase's placeholders, and the macro that declares the phrases.

use super::Noun;
use crate::Seconds;

/// The sorts of placeholder. Each has a type of the same name, below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A character, room, door or thing, which has pronouns too.
    Name,
    /// Any number of those, listed with "and".
    Names,
    /// The same, listed with "or".
    Choices,
    /// Text that is shown as it is.
    Words,
    Count,
    Time,
}

impl Sort {
    /// Whether it can choose between a phrase's forms for one and for many.
    pub fn is_counted(self) -> bool {
        matches!(self, Self::Name | Self::Names | Self::Choices | Self::Count)
    }
}

// All take a lifetime, so that the macro can write them alike.
pub type Name<'a> = Noun<'a>;
pub type Names<'a> = &'a [Noun<'a>];
pub type Choices<'a> = &'a [Noun<'a>];
pub type Words<'a> = &'a str;
pub type Count<'a> = usize;
pub type Time<'a> = Seconds;

/// What fills one placeholder.
#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    Name(Name<'a>),
    Names(Names<'a>),
    Choices(Choices<'a>),
    Words(Words<'a>),
    Count(Count<'a>),
    Time(Time<'a>),
}

impl Argument<'_> {
    /// How many it is, if it is a list or a count.
    pub fn count(&self) -> Option<usize> {
        match *self {
            Self::Names(&[only]) | Self::Choices(&[only]) => Self::Name(only).count_of_name(),
            Self::Names(nouns) | Self::Choices(nouns) => Some(nouns.len()),
            Self::Count(count) => Some(count),
            Self::Name(_) | Self::Words(_) | Self::Time(_) => None,
        }
    }

    /// The same if it is a name. A plural name counts as two.
    pub fn count_of_name(&self) -> Option<usize> {
        if let Self::Name(noun) = self { Some(1 + usize::from(noun.is_plural)) } else { None }
    }
}

/// What the compiler needs to know of a phrase.
#[derive(Clone, Copy, Debug)]
pub struct PhraseSpec {
    pub id: &'static str,
    pub placeholders: &'static [(&'static str, Sort)],
}

impl PhraseSpec {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|spec| spec.id == id)
    }
}

macro_rules! phrases {
    ($($name:ident = $id:literal $({ $($placeholder:ident: $sort:ident),* })?,)*) => {
        /// Something to tell a player, with all that is needed to word it.
        #[derive(Clone, Copy, Debug)]
        pub enum Phrase<'a> {
            $($name $({ $($placeholder: $sort<'a>),* })?,)*
        }

        /// Numbers the phrases.
        enum PhraseNumber {
            $($name,)*
        }

        impl PhraseSpec {
            pub const ALL: &[Self] = &[
                $(Self { id: $id, placeholders: &[$($((stringify!($placeholder), Sort::$sort)),*)?] },)*
            ];
        }

        impl<'a> Phrase<'a> {
            /// Its place in [`PhraseSpec::ALL`], and what fills each of its placeholders.
            pub(super) fn taken_apart(self) -> (usize, Vec<Argument<'a>>) {
                match self {
                    $(Self::$name $({ $($placeholder),* })? => {
                        (PhraseNumber::$name as usize, vec![$($(Argument::$sort($placeholder)),*)?])
                    })*
                }
            }
        }
    };
}

pub(super) use phrases;
