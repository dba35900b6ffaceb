//! The words and trees of a language, while it is being built.

use callboard_model::{
    Category, Duty, Language, NameFit, Naming, Relation, Scenery, SceneryId, Sense, Table, Tree, TreeId, TreeLeaf,
    Verb, VerbId, Word, WordId, spell_out, without_accents,
};

pub struct Lexicon {
    language: Language,
}

impl Lexicon {
    /// Has punctuation, and the trees that every language starts with.
    pub fn new() -> Self {
        let mut lexicon = Self { language: Language::default() };
        for (root, leaves, sense) in [
            (Category::NounPhrase, vec![TreeLeaf::Anchor], Sense::Noun),
            (Category::NounPhrase, vec![TreeLeaf::Anchor, TreeLeaf::Foot], Sense::Noun),
            (Category::VerbWord, vec![TreeLeaf::Anchor], Sense::Nothing),
        ] {
            lexicon.add_tree(Tree { root, leaves, verb: None, sense });
        }
        lexicon.assign(".", Duty::Stop);
        lexicon.assign(",", Duty::Link);
        lexicon
    }

    /// The word with a spelling, which is added if it is new.
    pub fn word(&mut self, spelling: &str) -> WordId {
        let Language { words, spellings, .. } = &mut self.language;
        let new = || words.push(Word { spelling: spelling.to_owned(), ..Word::default() });
        *spellings.entry(spelling.to_owned()).or_insert_with(new)
    }

    /// The words of some text, but for those that are ignored.
    pub fn words_of(&mut self, text: &str) -> Vec<WordId> {
        let mut words: Vec<_> = spell_out(text).iter().map(|spelling| self.word(spelling)).collect();
        words.retain(|&word| self[word].duty != Duty::Ignored);
        words
    }

    pub fn find(&self, spelling: &str) -> Option<WordId> {
        self.language.spellings.get(spelling).copied()
    }

    pub fn add_spelling(&mut self, spelling: &str, word: WordId) {
        self.language.spellings.insert(spelling.to_owned(), word);
    }

    pub fn assign(&mut self, spelling: &str, duty: Duty) {
        let word = self.word(spelling);
        self.language.words[word].duty = duty;
    }

    pub fn add_tree(&mut self, tree: Tree) -> TreeId {
        self.language.trees.push(tree)
    }

    pub fn anchor(&mut self, word: WordId, tree: TreeId) {
        let trees = &mut self.language.words[word].trees;
        if !trees.contains(&tree) {
            trees.push(tree);
        }
    }

    pub fn name(&mut self, word: WordId, naming: Naming) {
        self.language.words[word].names.push(naming);
    }

    pub fn add_scenery(&mut self, scenery: Scenery) -> SceneryId {
        self.language.scenery.push(scenery)
    }

    pub fn name_scenery(&mut self, word: WordId, scenery: SceneryId, fit: NameFit) {
        self.language.words[word].scenery.push((scenery, fit));
    }

    /// Notes that a full stop or a comma between these words is part of a name.
    pub fn join(&mut self, pair: [WordId; 2]) {
        self.language.punctuated.insert(pair);
    }

    /// Whether a word has any use.
    pub fn is_used(&self, word: WordId) -> bool {
        let is_leaf = || self.language.trees.iter().any(|tree| tree.leaves.contains(&TreeLeaf::Word(word)));
        let Word { duty, trees, names, scenery, .. } = &self[word];
        *duty != Duty::None || !trees.is_empty() || !names.is_empty() || !scenery.is_empty() || is_leaf()
    }

    pub fn used_spellings(&self) -> impl Iterator<Item = &str> {
        self.language.spellings.iter().filter(|(_, word)| self.is_used(**word)).map(|(spelling, _)| spelling.as_str())
    }

    /// The first word that brings in a role by furcation: "with", for an instrument.
    pub fn preposition(&self, role: &str) -> Option<String> {
        let is_site = |leaf: &TreeLeaf| matches!(leaf, TreeLeaf::Site(_, Some(Relation::Role(id))) if id == role);
        let tree = self.language.trees.find(|tree| tree.follows_host() && tree.leaves.iter().any(is_site))?;
        Some(self.language.words.iter().find(|word| word.trees.contains(&tree))?.spelling.clone())
    }

    /// Keeps each word's best naming of each entity, gives the nouns their trees, and lets accents be left out.
    pub fn finish(self, verbs: Table<VerbId, Verb>) -> Language {
        let Language { mut words, mut spellings, trees, scenery, punctuated, verbs: _ } = self.language;
        for (spelling, word) in spellings.clone().into_iter().filter(|(spelling, _)| !spelling.is_ascii()) {
            spellings.entry(without_accents(&spelling)).or_insert(word);
        }
        for word in words.iter_mut().filter(|word| !word.names.is_empty() || !word.scenery.is_empty()) {
            word.names.sort_by_key(|naming| (naming.entity, std::cmp::Reverse(naming.fit), naming.is_plural));
            word.names.dedup_by_key(|naming| naming.entity);
            // "Back" can be part of "the back room" without "go back" meaning to go there.
            let is_grammar = word.trees.iter().any(|&tree| tree != Tree::VERB_WORD && trees[tree].verb.is_none());
            let mut fits = word.names.iter().map(|naming| naming.fit).chain(word.scenery.iter().map(|&(_, fit)| fit));
            if !is_grammar || fits.any(|fit| fit > NameFit::Part) {
                word.trees.push(Tree::NOUN);
            }
            word.trees.push(Tree::MODIFIER);
        }
        Language { verbs, words, spellings, trees, scenery, punctuated }
    }
}

impl std::ops::Index<WordId> for Lexicon {
    type Output = Word;

    fn index(&self, word: WordId) -> &Word {
        &self.language.words[word]
    }
}
