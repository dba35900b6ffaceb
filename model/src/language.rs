//! What a player can ask for, and the words and trees that ask for it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    EntityId, Expr, KindId, OptionId, SceneryId, Table, TextId, TreeId, VariableId, VerbId, WordId, without_accents,
};

/// A story's verbs, and its lexicalised tree grammar.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub verbs: Table<VerbId, Verb>,
    pub words: Table<WordId, Word>,
    /// Synonyms are spellings of one word.
    pub spellings: BTreeMap<String, WordId>,
    pub trees: Table<TreeId, Tree>,
    pub scenery: Table<SceneryId, Scenery>,
    /// The words on either side of a full stop or a comma that is part of a name, as in "St. John".
    pub punctuated: BTreeSet<[WordId; 2]>,
    /// How a translation's words run together, which is undone before they are read.
    pub joining: crate::Joining,
    /// The most words that a translation has made one of, as with "nord-est".
    pub longest_compound: usize,
}

impl Language {
    /// The role of an act that names someone who is told to do it.
    pub const ADDRESSEE: &str = "addressee";
    /// The verb that is used on someone in telling them what to do.
    pub const ORDER: &str = "order";
    /// The verbs with which a player gets to something, keeps up with someone, and looks closely.
    pub const GO: &str = "go";
    pub const FOLLOW: &str = "follow";
    pub const EXAMINE: &str = "examine";
    pub const OPEN: &str = "open";
    pub const UNLOCK: &str = "unlock";
    /// The verb that describes the room.
    pub const LOOK: &str = "look";

    pub fn verb_called(&self, id: &str) -> Option<VerbId> {
        self.verbs.find(|verb| verb.id == id)
    }

    /// The word with a spelling. Accents that the story does not have are passed over.
    pub fn word_spelled(&self, spelling: &str) -> Option<WordId> {
        self.spellings.get(spelling).or_else(|| self.spellings.get(&without_accents(spelling))).copied()
    }
}

/// Part of a room, a thing or a character that can be examined, and is no entity.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub owner: EntityId,
    /// Read with `me` bound to the owner.
    pub description: TextId,
}

/// Something that a player can choose to do: an operator with words.
#[derive(Clone, Debug)]
pub struct Verb {
    pub id: String,
    /// The phrases that ask for it, the usual one first.
    pub words: Vec<String>,
    pub help: String,
    /// Who has it.
    pub by: KindId,
    /// One for each of the operator's parameters.
    pub roles: Vec<VerbRole>,
    /// What its roles may refer to.
    pub scope: VerbScope,
    /// Conditions under which it is refused, each with the reply.
    pub refusals: Vec<(Expr, TextId)>,
    /// The reply when it names nothing that is there. [`Verb::TYPED_WORDS`] stands for the name.
    pub absent: Option<String>,
    /// Settles a name that fits several entities, so that the player is not asked. The highest wins.
    pub prefer: Option<Expr>,
    /// The variable that is set to the words which were typed for the `...` of its phrase.
    pub keeps: Option<VariableId>,
    /// It has only replies, and gives way to any verb that does something with the same words.
    pub is_stock: bool,
    /// A view lists it, whenever it can be done.
    pub is_offered: bool,
    /// The fact that it brings up in talk. It is not offered before the player believes that, or it would give it away.
    pub topic: Option<crate::FactId>,
    pub operator: OptionId,
}

impl Verb {
    /// Whether it is more than effects, which are over at once.
    pub fn takes_time(&self, story: &crate::Story) -> bool {
        story.options[self.operator].instant_effects().is_none()
    }

    pub const TYPED_WORDS: &str = "{words}";

    /// Its usual phrase, as far as the first role: "wait for", of "wait for OBJECT to close". Roles that come before
    /// its first word, as they may in a translation, are left out.
    pub fn opening(&self) -> &str {
        let mut phrase = self.words[0].as_str();
        while let Some(rest) = self.roles.iter().find_map(|role| phrase.strip_prefix(&role.id.to_uppercase())) {
            phrase = rest.trim_start();
        }
        let role = phrase.find(|letter: char| letter.is_uppercase() || letter == '.').filter(|&at| at > 0);
        phrase[..role.unwrap_or(phrase.len())].trim_end()
    }
}

#[derive(Clone, Debug)]
pub struct VerbRole {
    pub id: String,
    /// What `help` calls it, in capitals.
    pub label: String,
    pub kind: KindId,
    /// It may be left as nobody.
    pub is_optional: bool,
    /// The word that brings it in, unless it follows the verb directly.
    pub preposition: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbScope {
    /// What the player sees or holds.
    Sight,
    /// Also what they have seen, and every room.
    Memory,
}

#[derive(Clone, Debug, Default)]
pub struct Word {
    pub spelling: String,
    pub duty: Duty,
    /// The trees that it anchors.
    pub trees: Vec<TreeId>,
    /// What it names, in order of entity.
    pub names: Vec<Naming>,
    /// The scenery that it names, and how well.
    pub scenery: Vec<(SceneryId, NameFit)>,
    /// In a translation, the English pronouns or directions that it stands for.
    pub stands_for: Vec<String>,
}

impl Word {
    /// The English words that the parser knows a pronoun or a direction by. There is at least one.
    pub fn meanings(&self) -> Vec<&str> {
        if self.stands_for.is_empty() {
            vec![&self.spelling]
        } else {
            self.stands_for.iter().map(String::as_str).collect()
        }
    }
}

/// What a word does between phrases, besides anchoring trees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    #[default]
    None,
    /// It is dropped before parsing, as an article is.
    Ignored,
    /// It may stand between two commands.
    Link,
    /// It always ends a command.
    Stop,
}

/// One entity that a word can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Naming {
    pub entity: EntityId,
    pub fit: NameFit,
    pub is_plural: bool,
}

/// How well a word names something, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NameFit {
    /// "Pantry", of the pantry door.
    Part,
    /// "Door", of the pantry door.
    Head,
    /// "Pantry", of the pantry.
    Whole,
}

/// An elementary tree. One with a foot is auxiliary, and joins a phrase of its own category by furcation. The rest
/// are initial, and fill sites by substitution.
#[derive(Clone, Debug)]
pub struct Tree {
    pub root: Category,
    /// From left to right. One is the anchor, and a foot is the first or the last.
    pub leaves: Vec<TreeLeaf>,
    /// The verb that it asks for. What its anchor refers to, if anything, fills the verb's first role.
    pub verb: Option<VerbId>,
    pub sense: Sense,
}

impl Tree {
    /// Every language starts with these: a noun, a noun that narrows the next, and any verb's first word.
    pub const NOUN: TreeId = TreeId::new(0);
    pub const MODIFIER: TreeId = TreeId::new(1);
    pub const VERB_WORD: TreeId = TreeId::new(2);

    /// Whether it joins the phrase that comes before it.
    pub fn follows_host(&self) -> bool {
        self.leaves.first() == Some(&TreeLeaf::Foot)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Sentence,
    NounPhrase,
    VerbWord,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeLeaf {
    /// The word that brought the tree in.
    Anchor,
    Word(WordId),
    /// Where a phrase is substituted, and what it then is to the whole.
    Site(Category, Option<Relation>),
    /// The phrase that an auxiliary tree joins.
    Foot,
    /// Any words, known or not.
    Anything,
}

/// What a noun phrase is to the phrase that it is part of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It fills the verb's role of this name.
    Role(String),
    /// It is told to carry out the command.
    Addressee,
    /// The thing meant bears it, or is named after it.
    Feature,
    /// The thing meant is in it, or nearest to it.
    Place,
    Also,
    Except,
}

/// What a tree's anchor adds to the meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Sense {
    #[default]
    Nothing,
    /// What the word names.
    Noun,
    Pronoun,
    /// The noun after it belongs to whoever the word stands for, as with "her".
    Possessive,
    Myself,
    All,
    /// The room that lies in the direction which the word spells.
    Exit,
    /// One of the choices in a question, from 0.
    Ordinal(usize),
    Again,
    Help,
    /// The command asks for more initiative than a player's character has.
    Refusal(String),
}
