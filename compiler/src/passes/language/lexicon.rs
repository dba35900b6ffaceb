//! The words and trees of a language, while it is being built.

use callboard_model::{
    Category, Duty, Elision, Language, NameFit, Naming, Relation, Scenery, SceneryId, Sense, Table, Tree, TreeId,
    TreeLeaf, Verb, VerbId, Word, WordId, compound_spelling, is_apostrophe, without_accents,
};

use crate::translation::Grammar;

pub struct Lexicon {
    language: Language,
    pub grammar: Grammar,
}

impl Lexicon {
    /// Has punctuation, and the trees that every language starts with.
    pub fn new(grammar: Grammar) -> Self {
        let mut lexicon =
            Self { language: Language { joining: grammar.joining.clone(), ..Language::default() }, grammar };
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
        let mut words: Vec<_> = self.language.split(text).iter().map(|word| self.word(&word.spelling)).collect();
        words.retain(|&word| self[word].duty != Duty::Ignored);
        words
    }

    /// The one word that a translation's words count as, as "en haut" does. None if there are none.
    pub fn compound(&mut self, text: &str) -> Option<WordId> {
        let words = Some(self.language.split(text)).filter(|words| !words.is_empty())?;
        let spelling = compound_spelling(&words);
        self.language.longest_compound = self.language.longest_compound.max(spelling.split(' ').count());
        Some(self.word(&spelling))
    }

    /// Notes that a translation's word means what an English one does.
    pub fn stand_for(&mut self, word: WordId, english: &str) {
        self.language.words[word].stands_for.push(english.to_owned());
    }

    pub fn find(&self, spelling: &str) -> Option<WordId> {
        self.language.spellings.get(spelling).copied()
    }

    pub fn add_spelling(&mut self, spelling: &str, word: WordId) {
        self.language.spellings.insert(spelling.to_owned(), word);
    }

    pub fn assign(&mut self, spelling: &str, duty: Duty) {
        let word = self.word(spelling);
        self.set_duty(word, duty);
    }

    pub fn set_duty(&mut self, word: WordId, duty: Duty) {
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

    /// The same for the word of a command, and each other form in which a translation lets it be typed.
    pub fn anchor_every_form(&mut self, word: WordId, tree: TreeId) {
        self.anchor(word, tree);
        for spelling in self.grammar.verb_forms.forms_of(&self[word].spelling) {
            let form = self.word(&spelling);
            self.anchor(form, tree);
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
        let mut trees =
            self.language.trees.entries().filter(|(_, it)| it.follows_host() && it.leaves.iter().any(is_site));
        let word = trees.find_map(|(tree, _)| self.language.words.iter().find(|word| word.trees.contains(&tree)))?;
        Some(word.spelling.clone())
    }

    /// Lets the words that it has so far be typed without their accents.
    pub fn allow_without_accents(&mut self) {
        let spellings = &mut self.language.spellings;
        for (spelling, word) in spellings.clone().into_iter().filter(|(spelling, _)| !spelling.is_ascii()) {
            spellings.entry(without_accents(&spelling)).or_insert(word);
        }
    }

    /// Keeps each word's best naming of each entity, gives the nouns their trees, and lets accents be left out.
    pub fn finish(mut self, verbs: Table<VerbId, Verb>) -> Language {
        self.allow_without_accents();
        // A word that is cut short may be typed with a space for its apostrophe.
        for Elision { whole, short } in self.grammar.joining.elisions.clone() {
            let word = self.word(&whole);
            self.language.spellings.entry(short.replace(is_apostrophe, "")).or_insert(word);
        }
        let Language { words, trees, .. } = &mut self.language;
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
        Language { verbs, ..self.language }
    }
}

impl std::ops::Index<WordId> for Lexicon {
    type Output = Word;

    fn index(&self, word: WordId) -> &Word {
        &self.language.words[word]
    }
}
