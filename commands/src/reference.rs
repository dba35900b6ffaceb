//! From what a clause says to the entities that it means.

use std::ops::Range;

use callboard_model::{EntityId, Kind, Language, NameFit, Naming, SceneryId, Verb, VerbId, VerbScope, WordId};

use crate::discourse::Gap;
use crate::meaning::{Clause, Mention, Picking, outright};
use crate::{Awareness, Intent, Refusal, Situation};

/// The most intents that one command's plurals may come to, and the most that are tried.
const INTENT_LIMIT: usize = 64;
const TRIAL_LIMIT: usize = 1_000;

/// What keeps a clause from being carried out.
#[derive(Debug)]
pub enum Unresolved {
    /// These words name nothing that the player knows of.
    Absent(Range<usize>),
    /// This noun names scenery, which is no entity.
    Scenery(String),
    /// A pronoun with nothing before it.
    PronounWithoutAntecedent(String),
    /// It names something that the verb cannot be used on.
    Misfit(Refusal),
    Unanswered(Gap),
    /// It means this, and the story refuses it.
    Refused(Refusal, Option<Box<Intent>>),
}

pub struct Resolver<'a> {
    pub situation: &'a dyn Situation,
    /// Where the player will be.
    pub room: Option<EntityId>,
    /// Other steps come first, so what is in sight and what is allowed cannot be judged yet.
    pub is_later: bool,
}

impl Resolver<'_> {
    /// One intent, or one for each thing that a plural names.
    pub fn resolve(&self, clause: &Clause) -> Result<Vec<Intent>, Unresolved> {
        let verb = self.verb(clause.verb);
        if let Some((_, mention)) = clause.mentions.iter().find(|(_, it)| self.scenery_meant(it, clause.verb).is_some())
        {
            return Err(Unresolved::Scenery(self.spelling(mention.head).to_owned()));
        }
        clause.mentions.iter().try_for_each(|(_, mention)| self.check_named(mention))?;
        let mut intents = vec![Intent::new(clause.verb, self.situation.player())];
        for slot in 0..=verb.roles.len() {
            let mut entities = Vec::new();
            for (index, (_, mention)) in clause.mentions.iter().enumerate().filter(|(_, (filled, _))| *filled == slot) {
                entities.extend(self.referents(mention, index, &intents, slot)?);
            }
            if !entities.is_empty() {
                let filled = intents.iter().flat_map(|intent| entities.iter().map(|&entity| intent.with(slot, entity)));
                intents = filled.take(TRIAL_LIMIT).collect();
            } else if slot > 0 && !verb.roles[slot - 1].is_optional {
                return Err(Unresolved::Unanswered(Gap::Missing(slot)));
            }
        }
        self.allowed(intents, clause)
    }

    /// The scenery that a clause examines, and the clause without it.
    pub fn examined_scenery(&self, clause: &Clause) -> Option<(Vec<SceneryId>, Clause)> {
        let meant = |(_, mention): &(usize, Mention)| self.scenery_meant(mention, clause.verb);
        let scenery: Vec<_> = clause.mentions.iter().filter_map(meant).collect();
        (self.verb(clause.verb).id == Language::EXAMINE && !scenery.is_empty() && !clause.fills(0)).then(|| {
            let mut rest = clause.clone();
            rest.mentions.retain(|mention| meant(mention).is_none());
            (scenery, rest)
        })
    }

    /// Scenery gives way to an entity that the words fit as well, if the verb can reach it. For `examine`, that entity has
    /// to be at hand.
    fn scenery_meant(&self, mention: &Mention, verb: VerbId) -> Option<SceneryId> {
        // A command that is given again may have been read somewhere else.
        let there = mention.scenery.iter().filter(|&&(scenery, _)| self.situation.has_scenery(scenery));
        // The player's own scenery is everywhere, so it gives way to what belongs to this place.
        let is_local = |it: SceneryId| self.situation.story().language.scenery[it].owner != self.situation.player();
        let &(scenery, fit) = there.rev().max_by_key(|&&(scenery, fit)| (fit, is_local(scenery)))?;
        let verb = self.verb(verb);
        let is_rival = |naming: &Naming| match self.situation.awareness(naming.entity) {
            _ if naming.fit < fit => false,
            awareness if verb.id == Language::EXAMINE && fit > NameFit::Part => awareness == Awareness::AtHand,
            awareness => self.is_later || awareness.is_within(verb.scope),
        };
        (!mention.candidates.iter().any(is_rival)).then_some(scenery)
    }

    fn verb(&self, verb: VerbId) -> &Verb {
        &self.situation.story().language.verbs[verb]
    }

    fn spelling(&self, word: Option<WordId>) -> &str {
        word.map_or("", |word| &self.situation.story().language.words[word].spelling)
    }

    fn check_named(&self, mention: &Mention) -> Result<(), Unresolved> {
        match mention.picking {
            _ if !mention.candidates.is_empty() => Ok(()),
            Picking::Exit => Ok(()),
            Picking::All if mention.words.len() == 1 => Ok(()),
            Picking::Pronoun => Err(Unresolved::PronounWithoutAntecedent(self.spelling(mention.head).to_owned())),
            _ => Err(Unresolved::Absent(mention.words.clone())),
        }
    }

    /// What a mention means in one slot of some intents, which differ only in their earlier slots.
    fn referents(
        &self,
        mention: &Mention,
        index: usize,
        intents: &[Intent],
        slot: usize,
    ) -> Result<Vec<EntityId>, Unresolved> {
        let (situation, intent) = (self.situation, intents[0]);
        let mut candidates = self.candidates(mention)?;
        self.keep_fitting(&mut candidates, mention, intent.verb, slot)?;
        keep_best(&mut candidates, |naming| naming.fit);
        self.keep_in_scope(&mut candidates, intent.verb, slot)?;
        let is_plural = mention.picking == Picking::All || candidates.iter().all(|naming| naming.is_plural);
        let mut entities: Vec<_> = candidates.iter().map(|naming| naming.entity).collect();
        if entities.len() == 1 || (mention.picking == Picking::Pronoun && !is_plural) {
            entities.truncate(1);
            return Ok(entities);
        }
        // "The imps" takes in those who can be seen through a door, but "the doors" are only this room's.
        let are_people = entities.iter().all(|&entity| situation.story().as_character(entity).is_some());
        let enough = if is_plural && are_people { Awareness::Glimpsed } else { Awareness::AtHand };
        keep_best(&mut entities, |&entity| situation.awareness(entity).min(enough));
        let distance = |entity: EntityId| situation.distance(situation.player(), entity);
        entities.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        if !is_plural {
            self.keep_likeliest(&mut entities, intents, slot);
        }
        if is_plural || entities.len() == 1 {
            Ok(entities)
        } else {
            Err(Unresolved::Unanswered(Gap::Choice(index, entities)))
        }
    }

    fn candidates(&self, mention: &Mention) -> Result<Vec<Naming>, Unresolved> {
        if mention.picking == Picking::All && (mention.words.len() == 1 || mention.has_exception) {
            // "All" sends nobody into the next room for a thing.
            let is_here = |naming: &&Naming| {
                self.situation.story().as_character(naming.entity).is_some()
                    || self.situation.awareness(naming.entity) == Awareness::AtHand
            };
            return Ok(mention.candidates.iter().filter(is_here).copied().collect());
        }
        if mention.picking != Picking::Exit {
            return Ok(mention.candidates.clone());
        }
        let words = &self.situation.story().language.words;
        let direction = mention.head.map_or("", |word| words[word].meanings()[0]);
        let rooms = self.room.map(|room| self.situation.exits(room, direction)).unwrap_or_default();
        if rooms.is_empty() {
            return Err(Unresolved::Refused(Refusal::NoExit(direction.to_owned()), None));
        }
        Ok(rooms.into_iter().map(outright).collect())
    }

    /// Keeps those of the role's kind.
    fn keep_fitting(
        &self,
        candidates: &mut Vec<Naming>,
        mention: &Mention,
        verb: VerbId,
        slot: usize,
    ) -> Result<(), Unresolved> {
        let story = self.situation.story();
        let kind = slot.checked_sub(1).map_or(Kind::CHARACTER, |index| self.verb(verb).roles[index].kind);
        let likeliest = mention.best_named().next().or(candidates.first().map(|naming| naming.entity));
        candidates.retain(|naming| story.is_a(naming.entity, kind));
        match likeliest.filter(|_| mention.picking != Picking::All) {
            _ if !candidates.is_empty() => Ok(()),
            None => Err(nothing_to(verb)),
            Some(entity) => Err(Unresolved::Misfit(Refusal::WrongKind { verb, slot, entity })),
        }
    }

    fn keep_in_scope(&self, candidates: &mut Vec<Naming>, verb: VerbId, slot: usize) -> Result<(), Unresolved> {
        // Whether an addressee can hear is judged with the order as a whole.
        let scope = if self.is_later || slot == 0 { VerbScope::Memory } else { self.verb(verb).scope };
        let (first, count) = (candidates[0].entity, candidates.len());
        candidates.retain(|naming| self.situation.awareness(naming.entity).is_within(scope));
        let only = (count == 1).then_some(first);
        match self.situation.awareness(first) {
            _ if !candidates.is_empty() => Ok(()),
            Awareness::Unknown => Err(Unresolved::Misfit(Refusal::NoSign(only))),
            _ => Err(Unresolved::Misfit(Refusal::OutOfSight(only))),
        }
    }

    /// Narrows entities, which are in order of distance, to those worth asking between.
    fn keep_likeliest(&self, entities: &mut Vec<EntityId>, intents: &[Intent], slot: usize) {
        let (situation, story, intent) = (self.situation, self.situation.story(), intents[0]);
        let verb = self.verb(intent.verb);
        if !self.is_later && verb.roles[slot..].iter().all(|role| role.is_optional) {
            let nearest = entities[0];
            entities.retain(|&entity| intents.iter().any(|it| situation.objection(&it.with(slot, entity)).is_none()));
            // There is no use in asking, if every answer would be refused.
            if entities.is_empty() {
                entities.push(nearest);
            }
        }
        if verb.prefer.is_some() {
            keep_best(entities, |&entity| situation.preference(&intent.with(slot, entity)));
        }
        // No answer could tell apart two that have one name, so the nearer stands for both.
        let mut names = Vec::new();
        entities.retain(|&entity| {
            let name = &story.entities[entity].name;
            let is_new = !names.contains(&name);
            names.push(name);
            is_new
        });
    }

    /// The intents that the story allows. A plural passes over the rest.
    fn allowed(&self, mut intents: Vec<Intent>, clause: &Clause) -> Result<Vec<Intent>, Unresolved> {
        let mut refusal = None;
        intents.retain(|intent| {
            let objection = if self.is_later { None } else { self.situation.objection(intent) };
            let Some(why) = objection else { return true };
            refusal.get_or_insert(Unresolved::Refused(why, Some(Box::new(*intent))));
            false
        });
        intents.truncate(INTENT_LIMIT);
        let is_all = clause.mentions.iter().any(|(_, mention)| mention.picking == Picking::All);
        let verb = self.verb(clause.verb);
        match refusal {
            Some(_) if intents.is_empty() && is_all && !verb.is_stock => Err(nothing_to(clause.verb)),
            Some(refusal) if intents.is_empty() => Err(refusal),
            _ => Ok(intents),
        }
    }
}

fn nothing_to(verb: VerbId) -> Unresolved {
    Unresolved::Refused(Refusal::NothingSuits(verb), None)
}

/// Keeps the items whose merit is the highest.
fn keep_best<T, Merit: PartialOrd + Copy>(items: &mut Vec<T>, merit: impl Fn(&T) -> Merit) {
    if items.len() > 1 {
        let merits: Vec<_> = items.iter().map(merit).collect();
        let best = merits.iter().copied().reduce(|best, merit| if merit > best { merit } else { best });
        let mut merits = merits.into_iter();
        items.retain(|_| merits.next() == best);
    }
}
