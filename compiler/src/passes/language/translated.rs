//! What a player types, in translation: the phrases of verbs, the patterns of trees, and single words.
//!
//! Each function gives None if there is no translation, and the original is then used.

use callboard_model::{Sense, Tree, TreeLeaf};

use super::lexicon::Lexicon;
use crate::read::{Entry, Outline, Shape, Text};
use crate::translation::{Original, Translator, Usage};

/// A stretch of a pattern such as `mettre {object} dans {place}`.
enum Stretch<'p> {
    Words(&'p str),
    Placeholder(&'p str),
    Anything,
}

fn stretches(pattern: &str) -> Vec<Stretch<'_>> {
    let mut stretches = Vec::new();
    for (index, between_dots) in pattern.split("...").enumerate() {
        stretches.extend((index > 0).then_some(Stretch::Anything));
        let parts = between_dots.split(['{', '}']).map(str::trim).enumerate().filter(|(_, part)| !part.is_empty());
        stretches.extend(
            parts.map(|(at, part)| if at % 2 == 0 { Stretch::Words(part) } else { Stretch::Placeholder(part) }),
        );
    }
    stretches
}

/// A list of words, such as the names of some scenery.
pub fn words(id: String, originals: &[&Text], translator: &Translator<'_>) -> Option<Vec<Text>> {
    let words: Vec<_> = originals.iter().map(|word| word.value.as_str()).collect();
    translator.typed(Original::new(id, Usage::TypedWords, &words.join(", "), originals.first()?.span))
}

/// The phrases of a verb, with their roles in capitals as a writer has them. A translator has the roles in braces.
pub fn phrases(id: String, originals: &[&Text], roles: &[&str], translator: &Translator<'_>) -> Option<Vec<Text>> {
    let in_braces = |word: &str| match roles.iter().find(|role| role.to_uppercase() == word) {
        Some(role) => format!("{{{role}}}"),
        None => word.to_owned(),
    };
    let pattern = |phrase: &&Text| phrase.value.split_whitespace().map(in_braces).collect::<Vec<_>>().join(" ");
    let patterns: Vec<_> = originals.iter().filter(|_| translator.is_active()).map(pattern).collect();
    let phrase = |Text { value, span }: Text| {
        let stretches = stretches(&value);
        if !stretches.iter().any(|it| matches!(it, Stretch::Words(words) if words.contains(char::is_alphanumeric))) {
            return translator.fault(span, format!("`{value}` needs a word of its own"));
        }
        let written = stretches.iter().map(|stretch| match *stretch {
            Stretch::Words(words) => Some(words.to_owned()),
            Stretch::Anything => Some("...".to_owned()),
            Stretch::Placeholder(name) if roles.iter().any(|role| role.to_lowercase() == name) => {
                Some(name.to_uppercase())
            }
            Stretch::Placeholder(name) => translator.unknown_placeholder(span, name, roles),
        });
        Some(Text { value: written.collect::<Option<Vec<_>>>()?.join(" "), span })
    };
    let original = Original::new(id, Usage::TypedPatterns, &patterns.join(" | "), originals.first()?.span);
    translator.typed(original).filter(|patterns| !patterns.is_empty())?.into_iter().map(phrase).collect()
}

/// The phrases of the verb that an entry defines. A verb that was made for a topic of Yarn has the phrases of the verb
/// that it copies, with the topic's words in them.
pub fn verb_phrases(
    entry: &Entry,
    originals: &[&Text],
    roles: &[&str],
    outline: &Outline,
    translator: &Translator<'_>,
) -> Option<Vec<Text>> {
    let Some((pattern, topic)) = outline.topic_verbs.get(&entry.key.value) else {
        return phrases(format!("verbs.{}.words", entry.key.value), originals, roles, translator);
    };
    let written = outline.verbs.get(pattern)?.value.peek_items("words");
    let written: Vec<_> = written.iter().filter_map(|phrase| phrase.text(translator.report)).collect();
    let patterns = phrases(format!("verbs.{pattern}.words"), &written, roles, translator);
    let topics = words("topic".to_owned(), &[topic], translator).filter(|topics| !topics.is_empty());
    if patterns.is_none() && topics.is_none() {
        return None;
    }
    let patterns = patterns.unwrap_or_else(|| written.into_iter().cloned().collect());
    let topics = topics.unwrap_or_else(|| vec![topic.clone()]);
    let with =
        |pattern: &Text, topic: &Text| Text { value: pattern.value.replace("...", &topic.value), span: pattern.span };
    Some(topics.iter().flat_map(|topic| patterns.iter().map(move |pattern| with(pattern, topic))).collect())
}

/// Whether each of a tree's words has a meaning of its own, as "north" and "her" do, and so is translated by itself.
pub fn is_word_by_word(tree: &Tree) -> bool {
    matches!(tree.sense, Sense::Pronoun | Sense::Possessive | Sense::Exit | Sense::Ordinal(_))
}

/// The words that stand for such a word. The standard library's synonyms of it go with it.
pub fn meaning(word: &Text, is_possessive: bool, outline: &Outline, translator: &Translator<'_>) -> Option<Vec<Text>> {
    let is_like = |entry: &&Entry| {
        let original = entry.value.peek("like").map(|like| &like.shape);
        matches!(original, Some(Shape::Text(original)) if original.value == word.value)
            && translator.report.is_standard(entry.key.span)
    };
    let synonyms = Some(outline.words.iter().filter(is_like)).filter(|_| translator.is_active())?;
    let all: Vec<_> = std::iter::once(word).chain(synonyms.map(|entry| &entry.key)).collect();
    words(format!("words.{}{}", if is_possessive { "possessive." } else { "" }, word.value), &all, translator)
}

/// A tree for each pattern of its translation, with the word that anchors it. `written` is its leaves.
pub fn patterns(
    entry: &Entry,
    tree: &Tree,
    written: &Text,
    anchors: &[&Text],
    lexicon: &mut Lexicon,
    translator: &Translator<'_>,
) -> Option<Vec<(Vec<TreeLeaf>, Text)>> {
    let pieces = || written.value.split_whitespace();
    let shown = |anchor: &&Text| {
        let shown = |piece| match placeholder_for(piece) {
            Some(name) => format!("{{{name}}}"),
            None if piece == "_" => anchor.value.clone(),
            None => piece.to_owned(),
        };
        pieces().map(shown).collect::<Vec<_>>().join(" ")
    };
    let all: Vec<_> = anchors.iter().filter(|_| translator.is_active()).map(shown).collect();
    let original =
        Original::new(format!("trees.{}", entry.key.value), Usage::TypedPatterns, &all.join(" | "), entry.key.span);
    let names: Vec<_> = pieces().filter_map(placeholder_for).collect();
    let nodes: Vec<_> = tree.leaves.iter().filter(|leaf| matches!(leaf, TreeLeaf::Site(..) | TreeLeaf::Foot)).collect();
    let leaves_of = |pattern: Text| {
        let (mut leaves, mut unplaced) = (Vec::new(), names.iter().zip(&nodes).collect::<Vec<_>>());
        for stretch in stretches(&pattern.value) {
            match stretch {
                Stretch::Words(words) => leaves.extend(lexicon.words_of(words).into_iter().map(TreeLeaf::Word)),
                Stretch::Anything => leaves.push(TreeLeaf::Anything),
                Stretch::Placeholder(name) => match unplaced.iter().position(|(known, _)| known.to_lowercase() == name)
                {
                    Some(index) => leaves.push((*unplaced.remove(index).1).clone()),
                    None => return translator.unknown_placeholder(pattern.span, name, &names),
                },
            }
        }
        match unplaced.first() {
            Some((name, _)) => translator.fault(pattern.span, format!("`{}` needs `{{{name}}}`", pattern.value)),
            None => Some((leaves, pattern)),
        }
    };
    translator.typed(original)?.into_iter().map(leaves_of).collect()
}

/// What a translator calls a foot or a site.
fn placeholder_for(leaf: &str) -> Option<&str> {
    match leaf.split_once(':') {
        _ if !leaf.starts_with(char::is_uppercase) => None,
        Some((_, label)) => Some(label),
        None if leaf.starts_with('S') => Some("command"),
        None if leaf.starts_with('V') => Some("verb"),
        None => Some("thing"),
    }
}
