//! Joining a sentence's elementary trees, from left to right, by substitution and furcation.
//!
//! Each constituent is found once and shared, and constituents that cover the same words and mean the same are one.

use std::ops::Range;

use callboard_model::{Category, Relation, Tree, TreeLeaf};

use crate::composer::Composer;
use crate::meaning::Meaning;

/// How many leaves may be tried in one command. Ordinary ones need a few dozen.
const BUDGET: usize = 4_000;
/// What a reading pays for skipping words, which is more than any number of its sites cost.
const SKIPPING: usize = 100;
const CATEGORIES: usize = 3;

/// A run of words with one meaning.
#[derive(Clone, Debug)]
pub struct Constituent {
    /// The place of the word after it.
    pub end: usize,
    pub meaning: Meaning,
    /// Of two readings that make equal sense, the cheaper is meant.
    pub cost: usize,
}

/// Constituents by their place in the table. Those found together lie together.
type Constituents = Range<usize>;

#[derive(Clone, Default)]
struct Found {
    /// Before any tree has joined them from the right.
    cores: Option<Constituents>,
    whole: Option<Constituents>,
}

/// One elementary tree, part of the way to being a constituent.
struct PartialTree<'a> {
    tree: &'a Tree,
    start: usize,
    anchor: usize,
    /// The constituent at its foot.
    host: Option<usize>,
    /// The constituents substituted so far.
    fillers: Vec<(&'a Relation, usize)>,
    /// The words that it has passed over.
    skipped: Option<Range<usize>>,
}

/// Every constituent found so far in one step of a command, by the place where it starts.
pub struct ParseTable<'a> {
    composer: Composer<'a>,
    constituents: Vec<Constituent>,
    /// For each place, by category.
    found: Vec<[Found; CATEGORIES]>,
    budget: usize,
}

impl<'a> ParseTable<'a> {
    pub fn new(composer: Composer<'a>) -> Self {
        let found = vec![Default::default(); composer.tokens.len() + 1];
        Self { composer, constituents: Vec::with_capacity(32), found, budget: BUDGET }
    }

    /// Every constituent of a category that the words start with.
    pub fn openings(&mut self, category: Category) -> &[Constituent] {
        let constituents = self.whole(category, 0);
        &self.constituents[constituents]
    }

    /// Whether the budget ran out, so that some readings may be missing.
    pub fn is_exhausted(&self) -> bool {
        self.budget == 0
    }

    /// The constituents that start at a place, with every tree that can join them from the right.
    fn whole(&mut self, category: Category, start: usize) -> Constituents {
        if let Some(constituents) = self.found[start][category as usize].whole.clone() {
            return constituents;
        }
        let mut hosts: Vec<_> = self.cores(category, start).collect();
        let mut next = 0;
        while let Some(&host) = hosts.get(next) {
            for constituent in self.furcate(category, start, host) {
                match hosts.iter().find(|&&known| self.constituents[known].is_like(&constituent)) {
                    Some(&known) => self.constituents[known].cost = self.constituents[known].cost.min(constituent.cost),
                    None => {
                        hosts.push(self.constituents.len());
                        self.constituents.push(constituent);
                    }
                }
            }
            next += 1;
        }
        let constituents = self.gather(&hosts);
        self.found[start][category as usize].whole = Some(constituents.clone());
        constituents
    }

    /// The constituents that one initial tree, or one auxiliary tree with its foot on the right, makes from a place.
    fn cores(&mut self, category: Category, start: usize) -> Constituents {
        if let Some(constituents) = self.found[start][category as usize].cores.clone() {
            return constituents;
        }
        // A tree that opens with a site of its own category finds nothing there, rather than recursing for ever.
        self.found[start][category as usize].cores = Some(0..0);
        let mut completed = Vec::new();
        for (anchor, tree) in self.trees_from(category, start).filter(|(_, tree)| !tree.follows_host()) {
            let partial = &mut PartialTree { tree, start, anchor, host: None, fillers: Vec::new(), skipped: None };
            self.match_leaves(partial, &tree.leaves, start, 0, &mut completed);
        }
        let first = self.constituents.len();
        self.constituents.append(&mut completed);
        self.found[start][category as usize].cores = Some(first..self.constituents.len());
        first..self.constituents.len()
    }

    /// What a constituent becomes with each auxiliary tree that follows it.
    fn furcate(&mut self, category: Category, start: usize, host: usize) -> Vec<Constituent> {
        let Constituent { end, cost, .. } = self.constituents[host];
        let mut completed = Vec::new();
        for (anchor, tree) in self.trees_from(category, end).filter(|(_, tree)| tree.follows_host()) {
            let partial =
                &mut PartialTree { tree, start, anchor, host: Some(host), fillers: Vec::new(), skipped: None };
            self.match_leaves(partial, &tree.leaves[1..], end, cost, &mut completed);
        }
        completed
    }

    /// The trees of a category that could go on from a place, each with the place of its anchor.
    fn trees_from(&self, category: Category, from: usize) -> impl Iterator<Item = (usize, &'a Tree)> + use<'a> {
        let language = &self.composer.situation.story().language;
        let anchored = self.composer.tokens.iter().enumerate().skip(from).flat_map(move |(anchor, token)| {
            token.trees(language).iter().map(move |&tree| (anchor, &language.trees[tree]))
        });
        anchored.filter(move |&(anchor, tree)| {
            let opens = || tree.leaves[usize::from(tree.follows_host())] == TreeLeaf::Anchor;
            tree.root == category && (anchor == from || !opens())
        })
    }

    /// Matches a tree's remaining leaves from the place `at`, in every way, and adds each constituent that has a meaning.
    fn match_leaves(
        &mut self,
        partial: &mut PartialTree<'a>,
        leaves: &'a [TreeLeaf],
        at: usize,
        cost: usize,
        completed: &mut Vec<Constituent>,
    ) {
        let Some(budget) = self.budget.checked_sub(1) else { return };
        self.budget = budget;
        let Some((leaf, rest)) = leaves.split_first() else { return self.finish(partial, at, cost, completed) };
        let tokens = self.composer.tokens;
        match leaf {
            TreeLeaf::Anchor if at == partial.anchor => self.match_leaves(partial, rest, at + 1, cost, completed),
            TreeLeaf::Word(word) if tokens.get(at).is_some_and(|token| token.word == Some(*word)) => {
                self.match_leaves(partial, rest, at + 1, cost, completed);
            }
            TreeLeaf::Anchor | TreeLeaf::Word(_) => {}
            TreeLeaf::Anything => {
                let soonest = if rest.is_empty() { tokens.len() } else { at };
                for next in soonest..=tokens.len() {
                    partial.skipped = Some(at..next);
                    self.match_leaves(partial, rest, next, cost + SKIPPING, completed);
                }
            }
            TreeLeaf::Foot => {
                for host in self.cores(partial.tree.root, at) {
                    partial.host = Some(host);
                    self.match_leaves(
                        partial,
                        rest,
                        self.constituents[host].end,
                        cost + self.constituents[host].cost,
                        completed,
                    );
                }
            }
            TreeLeaf::Site(category, relation) => {
                // A constituent that could belong to the verb or to a noun goes with the verb, if both make sense.
                let cost = cost + usize::from(partial.tree.root == Category::NounPhrase);
                let filled = partial.fillers.len();
                for filler in self.whole(*category, at) {
                    partial.fillers.extend(relation.as_ref().map(|relation| (relation, filler)));
                    self.match_leaves(
                        partial,
                        rest,
                        self.constituents[filler].end,
                        cost + self.constituents[filler].cost,
                        completed,
                    );
                    partial.fillers.truncate(filled);
                }
            }
        }
    }

    fn finish(&self, partial: &PartialTree<'_>, end: usize, cost: usize, completed: &mut Vec<Constituent>) {
        let meaning_of = |constituent: usize| &self.constituents[constituent].meaning;
        let core = self.composer.anchor(partial.tree, partial.anchor, partial.host.map(meaning_of));
        let meaning = partial.fillers.iter().fold(core, |meaning, &(relation, filler)| {
            self.composer.attach(meaning?, relation, meaning_of(filler), partial.start..end)
        });
        let meaning = match partial.skipped.clone() {
            Some(words) => meaning.map(|meaning| self.composer.with_own_words(meaning, words)),
            None => meaning,
        };
        let Some(constituent) = meaning.map(|meaning| Constituent { end, meaning, cost }) else { return };
        match completed.iter_mut().find(|known| known.is_like(&constituent)) {
            Some(known) => known.cost = known.cost.min(cost),
            None => completed.push(constituent),
        }
    }

    /// Makes some constituents lie together, copying them if others were found in between.
    fn gather(&mut self, constituents: &[usize]) -> Constituents {
        match constituents {
            [] => 0..0,
            [first, .., last] if last - first + 1 != constituents.len() => {
                let start = self.constituents.len();
                for &constituent in constituents {
                    self.constituents.push(self.constituents[constituent].clone());
                }
                start..self.constituents.len()
            }
            [first, ..] => *first..first + constituents.len(),
        }
    }
}

impl Constituent {
    pub fn skips_words(&self) -> bool {
        self.cost >= SKIPPING
    }

    fn is_like(&self, other: &Self) -> bool {
        self.end == other.end && self.meaning == other.meaning
    }
}
