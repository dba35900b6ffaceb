//! What a sentence needs to know of whatever it names.

/// A character, room, door or thing, as a sentence needs it.
#[derive(Clone, Copy, Debug)]
pub struct Noun<'a> {
    /// With any article.
    pub name: &'a str,
    pub pronouns: Pronouns,
    /// It takes a plural verb, as "the gates" and "you" do.
    pub is_plural: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pronouns {
    She,
    He,
    They,
    It,
    You,
}
