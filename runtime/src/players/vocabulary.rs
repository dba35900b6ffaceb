//! The words that make sense now, for biasing a speech recogniser.

use std::collections::BTreeSet;

use callboard_commands::{Awareness, known_names};
use callboard_model::{Duty, Language, Sense, Tree, TreeId, TreeLeaf, Verb, VerbId, WordId, spell_out};
use schemars::JsonSchema;
use serde::Serialize;

use super::help;
use super::scope::PlayerScope;

/// What a player could sensibly say now. It names nothing that they have yet to find.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Vocabulary {
    /// Each phrase of each verb, such as `shoot OBJECT [with INSTRUMENT]`. A word in capitals stands for a name, and what is
    /// in brackets may be left out.
    pub commands: Vec<String>,
    /// What they see or remember, by each of its names, in lower case and without an article.
    pub names: Vec<String>,
    /// The choices that a dialogue is offering them.
    pub choices: Vec<String>,
    /// Every word of the commands, names and choices, and the small words that join them, in lower case and in
    /// alphabetical order.
    pub words: Vec<String>,
}

impl Vocabulary {
    pub(crate) fn of(scope: PlayerScope<'_>) -> Self {
        let language = &scope.scene.story.language;
        let verbs = language.verbs.entries().filter(|&(id, verb)| is_in_play(scope, id, verb));
        let phrases = verbs.flat_map(|(_, verb)| verb.words.iter().map(move |phrase| help::usage(verb, phrase)));
        let commands: BTreeSet<_> = phrases.collect();
        let names: Vec<_> = known_names(&scope).iter().map(|name| name.join(" ")).collect();
        let offered = scope.scene.choices_of(scope.who).into_iter().filter(|(_, shown)| shown.available);
        let choices: Vec<_> = offered.map(|(_, shown)| shown.text).collect();

        let is_role = |word: &&str| word.contains(char::is_uppercase);
        let of_commands = commands.iter().flat_map(|command| command.split(' ')).filter(|word| !is_role(word));
        let texts = of_commands.chain(names.iter().chain(&choices).map(String::as_str));
        let words = texts.flat_map(spell_out).chain(small_words(language));
        let words: BTreeSet<_> = words.filter(|word| word.starts_with(char::is_alphanumeric)).collect();
        Self { commands: commands.into_iter().collect(), names, choices, words: words.into_iter().collect() }
    }
}

/// A verb that would be refused just now still counts, or a recogniser would turn it into some other command.
fn is_in_play(scope: PlayerScope<'_>, id: VerbId, verb: &Verb) -> bool {
    let (state, story) = (scope.scene.state, scope.scene.story);
    let mut cast = story.characters.ids().map(|who| who.entity());
    !verb.is_stock
        && story.yarn.choice_of(id).is_none()
        && verb.topic.is_none_or(|fact| state.beliefs[(scope.who, fact)].is_some())
        && cast
            .any(|who| story.is_a(who, verb.by) && (who == scope.player() || scope.awareness(who) > Awareness::Unknown))
}

/// The words of the grammar itself: articles, pronouns, prepositions and compass points.
fn small_words(language: &Language) -> impl Iterator<Item = String> {
    let is_grammar = |tree: &Tree| tree.verb.is_none() && !matches!(tree.sense, Sense::Refusal(_));
    let anchors_grammar = move |&tree: &TreeId| {
        ![Tree::NOUN, Tree::MODIFIER, Tree::VERB_WORD].contains(&tree) && is_grammar(&language.trees[tree])
    };
    let leaves = language.trees.iter().filter(|tree| is_grammar(tree)).flat_map(|tree| &tree.leaves);
    let within_trees: Vec<WordId> =
        leaves.filter_map(|leaf| if let TreeLeaf::Word(word) = leaf { Some(*word) } else { None }).collect();
    let small = language.spellings.iter().filter(move |&(_, id)| {
        let word = &language.words[*id];
        word.duty != Duty::None || word.trees.iter().any(anchors_grammar) || within_trees.contains(id)
    });
    small.map(|(spelling, _)| spelling.clone())
}
