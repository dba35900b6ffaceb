//! Building a meaning a little further at each join of two trees.

use std::ops::Range;

use callboard_model::{EntityId, NameFit, Naming, Relation, Sense, Tree, is_apostrophe};

use crate::discourse::Discourse;
use crate::meaning::{Clause, Meaning, Mention, Picking, object_pronoun, outright, owner_pronoun};
use crate::situation::{Awareness, Situation};
use crate::tokens::{self, Token};

/// Builds meanings from one sentence's words.
#[derive(Clone, Copy)]
pub struct Composer<'a> {
    pub situation: &'a dyn Situation,
    pub discourse: &'a Discourse,
    pub tokens: &'a [Token],
}

impl Composer<'_> {
    /// What a tree means before its sites are filled. None if it cannot join its host.
    pub fn anchor(self, tree: &Tree, at: usize, host: Option<&Meaning>) -> Option<Meaning> {
        match (&tree.sense, host) {
            (Sense::Refusal(_), Some(Meaning::Clause(clause))) if self.is_bare(clause) => None,
            (Sense::Refusal(why), _) => Some(Meaning::Refusal(why.clone())),
            (Sense::Again, _) => Some(Meaning::Again),
            (Sense::Help, _) => Some(Meaning::Help),
            (Sense::Noun | Sense::All, Some(Meaning::Things(mentions))) => self.modify(tree, at, mentions),
            (Sense::Possessive, Some(Meaning::Things(mentions))) => Some(self.possessed(at, mentions)),
            (_, Some(host)) => Some(host.clone()),
            (sense, None) => match (tree.verb, self.mention(sense, at)) {
                (Some(verb), mention) => {
                    let story = self.situation.story();
                    let mentions = mention.into_iter().map(|mention| (1, mention)).collect();
                    let is_theirs = story.is_a(self.situation.player(), story.language.verbs[verb].by);
                    is_theirs.then_some(Meaning::Clause(Clause { verb, mentions, own_words: None }))
                }
                (None, Some(mention)) => Some(Meaning::Things(vec![mention])),
                (None, None) => Some(Meaning::Nothing),
            },
        }
    }

    /// A meaning with the words that its tree passed over, if its verb keeps them.
    pub fn with_own_words(self, mut meaning: Meaning, words: Range<usize>) -> Meaning {
        if let Meaning::Clause(clause) = &mut meaning
            && self.situation.story().language.verbs[clause.verb].keeps.is_some()
        {
            clause.own_words.get_or_insert_with(|| tokens::verbatim(&self.tokens[words]));
        }
        meaning
    }

    /// Whether a clause has a role to fill, and has filled none.
    fn is_bare(self, clause: &Clause) -> bool {
        clause.mentions.is_empty() && !self.situation.story().language.verbs[clause.verb].roles.is_empty()
    }

    fn mention(self, sense: &Sense, at: usize) -> Option<Mention> {
        let (situation, token) = (self.situation, &self.tokens[at]);
        let story = situation.story();
        let (picking, candidates) = match *sense {
            Sense::Noun => {
                let is_known = |naming: &Naming| situation.awareness(naming.entity) > Awareness::Unknown;
                (Picking::Named, token.names(&story.language).iter().copied().filter(is_known).collect())
            }
            Sense::Myself => (Picking::Named, vec![outright(situation.player())]),
            Sense::All => (Picking::All, self.in_sight().map(outright).collect()),
            Sense::Pronoun => {
                let pronouns = &story.language.words[token.word?].meanings();
                if let Some(scenery) = pronouns.iter().find_map(|pronoun| self.discourse.scenery_for(pronoun)) {
                    return Some(Mention { words: at..at + 1, ..scenery.clone() });
                }
                self.stood_for(pronouns)
            }
            Sense::Exit => (Picking::Exit, Vec::new()),
            Sense::Ordinal(index) => (Picking::Ordinal(index), Vec::new()),
            _ => return None,
        };
        let named = if *sense == Sense::Noun { token.scenery(&story.language) } else { &[] };
        let scenery = named.iter().copied().filter(|&(scenery, _)| situation.has_scenery(scenery)).collect();
        Some(Mention { candidates, scenery, picking, has_exception: false, head: token.word, words: at..at + 1 })
    }

    /// What a word could stand for, if it means any of these object pronouns.
    fn stood_for(self, pronouns: &[&str]) -> (Picking, Vec<Naming>) {
        let story = self.situation.story();
        let mut recalled = self.discourse.antecedents(story, pronouns);
        // "Her" needs no introduction when someone is plainly there, but "it" could be anything.
        let is_meant = |&other: &EntityId| {
            let pronoun = object_pronoun(story, other);
            pronoun != "it" && story.as_character(other).is_some() && pronouns.contains(&pronoun)
        };
        let mut people = self.in_sight().filter(is_meant).peekable();
        if recalled.is_empty() && people.peek().is_some() {
            return (Picking::Named, people.map(outright).collect());
        }
        // Where things share their pronouns with people, a role that no thing can fill is for the person last spoken of.
        if !recalled.is_empty() && recalled.iter().all(|it| !it.is_plural && story.as_character(it.entity).is_none()) {
            let spoken_of = self.discourse.recalled().map(|(entity, _)| entity).find(is_meant);
            let person = spoken_of.or_else(|| people.next().filter(|_| people.next().is_none()));
            recalled.extend(person.map(|entity| Naming { fit: NameFit::Part, ..outright(entity) }));
        }
        (Picking::Pronoun, recalled)
    }

    /// Narrows nouns by "my" or "her". If that owner has no such thing, it may be any that nobody else is holding.
    fn possessed(self, at: usize, host: &[Mention]) -> Meaning {
        let (situation, story) = (self.situation, self.situation.story());
        let possessives = self.tokens[at].word.into_iter().flat_map(|it| story.language.words[it].meanings());
        let owners: Vec<_> = match &possessives.filter_map(owner_pronoun).collect::<Vec<_>>()[..] {
            [] => vec![situation.player()],
            pronouns => self.stood_for(pronouns).1.iter().map(|naming| naming.entity).collect(),
        };
        let is_nobodys =
            |naming: &Naming| situation.holder(naming.entity).and_then(|it| story.as_character(it)).is_none();
        let narrowed = |mention: &Mention| {
            let mut theirs = mention.clone();
            self.keep_belongings(&mut theirs, &owners);
            if theirs.candidates.is_empty() && theirs.scenery.is_empty() {
                theirs.clone_from(mention);
                theirs.candidates.retain(|naming| owners.is_empty() || is_nobodys(naming));
            }
            theirs
        };
        Meaning::Things(host.iter().map(narrowed).collect())
    }

    /// Keeps what one of the owners holds or is named in the name of, and their scenery.
    fn keep_belongings(self, mention: &mut Mention, owners: &[EntityId]) {
        let story = self.situation.story();
        let name = |entity: EntityId| story.entities[entity].name.as_str();
        let is_named_for = |thing: EntityId, owner: EntityId| {
            name(thing).strip_prefix(name(owner)).is_some_and(|rest| rest.starts_with(is_apostrophe))
        };
        let has = |owner: EntityId, thing: EntityId| {
            self.situation.holder(thing) == Some(owner) || is_named_for(thing, owner)
        };
        mention.candidates.retain(|naming| owners.iter().any(|&owner| has(owner, naming.entity)));
        mention.scenery.retain(|&(scenery, _)| owners.contains(&story.language.scenery[scenery].owner));
    }

    /// Everyone and everything that the player sees or holds.
    fn in_sight(self) -> impl Iterator<Item = EntityId> {
        let (situation, story) = (self.situation, self.situation.story());
        let others =
            story.entities.ids().filter(move |&other| other != situation.player() && story.as_room(other).is_none());
        others.filter(move |&other| situation.awareness(other).is_seen())
    }

    /// Narrows a noun by the word before it, or makes it mean all that it names.
    fn modify(self, tree: &Tree, at: usize, host: &[Mention]) -> Option<Meaning> {
        let [mention] = host else { return None };
        let mut mention = Mention { words: at.min(mention.words.start)..mention.words.end, ..mention.clone() };
        if tree.sense == Sense::All {
            mention.candidates.iter_mut().for_each(|naming| naming.is_plural = true);
        } else if mention.picking == Picking::Named {
            mention = self.narrowed(at, mention);
        } else {
            return None;
        }
        Some(Meaning::Things(vec![mention]))
    }

    /// Keeps what a word is in the name of. Failing that, if the phrase has a possessive, keeps what belongs to whoever
    /// the word names.
    fn narrowed(self, at: usize, mut mention: Mention) -> Mention {
        let language = &self.situation.story().language;
        let (names, scenery) = (self.tokens[at].names(language), self.tokens[at].scenery(language));
        let mut named = mention.clone();
        named.candidates.retain(|it| names.binary_search_by_key(&it.entity, |name| name.entity).is_ok());
        named.scenery.retain(|(candidate, _)| scenery.iter().any(|(it, _)| it == candidate));
        let modifiers = self.tokens.get(at..mention.words.end - 1).unwrap_or_default();
        if !named.candidates.is_empty() || !named.scenery.is_empty() || !modifiers.iter().any(Token::may_be_possessive)
        {
            return named;
        }
        self.keep_belongings(&mut mention, &names.iter().map(|naming| naming.entity).collect::<Vec<_>>());
        mention
    }

    /// What a constituent means with another substituted into it. None if the two cannot be so related.
    pub fn attach(self, whole: Meaning, relation: &Relation, part: &Meaning, words: Range<usize>) -> Option<Meaning> {
        let Meaning::Things(part) = part else { return None };
        match whole {
            Meaning::Clause(mut clause) => {
                let roles = &self.situation.story().language.verbs[clause.verb].roles;
                let slot = match relation {
                    Relation::Role(id) => 1 + roles.iter().position(|role| role.id == *id)?,
                    Relation::Addressee => 0,
                    _ => return None,
                };
                if clause.fills(slot) {
                    return None;
                }
                clause.fill(slot, part);
                Some(Meaning::Clause(clause))
            }
            Meaning::Things(mentions) => self.relate(mentions, relation, part, words).map(Meaning::Things),
            Meaning::Refusal(_) => Some(whole),
            _ => None,
        }
    }

    fn relate(
        self,
        mut whole: Vec<Mention>,
        relation: &Relation,
        part: &[Mention],
        words: Range<usize>,
    ) -> Option<Vec<Mention>> {
        let situation = self.situation;
        // A list grows only at its head, so that it has one reading and not one for each way of bracketing it.
        let [mention] = &mut whole[..] else { return None };
        let others = || part.iter().flat_map(|other| &other.candidates);
        match relation {
            Relation::Also if mention.has_exception => return None,
            Relation::Also => return Some([&whole, part].concat()),
            Relation::Except => {
                mention.has_exception = true;
                let excepted: Vec<_> = part.iter().flat_map(Mention::best_named).collect();
                mention.candidates.retain(|candidate| !excepted.contains(&candidate.entity));
                // What is excepted must itself make sense.
                if part.iter().any(|other| other.candidates.is_empty()) {
                    mention.candidates.clear();
                }
            }
            Relation::Feature => mention.candidates.retain(|candidate| {
                others().any(|feature| {
                    let is_named_after = feature.entity == candidate.entity && feature.fit == NameFit::Part;
                    is_named_after || situation.holder(feature.entity) == Some(candidate.entity)
                })
            }),
            Relation::Place => {
                let places: Vec<_> = part.iter().flat_map(Mention::best_named).collect();
                if mention.picking == Picking::All {
                    let around = |it: &Naming| [situation.room_of(it.entity), situation.holder(it.entity)];
                    mention.candidates.retain(|it| around(it).iter().flatten().any(|place| places.contains(place)));
                    // An empty box has nothing in it to take, which is not the same as there being no box.
                    if !places.is_empty() {
                        return Some(whole);
                    }
                } else if !places.is_empty() || part.iter().all(|place| place.scenery.is_empty()) {
                    self.keep_placed(&mut mention.candidates, &places);
                }
            }
            Relation::Role(_) | Relation::Addressee => return None,
        }
        mention.words = words;
        Some(whole)
    }

    /// Keeps what is in or on one of the places. Failing that, keeps what is seen nearest to one, or else what was last
    /// seen in the same room and may have been shut in it.
    fn keep_placed(self, candidates: &mut Vec<Naming>, places: &[EntityId]) {
        /// Nothing further than this from a landmark is "by" it, in metres.
        const BESIDE: f64 = 4.0;
        let situation = self.situation;
        let is_seen = |entity: EntityId| situation.awareness(entity).is_seen();
        let gap_to = |entity: EntityId, place: EntityId| {
            if [situation.room_of(entity), situation.holder(entity)].contains(&Some(place)) {
                0.0
            } else if entity != place && situation.story().as_room(place).is_none() && is_seen(entity) && is_seen(place)
            {
                situation.distance(entity, place)
            } else if !is_seen(entity) && is_seen(place) && situation.room_of(entity) == situation.room_of(place) {
                BESIDE
            } else {
                f64::INFINITY
            }
        };
        let gap =
            |naming: &Naming| places.iter().map(|&place| gap_to(naming.entity, place)).fold(f64::INFINITY, f64::min);
        let least = candidates.iter().map(gap).fold(BESIDE, f64::min);
        candidates.retain(|naming| gap(naming) <= if naming.is_plural { BESIDE } else { least });
    }
}
