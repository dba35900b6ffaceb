//! Joining a sentence's elementary trees, from left to right, by substitution and furcation.
//!
//! Each phrase is found once and shared, and phrases that cover the same words and mean the same are one.

use std::ops::Range;

use callboard_model::*;

use crate::meaning::{Composer, Meaning};

/// How many leaves may be tried in one command. Ordinary ones need a few dozen.
const BUDGET: usize = 4_000;
/// What a reading pays for skipping words, which is more than any number of its sites cost.
const SKIPPING: usize = 100;
const CATEGORIES: usize = 3;

#[derive(Clone, Debug)]
pub struct Phrase {
    /// The place of the word after it.
    pub end: usize,
    pub meaning: Meaning,
    /// Of two readings that make equal sense, the cheaper is meant.
    pub cost: usize,
}

/// Phrases by their place in the chart. Those found together lie together.
type Phrases = Range<usize>;

#[derive(Clone, Default)]
struct Found {
    /// Before any tree has joined them from the right.
    cores: Option<Phrases>,
    whole: Option<Phrases>,
}

/// One elementary tree, part of the way to being a phrase.
struct Growth<'a> {
    tree: &'a Tree,
    start: usize,
    anchor: usize,
    /// The phrase at its foot.
    host: Option<usize>,
    /// The phrases substituted so far.
    fillers: Vec<(&'a Relation, usize)>,
}

pub struct Chart<'a> {
    composer: Composer<'a>,
    phrases: Vec<Phrase>,
    /// For each place, by category.
    found: Vec<[Found; CATEGORIES]>,
    budget: usize,
}

impl<'a> Chart<'a> {
    pub fn new(composer: Composer<'a>) -> Self {
        let found = vec![Default::default(); composer.tokens.len() + 1];
        Self { composer, phrases: Vec::with_capacity(32), found, budget: BUDGET }
    }

    /// Every phrase of a category that the words start with.
    pub fn openings(&mut self, category: Category) -> &[Phrase] {
        let phrases = self.whole(category, 0);
        &self.phrases[phrases]
    }

    /// Whether the budget ran out, so that some readings may be missing.
    pub fn is_exhausted(&self) -> bool {
        self.budget == 0
    }

    /// The phrases that start at a place, with every tree that can join them from the right.
    fn whole(&mut self, category: Category, start: usize) -> Phrases {
        if let Some(phrases) = self.found[start][category as usize].whole.clone() {
            return phrases;
        }
        let mut hosts: Vec<_> = self.cores(category, start).collect();
        let mut next = 0;
        while let Some(&host) = hosts.get(next) {
            for phrase in self.furcate(category, start, host) {
                match hosts.iter().find(|&&known| self.phrases[known].is_like(&phrase)) {
                    Some(&known) => self.phrases[known].cost = self.phrases[known].cost.min(phrase.cost),
                    None => {
                        hosts.push(self.phrases.len());
                        self.phrases.push(phrase);
                    }
                }
            }
            next += 1;
        }
        let phrases = self.gather(&hosts);
        self.found[start][category as usize].whole = Some(phrases.clone());
        phrases
    }

    /// The phrases that one initial tree, or one auxiliary tree with its foot on the right, makes from a place.
    fn cores(&mut self, category: Category, start: usize) -> Phrases {
        if let Some(phrases) = self.found[start][category as usize].cores.clone() {
            return phrases;
        }
        // A tree that opens with a site of its own category finds nothing there, rather than recursing for ever.
        self.found[start][category as usize].cores = Some(0..0);
        let mut grown = Vec::new();
        for (anchor, tree) in self.forest(category, start).filter(|(_, tree)| !tree.follows_host()) {
            let growth = &mut Growth { tree, start, anchor, host: None, fillers: Vec::new() };
            self.grow(growth, &tree.leaves, start, 0, &mut grown);
        }
        let first = self.phrases.len();
        self.phrases.append(&mut grown);
        self.found[start][category as usize].cores = Some(first..self.phrases.len());
        first..self.phrases.len()
    }

    /// What a phrase becomes with each auxiliary tree that follows it.
    fn furcate(&mut self, category: Category, start: usize, host: usize) -> Vec<Phrase> {
        let Phrase { end, cost, .. } = self.phrases[host];
        let mut grown = Vec::new();
        for (anchor, tree) in self.forest(category, end).filter(|(_, tree)| tree.follows_host()) {
            let growth = &mut Growth { tree, start, anchor, host: Some(host), fillers: Vec::new() };
            self.grow(growth, &tree.leaves[1..], end, cost, &mut grown);
        }
        grown
    }

    /// The trees of a category that could go on from a place, each with the place of its anchor.
    fn forest(&self, category: Category, from: usize) -> impl Iterator<Item = (usize, &'a Tree)> + use<'a> {
        let language = &self.composer.situation.story().language;
        let anchored = self.composer.tokens.iter().enumerate().skip(from).flat_map(move |(anchor, token)| {
            token.trees(language).iter().map(move |&tree| (anchor, &language.trees[tree]))
        });
        anchored.filter(move |&(anchor, tree)| {
            let opens = || tree.leaves[usize::from(tree.follows_host())] == TreeLeaf::Anchor;
            tree.root == category && (anchor == from || !opens())
        })
    }

    /// Matches a tree's remaining leaves from the place `at`, in every way, and adds each phrase that has a meaning.
    fn grow(
        &mut self,
        growth: &mut Growth<'a>,
        leaves: &'a [TreeLeaf],
        at: usize,
        cost: usize,
        grown: &mut Vec<Phrase>,
    ) {
        let Some(budget) = self.budget.checked_sub(1) else { return };
        self.budget = budget;
        let Some((leaf, rest)) = leaves.split_first() else { return self.finish(growth, at, cost, grown) };
        let tokens = self.composer.tokens;
        match leaf {
            TreeLeaf::Anchor if at == growth.anchor => self.grow(growth, rest, at + 1, cost, grown),
            TreeLeaf::Word(word) if tokens.get(at).is_some_and(|token| token.word == Some(*word)) => {
                self.grow(growth, rest, at + 1, cost, grown);
            }
            TreeLeaf::Anchor | TreeLeaf::Word(_) => {}
            TreeLeaf::Anything => {
                let soonest = if rest.is_empty() { tokens.len() } else { at };
                (soonest..=tokens.len()).for_each(|next| self.grow(growth, rest, next, cost + SKIPPING, grown));
            }
            TreeLeaf::Foot => {
                for host in self.cores(growth.tree.root, at) {
                    growth.host = Some(host);
                    self.grow(growth, rest, self.phrases[host].end, cost + self.phrases[host].cost, grown);
                }
            }
            TreeLeaf::Site(category, relation) => {
                // A phrase that could belong to the verb or to a noun goes with the verb, if both make sense.
                let cost = cost + usize::from(growth.tree.root == Category::NounPhrase);
                let filled = growth.fillers.len();
                for filler in self.whole(*category, at) {
                    growth.fillers.extend(relation.as_ref().map(|relation| (relation, filler)));
                    self.grow(growth, rest, self.phrases[filler].end, cost + self.phrases[filler].cost, grown);
                    growth.fillers.truncate(filled);
                }
            }
        }
    }

    fn finish(&self, growth: &Growth<'_>, end: usize, cost: usize, grown: &mut Vec<Phrase>) {
        let meaning_of = |phrase: usize| &self.phrases[phrase].meaning;
        let core = self.composer.anchor(growth.tree, growth.anchor, growth.host.map(meaning_of));
        let meaning = growth.fillers.iter().fold(core, |meaning, &(relation, filler)| {
            self.composer.attach(meaning?, relation, meaning_of(filler), growth.start..end)
        });
        let Some(phrase) = meaning.map(|meaning| Phrase { end, meaning, cost }) else { return };
        match grown.iter_mut().find(|known| known.is_like(&phrase)) {
            Some(known) => known.cost = known.cost.min(cost),
            None => grown.push(phrase),
        }
    }

    /// Makes some phrases lie together, copying them if others were found in between.
    fn gather(&mut self, phrases: &[usize]) -> Phrases {
        match phrases {
            [] => 0..0,
            [first, .., last] if last - first + 1 != phrases.len() => {
                let start = self.phrases.len();
                for &phrase in phrases {
                    self.phrases.push(self.phrases[phrase].clone());
                }
                start..self.phrases.len()
            }
            [first, ..] => *first..first + phrases.len(),
        }
    }
}

impl Phrase {
    pub fn skips_words(&self) -> bool {
        self.cost >= SKIPPING
    }

    fn is_like(&self, other: &Self) -> bool {
        self.end == other.end && self.meaning == other.meaning
    }
}
