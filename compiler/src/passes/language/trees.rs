//! The `trees` section: elementary trees, written as their root and their leaves.

use callboard_model::{Category, Id, Language, Relation, Sense, Tree, TreeId, TreeLeaf, VerbId, on_one_line};

use super::lexicon::Lexicon;
use super::translated;
use super::verb_lookup::{has_roles, verb_called};
use super::wording::{LEAF_LIMIT, one_word, pieces};
use crate::diagnostic::Report;
use crate::read::{Entry, Fields, Outline, Text, words_of};
use crate::translation::Translator;

const CATEGORIES: [(&str, Category); 3] =
    [("S", Category::Sentence), ("NP", Category::NounPhrase), ("V", Category::VerbWord)];
const NOUN_RELATIONS: [(&str, Relation); 4] = [
    ("feature", Relation::Feature),
    ("place", Relation::Place),
    ("also", Relation::Also),
    ("except", Relation::Except),
];
const SENSES: [(&str, &Sense); 8] = [
    ("pronoun", &Sense::Pronoun),
    ("possessive", &Sense::Possessive),
    ("myself", &Sense::Myself),
    ("all", &Sense::All),
    ("exit", &Sense::Exit),
    ("ordinal", &Sense::Ordinal(0)),
    ("again", &Sense::Again),
    ("help", &Sense::Help),
];

/// Gives each one's id, in the order written. One with a mistake has none.
pub fn add_trees(outline: &Outline, lexicon: &mut Lexicon, translator: &Translator<'_>) -> Vec<Option<TreeId>> {
    outline.trees.iter().map(|entry| add_tree(entry, outline, lexicon, translator)).collect()
}

fn add_tree(entry: &Entry, outline: &Outline, lexicon: &mut Lexicon, translator: &Translator<'_>) -> Option<TreeId> {
    let report = translator.report;
    let mut fields = Fields::of(&entry.value, "a tree", report);
    let root = fields.require("root").and_then(|root| root.one_of(&CATEGORIES[..2], report));
    let written = fields.require("leaves").and_then(|leaves| leaves.text(report));
    let anchors = fields.texts("words");
    let verb = fields.text("verb").and_then(|verb| verb_called(verb, outline, report));
    let means = fields.one_of("means", &SENSES).cloned();
    let refusal = fields.text("refuse").map(|why| words_of(why, &outline.phrases, report));
    let refusal = refusal.map(|why| translator.plain_text(why).unwrap_or_else(|| on_one_line(&why.value)));
    let sense = refusal.map(Sense::Refusal).or(means).unwrap_or_default();
    let leaves = WrittenLeaves { written: written?, root: root?, outline, report }.leaves(lexicon)?;
    let tree = Tree { root: root?, leaves, verb, sense };
    if let Some(fault) = fault(&tree, outline, report) {
        report.error(entry.key.span, fault);
        return None;
    }
    let id = lexicon.add_tree(tree.clone());
    let is_word_by_word = translated::is_word_by_word(&tree);
    if !is_word_by_word
        && let Some(patterns) = translated::patterns(entry, &tree, written?, &anchors, lexicon, translator)
        && add_patterns(&tree, patterns, lexicon, translator).is_some()
    {
        return Some(id);
    }
    for (index, anchor) in anchors.into_iter().enumerate() {
        let Some(spelling) = one_word(anchor, report) else { continue };
        // An ordinal's words count up from the first.
        let own = if tree.sense == Sense::Ordinal(0) {
            lexicon.add_tree(Tree { sense: Sense::Ordinal(index), ..tree.clone() })
        } else {
            id
        };
        match is_word_by_word
            .then(|| translated::meaning(anchor, tree.sense == Sense::Possessive, outline, translator))
            .flatten()
        {
            Some(words) => {
                for word in words {
                    let Some(word) = lexicon.compound(&word.value) else { continue };
                    lexicon.stand_for(word, &spelling);
                    lexicon.anchor(word, own);
                }
            }
            None => {
                let word = lexicon.word(&spelling);
                lexicon.anchor(word, own);
            }
        }
    }
    Some(id)
}

/// Adds a tree like the `original` for each pattern of its translation, or none if any is misshapen.
fn add_patterns(
    original: &Tree,
    patterns: Vec<(Vec<TreeLeaf>, Text)>,
    lexicon: &mut Lexicon,
    translator: &Translator<'_>,
) -> Option<()> {
    let anchored = |(mut leaves, pattern): (Vec<TreeLeaf>, Text)| {
        let words = leaves.iter().enumerate().filter_map(|(place, leaf)| match *leaf {
            TreeLeaf::Word(word) => Some((place, word)),
            _ => None,
        });
        let Some((place, anchor)) = words.min_by_key(|&(_, word)| lexicon[word].spelling == ",") else {
            return translator.fault(pattern.span, format!("`{}` needs a word of its own", pattern.value));
        };
        leaves[place] = TreeLeaf::Anchor;
        if fault_of_shape(&leaves, original.root).is_some() {
            let why = "is too long, or has a placeholder where it cannot be: one that opens or closes the original \
                must be at one end";
            return translator.fault(pattern.span, format!("`{}` {why}", pattern.value));
        }
        Some((anchor, Tree { leaves, ..original.clone() }))
    };
    for (anchor, tree) in patterns.into_iter().map(anchored).collect::<Option<Vec<_>>>()? {
        let opens_a_command = tree.root == Category::Sentence && tree.leaves[0] == TreeLeaf::Anchor;
        let id = lexicon.add_tree(tree);
        if opens_a_command { lexicon.anchor_every_form(anchor, id) } else { lexicon.anchor(anchor, id) }
    }
    Some(())
}

/// Why a tree could never mean anything, if it could not.
fn fault(tree: &Tree, outline: &Outline, report: &Report) -> Option<&'static str> {
    let has_foot = tree.leaves.contains(&TreeLeaf::Foot);
    let is_command = matches!(tree.sense, Sense::Again | Sense::Help | Sense::Refusal(_));
    let refers = !is_command && tree.sense != Sense::Nothing;
    let has_role =
        |verb: VerbId| outline.verbs.iter().nth(verb.index()).is_some_and(|verb| has_roles(verb, outline, report));
    match (tree.root, tree.verb) {
        (Category::Sentence, Some(_)) if has_foot || is_command => {
            Some("a tree with a `verb` cannot have a foot, or be another sort of command")
        }
        (Category::Sentence, Some(verb)) if refers && !has_role(verb) => {
            Some("this verb has no role for what the tree `means`")
        }
        (Category::Sentence, None) if !has_foot && !is_command => {
            Some("this tree needs a foot (`S*`), a `verb` or `refuse`")
        }
        (Category::NounPhrase, verb) if verb.is_some() || is_command => {
            Some("only a tree whose root is `S` can be a command")
        }
        (Category::NounPhrase, _) if !has_foot && tree.sense == Sense::Possessive => {
            Some("a possessive needs a foot (`NP*`)")
        }
        (Category::NounPhrase, _) if !has_foot && !refers => Some("this tree needs a foot (`NP*`), or `means`"),
        _ => None,
    }
}

/// Why the parser could not use some leaves, if it could not.
fn fault_of_shape(leaves: &[TreeLeaf], root: Category) -> Option<String> {
    let count = |leaves: &[TreeLeaf], sought: TreeLeaf| leaves.iter().filter(|leaf| **leaf == sought).count();
    let inner = leaves.get(1..leaves.len().saturating_sub(1)).unwrap_or_default();
    Some(if count(leaves, TreeLeaf::Anchor) != 1 {
        "a tree needs exactly one `_`, where its word goes".to_owned()
    } else if count(leaves, TreeLeaf::Foot) > 1 || count(inner, TreeLeaf::Foot) > 0 {
        "a tree can have one foot, as its first leaf or its last".to_owned()
    } else if leaves.len() > LEAF_LIMIT {
        format!("a tree can have only {LEAF_LIMIT} leaves")
    } else if matches!(leaves[0], TreeLeaf::Site(category, _) if category == root) {
        "a tree cannot open with a site of its own category: make that its foot, with `*`".to_owned()
    } else {
        return None;
    })
}

/// A tree's leaves as written, such as `S* _ NP:instrument`.
struct WrittenLeaves<'a> {
    written: &'a Text,
    root: Category,
    outline: &'a Outline,
    report: &'a Report,
}

impl WrittenLeaves<'_> {
    fn leaves(&self, lexicon: &mut Lexicon) -> Option<Vec<TreeLeaf>> {
        let mut leaves = Vec::new();
        for piece in pieces(self.written, self.report) {
            match piece.value.as_str() {
                "_" => leaves.push(TreeLeaf::Anchor),
                "..." => leaves.push(TreeLeaf::Anything),
                text if text.starts_with(char::is_uppercase) => leaves.push(self.node(&piece)?),
                text => leaves.extend(lexicon.words_of(text).into_iter().map(TreeLeaf::Word)),
            }
        }
        let Some(fault) = fault_of_shape(&leaves, self.root) else { return Some(leaves) };
        self.report.error(self.written.span, fault);
        None
    }

    /// A foot or a site.
    fn node(&self, piece: &Text) -> Option<TreeLeaf> {
        let (name, label) =
            piece.value.split_once(':').map_or((piece.value.as_str(), None), |(name, label)| (name, Some(label)));
        let (name, is_foot) = name.strip_suffix('*').map_or((name, false), |name| (name, true));
        let Some(&(_, category)) = CATEGORIES.iter().find(|(known, _)| *known == name) else {
            let hint = "the categories are `S`, `NP` and `V`, and words are written in lower case";
            self.report.error_with(piece.span, format!("no category is called `{name}`"), hint);
            return None;
        };
        let fault = match (is_foot, label, category) {
            (true, None, _) if category == self.root => return Some(TreeLeaf::Foot),
            (true, ..) => "a foot has the category of its tree's root, and no label",
            (false, Some(label), Category::NounPhrase) => {
                return Some(TreeLeaf::Site(category, Some(self.relation(label, piece)?)));
            }
            (false, Some(_), _) => "only an `NP` can have a label",
            (false, None, _) => return Some(TreeLeaf::Site(category, None)),
        };
        self.report.error(piece.span, fault);
        None
    }

    fn relation(&self, label: &str, piece: &Text) -> Option<Relation> {
        if self.root == Category::NounPhrase {
            let found = NOUN_RELATIONS.into_iter().find(|(name, _)| *name == label);
            if found.is_none() {
                let hint = "it can be `feature`, `place`, `also` or `except`";
                self.report.error_with(piece.span, format!("one noun cannot be the `{label}` of another"), hint);
            }
            return found.map(|(_, relation)| relation);
        }
        if label == Language::ADDRESSEE {
            return Some(Relation::Addressee);
        }
        // The standard trees serve whatever verbs a story has, which may be none.
        let takes = self.outline.verbs.iter().filter_map(|verb| verb.value.peek("takes"));
        let roles = takes.flat_map(|takes| takes.entries(self.report)).map(|role| role.key.value.as_str());
        if !self.report.is_standard(piece.span) && roles.clone().all(|role| role != label) {
            self.report.unknown(piece.span, "role of a verb", label, roles);
        }
        Some(Relation::Role(label.to_owned()))
    }
}
