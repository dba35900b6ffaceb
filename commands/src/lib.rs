//! Typed English to actions. This crate is internal: use `callboard`.
//!
//! A command is a verb's phrase, and then a name for the verb's role if it has one.

use callboard_model::*;

/// Longer text is refused without being read, in characters.
const LENGTH_LIMIT: usize = 1_000;
const ARTICLES: [&str; 3] = ["the", "a", "an"];

/// What a player with this view means by some text. Nothing is done.
pub fn parse(story: &Story, view: &View, text: &str) -> Reply {
    if text.chars().nth(LENGTH_LIMIT).is_some() {
        return Reply::saying(Status::Refused, "That is too long to be one command.");
    }
    let typed = words(text);
    let player = story.entity_called(&view.who);
    let verbs = story.language.verbs.iter().filter(|verb| player.is_some_and(|player| story.is_a(player, verb.by)));
    let phrases = verbs.flat_map(|verb| verb.words.iter().map(move |phrase| (verb, words(phrase))));
    let matches = phrases.filter(|(_, phrase)| typed.starts_with(phrase));
    let takes_noun = |verb: &Verb| !story.options[verb.operator].parameters.is_empty();
    let fit = |(verb, phrase): &(&Verb, Vec<String>)| (takes_noun(verb) == (typed.len() > phrase.len()), phrase.len());
    let Some((verb, phrase)) = matches.max_by_key(fit) else {
        return not_understood(story, &typed, "That is not something you can do. Type `help` to see what is.");
    };
    match (story.options[verb.operator].parameters.first(), &typed[phrase.len()..]) {
        (None, []) => Reply::ok(vec![Act::new(&verb.id)]),
        (None, _) => not_understood(story, &typed, &format!("Just `{}` will do.", phrase.join(" "))),
        (Some(_), []) => Reply::saying(Status::Unclear, capitalised(&format!("{} what?", verb.words[0]))),
        (Some(role), noun) => match referents(story, view, noun)[..] {
            [] => not_understood(story, &typed, "You know of no such thing here."),
            [only] => Reply::ok(vec![Act::new(&verb.id).with(&role.id, &only.id)]),
            ref several => {
                let names: Vec<_> = several.iter().map(|known| &known.name).collect();
                Reply::saying(Status::Ambiguous, format!("Which do you mean: {}?", listed(&names, "or")))
            }
        },
    }
}

/// In lower case, without punctuation or articles.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    words.filter(|word| !ARTICLES.contains(&word.as_str())).collect()
}

/// Every way of naming an entity.
fn names(entity: &Entity) -> impl Iterator<Item = Vec<String>> {
    [&entity.id, &entity.name].into_iter().chain(&entity.words).map(|name| words(name))
}

/// What a noun could mean: a whole name before a part of one, and then what is in sight before what is remembered.
fn referents<'v>(story: &Story, view: &'v View, noun: &[String]) -> Vec<&'v Known> {
    let merit = |known: &Known| {
        let entity = &story.entities[story.entity_called(&known.id)?];
        let is_named = noun.iter().all(|word| names(entity).any(|name| name.contains(word)));
        is_named.then(|| (names(entity).any(|name| name == noun), known.in_sight))
    };
    let best = view.known.iter().filter_map(merit).max();
    view.known.iter().filter(|known| best.is_some() && merit(known) == best).collect()
}

/// Names the words that the story does not know at all, or else says `otherwise`.
fn not_understood(story: &Story, typed: &[String], otherwise: &str) -> Reply {
    let verb_words = story.language.verbs.iter().flat_map(|verb| &verb.words).map(|phrase| words(phrase));
    let known: Vec<_> = verb_words.chain(story.entities.iter().flat_map(names)).flatten().collect();
    let unknown: Vec<_> = typed.iter().filter(|word| !known.contains(word)).cloned().collect();
    let mut reply = match unknown.first() {
        Some(word) => Reply::saying(Status::Unclear, format!("This story does not know the word \"{word}\".")),
        None => Reply::saying(Status::Unclear, otherwise),
    };
    reply.unknown = unknown;
    reply
}
