//! What a node's `ask` and `tell` headers name, and the verbs that a player needs to bring those topics up.
//!
//! A verb's role can only be an entity. So each topic that is not one gets a verb of its own, which is a copy of the
//! standard verb for anything at all, with the topic's words in place of its `...`.

use std::collections::BTreeMap;

use callboard_model::{Yarn, spell_out};

use super::syntax::WrittenNode;
use crate::diagnostic::{Report, did_you_mean};
use crate::read::{Entry, Node, Outline, Shape, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Ask,
    Tell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    Anything,
    /// An entity or a role.
    Entity,
    /// The id of the verb that brings it up, and the fact that it stands for, if any.
    Words {
        verb: String,
        fact: Option<String>,
    },
}

impl Prompt {
    pub const ALL: [Self; 2] = [Self::Ask, Self::Tell];

    /// The verb for a topic that is an entity.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Ask => "ask_about",
            Self::Tell => "tell_about",
        }
    }

    pub fn verb_for_anything(self) -> String {
        format!("{}_anything", self.verb())
    }

    /// The topics of a node's header. Plain words that come after a fact are other words for that fact.
    pub fn topics<'n>(self, node: &'n WrittenNode, outline: &Outline) -> Vec<(&'n Text, Topic)> {
        let mut fact = None;
        let topic = |item: &'n Text| {
            let name = item.value.as_str();
            if name == "anything" {
                return (item, Topic::Anything);
            }
            if name == "player" || things_to_name(outline).any(|known| known == name) {
                return (item, Topic::Entity);
            }
            fact = outline.facts.get(name).map(|_| name.to_owned()).or(fact.take());
            let is_ignored = |word: &String| outline.words.get(word).is_some_and(|it| it.value.peek("duty").is_some());
            let words: Vec<_> = typed_words(name).into_iter().filter(|word| !is_ignored(word)).collect();
            (item, Topic::Words { verb: format!("{}_{}", self.verb(), words.join("_")), fact: fact.clone() })
        };
        if self == Self::Ask { &node.ask } else { &node.tell }.iter().map(topic).collect()
    }
}

fn things_to_name(outline: &Outline) -> impl Iterator<Item = &str> {
    let sections = [&outline.characters, &outline.rooms, &outline.doors, &outline.things, &outline.roles];
    sections.into_iter().flat_map(|section| section.names())
}

fn typed_words(text: &str) -> Vec<String> {
    spell_out(text).into_iter().filter(|word| word.starts_with(char::is_alphanumeric)).collect()
}

/// The id of the character, other than a player, whose id a title is in all but its capitals.
pub fn character_called<'o>(title: &str, outline: &'o Outline, report: &Report) -> Option<&'o str> {
    let character = outline.characters.get(title).or(outline.characters.get(&title.to_lowercase()))?;
    (!character.value.peek_flag("player", report)).then_some(&character.key.value)
}

/// Adds a verb for each topic that needs one, and takes out the standard verbs that no node answers.
pub fn add_topic_verbs(outline: &mut Outline, report: &Report) {
    let is_for_talking = |node: &WrittenNode| {
        let has_an_owner = !node.with.is_empty() || character_called(&node.title.value, outline, report).is_some();
        has_an_owner && node.ask.is_empty() && node.tell.is_empty()
    };
    if !outline.yarn.iter().any(is_for_talking) {
        outline.verbs.remove_standard(Yarn::TALK_TO, report);
    }
    for prompt in Prompt::ALL {
        let topics: Vec<_> = outline.yarn.iter().flat_map(|node| prompt.topics(node, outline)).collect();
        let is_answered = !topics.is_empty();
        let mut verbs = BTreeMap::new();
        for (item, topic) in topics {
            if let Topic::Words { verb, fact } = topic {
                check_spelling(item, outline, report);
                // One name for a fact is enough for a view to offer.
                let is_offered = fact.is_none_or(|fact| fact == item.value);
                verbs.entry(verb).or_insert((item.clone(), is_offered));
            }
        }
        let pattern = outline.verbs.get(&prompt.verb_for_anything()).cloned();
        for (id, (words, is_offered)) in verbs {
            if let Some(pattern) = pattern.as_ref().filter(|_| outline.verbs.get(&id).is_none()) {
                let topic = Text { value: typed_words(&words.value).join(" "), span: words.span };
                outline.topic_verbs.insert(id.clone(), (pattern.key.value.clone(), topic));
                outline.verbs.define(&verb_for(id, &words, is_offered, pattern), report);
            }
        }
        if !is_answered {
            outline.verbs.remove_standard(prompt.verb(), report);
            outline.verbs.remove_standard(&prompt.verb_for_anything(), report);
        }
    }
}

/// Any words can be a topic, so a misspelt name would go unnoticed.
fn check_spelling(item: &Text, outline: &Outline, report: &Report) {
    if outline.facts.get(&item.value).is_some() {
        return;
    }
    let known = || things_to_name(outline).chain(outline.facts.names());
    if item.value.contains('_') || typed_words(&item.value).is_empty() {
        report.unknown(item.span, "character, room, thing or fact", &item.value, known());
    } else if let Some(hint) = did_you_mean(&item.value, known()).filter(|_| !item.value.contains(' ')) {
        let message = format!("nothing is called `{}`, so this topic is only that word", item.value);
        report.warn(item.span, message, format!("{hint} If not, put `the` before it"));
    }
}

fn verb_for(id: String, words: &Text, is_offered: bool, pattern: &Entry) -> Entry {
    let mut value = pattern.value.clone();
    replace_in(&mut value, &pattern.key.value, &id);
    if let Shape::Record(_, fields) = &mut value.shape {
        for field in fields.iter_mut().filter(|field| field.key.value == "words") {
            replace_in(&mut field.value, "...", &typed_words(&words.value).join(" "));
        }
    }
    value.amend(&Node::record(value.span, vec![Entry::new("offered", value.span, Shape::Truth(is_offered))]));
    Entry { key: Text { value: id, span: pattern.key.span }, value }
}

fn replace_in(node: &mut Node, old: &str, new: &str) {
    match &mut node.shape {
        Shape::Text(text) => text.value = text.value.replace(old, new),
        Shape::List(items) => items.iter_mut().for_each(|item| replace_in(item, old, new)),
        Shape::Map(entries) | Shape::Record(_, entries) => {
            for entry in entries {
                entry.key.value = entry.key.value.replace(old, new);
                replace_in(&mut entry.value, old, new);
            }
        }
        Shape::Number(_) | Shape::Truth(_) => {}
    }
}
