//! What a player has said before, as far as it bears on what they say next.

use callboard_model::{EntityId, Language, NameFit, Naming, Story, is_a_count};
use serde::{Deserialize, Serialize};

use crate::meaning::{Clause, Mention, Picking, object_pronoun, outright};
use crate::tokens::Token;
use crate::{Intent, Steps};

/// How many entities are kept in mind for pronouns.
const RECALL: usize = 16;

/// One player's pronouns, last command and unanswered question.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Discourse {
    /// The latest first, each with the command that named it, counted from the start.
    named: Vec<(EntityId, usize)>,
    /// What was last named in the plural.
    group: Vec<EntityId>,
    commands: usize,
    pub(crate) last: Option<Clause>,
    #[serde(default)]
    was_last_of_scenery: bool,
    pub(crate) question: Option<Question>,
}

/// A command that waits for one of its roles.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Question {
    pub clause: Clause,
    pub gap: Gap,
    /// The steps that were to follow it.
    pub rest: Steps,
}

/// What a question asks the player for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Gap {
    /// Nothing was said for this slot.
    Missing(usize),
    /// This one of the clause's mentions could be any of these.
    Choice(usize, Vec<EntityId>),
}

impl Discourse {
    /// Whether the player has been asked something, and has yet to answer.
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    #[must_use]
    pub fn without_question(&self) -> Self {
        Self { question: None, ..self.clone() }
    }

    /// The scenery that the last command examined, if "it" or "them" stands for that.
    pub(crate) fn scenery_for(&self, pronoun: &str) -> Option<&Mention> {
        let last = self.last.as_ref().filter(|_| self.was_last_of_scenery && ["it", "them"].contains(&pronoun))?;
        last.mentions.last().map(|(_, mention)| mention)
    }

    /// Takes note of a command that examined only scenery.
    pub(crate) fn note_scenery(&mut self, clause: Clause) {
        (self.last, self.was_last_of_scenery) = (Some(clause), true);
    }

    /// Takes note of a command that was understood, whether or not it could be done.
    pub(crate) fn note(&mut self, story: &Story, clause: Clause, intents: &[Intent]) {
        self.commands += 1;
        self.was_last_of_scenery = false;
        let is_by_compass = clause.mentions.iter().any(|(_, mention)| mention.picking == Picking::Exit);
        for intent in intents.iter().rev().filter(|_| !is_by_compass) {
            let addressee = clause.fills(0).then(|| intent.performer());
            let entities: Vec<_> = intent.roles(story).map(|(_, entity)| entity).chain(addressee).collect();
            self.named.retain(|(entity, _)| !entities.contains(entity));
            self.named.splice(..0, entities.into_iter().map(|entity| (entity, self.commands)));
        }
        self.named.truncate(RECALL);
        if intents.len() > 1 {
            self.group = intents.iter().filter_map(|intent| Some(intent.roles(story).next()?.1)).collect();
            self.group.dedup();
        } else if self.named.first().is_some_and(|&(entity, _)| object_pronoun(story, entity) == "them") {
            self.group.clear();
        }
        self.last = Some(clause);
    }

    /// What any of some object pronouns could mean, the likeliest first: the entities of the last command that had any.
    pub(crate) fn antecedents(&self, story: &Story, pronouns: &[&str]) -> Vec<Naming> {
        if pronouns.contains(&"them") && !self.group.is_empty() {
            return self.group.iter().map(|&entity| Naming { is_plural: true, ..outright(entity) }).collect();
        }
        let agreeing = self.named.iter().filter(|&&(entity, _)| pronouns.contains(&object_pronoun(story, entity)));
        let latest = agreeing.clone().next().map(|&(_, command)| command);
        agreeing.filter(|&&(_, command)| Some(command) == latest).map(|&(entity, _)| outright(entity)).collect()
    }

    /// What pronouns can mean, the latest first, each with the number of the command that named it.
    pub fn recalled(&self) -> impl Iterator<Item = (EntityId, u32)> {
        self.named.iter().map(|&(entity, command)| (entity, command as u32))
    }

    /// A discourse that holds only what another [`recalled`](Self::recalled).
    pub fn recalling(recalled: impl Iterator<Item = (EntityId, u32)>) -> Self {
        let possible = recalled.map(|(entity, command)| (entity, command as usize)).filter(|it| is_a_count(it.1));
        let named: Vec<_> = possible.take(RECALL).collect();
        Self { commands: named.iter().map(|&(_, command)| command).max().unwrap_or(0), named, ..Self::default() }
    }

    /// Whether each slot and mention that it refers to exists, which in a forged save it need not.
    pub fn is_sound(&self, story: &Story) -> bool {
        let Self { named: _, group: _, commands, last, was_last_of_scenery: _, question } = self;
        let has_slot = |clause: &Clause, slot: usize| slot <= story.language.verbs[clause.verb].roles.len();
        let is_sound = |clause: &Clause| {
            let is_sound = |(slot, mention): &(usize, Mention)| {
                has_slot(clause, *slot) && is_a_count(mention.words.start) && is_a_count(mention.words.end)
            };
            clause.mentions.iter().all(is_sound)
        };
        let has_its_gap = |Question { clause, gap, rest: _ }: &Question| match *gap {
            Gap::Missing(slot) => has_slot(clause, slot),
            Gap::Choice(mention, _) => mention < clause.mentions.len(),
        };
        is_a_count(*commands)
            && last.iter().all(is_sound)
            && question.iter().all(|question| is_sound(&question.clause) && has_its_gap(question))
    }
}

impl Question {
    /// Whether a word comes just before the missing role, in any of the verb's phrases.
    pub fn is_introduced_by(&self, language: &Language, token: &Token) -> bool {
        let verb = &language.verbs[self.clause.verb];
        let Gap::Missing(slot @ 1..) = self.gap else { return false };
        let (role, site) = (&verb.roles[slot - 1], verb.roles[slot - 1].id.to_uppercase());
        let in_phrases = verb.words.iter().filter_map(|phrase| {
            // A phrase's first word is the verb itself, which begins a new command.
            let words = || phrase.split(' ').skip(1);
            words().zip(words().skip(1)).find_map(|(word, next)| (next == site).then_some(word))
        });
        let mut prepositions = in_phrases.chain(role.preposition.as_deref());
        token.word.is_some() && prepositions.any(|word| language.word_spelled(word) == token.word)
    }

    /// The waiting command with an answer in its gap, if this is an answer to it.
    pub fn answered(&self, answer: &[Mention]) -> Option<Clause> {
        let mut clause = self.clause.clone();
        match (&self.gap, answer) {
            (Gap::Missing(slot), _) => clause.fill(*slot, answer),
            (Gap::Choice(index, choices), [answer]) => {
                let is_chosen = |&(place, choice): &(usize, &EntityId)| match answer.picking {
                    Picking::All if answer.words.len() == 1 => true,
                    Picking::Ordinal(ordinal) => place == ordinal,
                    _ => answer.candidates.iter().any(|naming| naming.entity == *choice),
                };
                let chosen = choices.iter().enumerate().filter(is_chosen).map(|(_, &entity)| {
                    let named = answer.candidates.iter().find(|naming| naming.entity == entity);
                    let fit = named.map_or(NameFit::Whole, |naming| naming.fit);
                    Naming { entity, fit, is_plural: answer.picking == Picking::All }
                });
                let mention = &mut clause.mentions[*index].1;
                (mention.candidates, mention.picking) = (chosen.collect(), Picking::Named);
                mention.candidates.first()?;
            }
            _ => return None,
        }
        Some(clause)
    }
}
