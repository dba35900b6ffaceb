//! What a run of words can mean: a command, or the things that it mentions.

use std::ops::Range;

use callboard_model::{EntityId, NameFit, Naming, Pronouns, SceneryId, Story, VerbId, WordId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Nothing,
    /// One mention for each item of a list.
    Things(Vec<Mention>),
    Clause(Clause),
    Again,
    Help,
    Refusal(String),
}

/// One command: its verb, and what was said for each of the verb's roles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clause {
    pub verb: VerbId,
    /// Each with the slot that it fills in an intent's bindings, in order of slot. Slot 0 is the addressee.
    pub mentions: Vec<(usize, Mention)>,
    /// What was typed for the `...` of a verb that keeps it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_words: Option<String>,
}

impl Clause {
    pub fn fills(&self, slot: usize) -> bool {
        self.mentions.iter().any(|&(filled, _)| filled == slot)
    }

    pub fn fill(&mut self, slot: usize, mentions: &[Mention]) {
        self.mentions.extend(mentions.iter().map(|mention| (slot, mention.clone())));
        self.mentions.sort_by_key(|&(slot, _)| slot);
    }
}

/// One description, and everything known to the player that it could be of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub candidates: Vec<Naming>,
    /// The scenery at hand that it could be of instead, and how well its noun fits each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenery: Vec<(SceneryId, NameFit)>,
    pub picking: Picking,
    /// It ends in "except", which takes the whole of any list that follows.
    pub has_exception: bool,
    /// Its last noun.
    pub head: Option<WordId>,
    /// Its places in the sentence.
    pub words: Range<usize>,
}

/// Names an entity that was picked out without a noun, as by "it" or "all", so that it counts as a perfect fit.
pub fn outright(entity: EntityId) -> Naming {
    Naming { entity, fit: NameFit::Whole, is_plural: false }
}

/// The word that a player types for an entity as the object of a verb: "her", "it".
pub fn object_pronoun(story: &Story, entity: EntityId) -> &'static str {
    match story.noun(entity).agreeing_pronouns() {
        Pronouns::She => "her",
        Pronouns::He => "him",
        Pronouns::They => "them",
        Pronouns::It => "it",
        Pronouns::You => "you",
    }
}

/// The object pronoun that goes with a possessive one. None if the owner is the player.
pub fn owner_pronoun(possessive: &str) -> Option<&'static str> {
    match possessive {
        "her" => Some("her"),
        "his" => Some("him"),
        "their" => Some("them"),
        "its" => Some("it"),
        _ => None,
    }
}

/// How a mention picks among its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Picking {
    /// The best, or all of them if the noun is plural.
    Named,
    /// The first that fits, or all of them if they were named together.
    Pronoun,
    /// Every one that the verb can be used on.
    All,
    /// It has no candidates until the player's room is known.
    Exit,
    /// It has none but a question's choices.
    Ordinal(usize),
}

impl Mention {
    /// One that no words of the step stand for.
    pub fn of(entity: EntityId) -> Self {
        let (candidates, picking) = (vec![outright(entity)], Picking::Named);
        Self { candidates, scenery: Vec::new(), picking, has_exception: false, head: None, words: 0..0 }
    }

    /// The candidates that its words name best.
    pub fn best_named(&self) -> impl Iterator<Item = EntityId> {
        let best = self.candidates.iter().map(|naming| naming.fit).max();
        self.candidates.iter().filter(move |naming| Some(naming.fit) == best).map(|naming| naming.entity)
    }
}
