//! Why a command is not carried out. The narration crate puts these into words.

use callboard_model::{Bindings, EntityId, TextId, VerbId, WordId};

/// Why a command is not carried out, or not until a question is answered. Its strings are the player's own words,
/// unless a variant says otherwise. Slot 0 of a verb is whoever is to do it, and its roles follow.
#[derive(Clone, Debug)]
pub enum Refusal {
    // It is not understood.
    NothingTyped,
    /// It has more than this many characters.
    TooLong(usize),
    TooMuchForOneStep,
    TooTangled,
    NothingToRepeat,
    /// It only names something.
    NoVerb(EntityId),
    /// Only these first words made a command.
    PartlyUnderstood(String),
    NoCommand,
    /// A pronoun with nothing before it.
    DanglingPronoun(String),
    UnknownWord(String),
    /// The word is in a description, and names nothing.
    OnlyScenery(String),
    /// The verb keeps the words that follow it, and none did.
    WordsNeeded(VerbId),
    /// These three are for an act, which gives its verb and roles by id.
    NoSuchVerb(String),
    RoleNeeded(VerbId, String),
    NoSuchRole(VerbId, String),

    // It waits for an answer.
    Incomplete {
        verb: VerbId,
        slot: usize,
    },
    Ambiguous {
        noun: Option<WordId>,
        choices: Vec<EntityId>,
    },

    // What it names will not do.
    /// These words name nothing that the player knows of.
    Absent(String),
    /// The same, for a verb that has its own reply to that.
    AbsentForVerb(VerbId, String),
    /// This noun names scenery, and the verb is not `examine`.
    SceneryToLookAt(String),
    UnknownThing,
    /// Each of these two has the entity, if only one was named.
    NoSign(Option<EntityId>),
    OutOfSight(Option<EntityId>),
    /// There is no way out in this direction.
    NoExit(String),
    NothingSuits(VerbId),
    WrongKind {
        verb: VerbId,
        slot: usize,
        entity: EntityId,
    },

    // The story does not allow it.
    /// It asks for too much initiative, as the story says in these words.
    TooOpenEnded(String),
    /// One of a verb's replies, to be read with these bindings.
    Written(TextId, Bindings),
    NobodyTakesOrders,
    /// An order from a seat, to someone who has a seat of their own.
    AnotherPlayer(EntityId),
    NotYourVerb,
    NotTheirVerb,
    TheyCannotNow,
    UnderOrders,
    StoryOver,
}

/// A mistyped word, and what it was taken for.
#[derive(Clone, Debug)]
pub struct Correction {
    pub typed: String,
    pub taken: String,
}
