//! What can be done here, in words.

use callboard_commands::Awareness;
use callboard_model::{ExitView, Noun, Phrase, Sense, Verb, VerbId};

use super::acts;
use super::scope::PlayerScope;

/// How many of the things that a verb can be used on are named.
const EXAMPLES: usize = 4;

/// Something that a player can type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HelpEntry {
    /// How it is typed, such as `shoot OBJECT [with INSTRUMENT]`.
    pub usage: String,
    /// What it does.
    pub text: String,
    /// The id of the verb that it describes. An exit has none.
    pub verb: Option<String>,
}

/// The verbs with a line of help that can be used now, each with some of what it can be used on, and then the exits.
pub fn entries(scope: PlayerScope<'_>) -> Vec<HelpEntry> {
    let (story, known) = (scope.scene.story, acts::known(scope));
    let entry = |(id, verb): (VerbId, &Verb)| {
        let mut possible = acts::possible(scope, id, &known).peekable();
        possible.peek()?;
        let targets = possible.filter_map(|intent| Some(intent.roles(story).next()?.1));
        let mut things: Vec<Noun<'_>> = Vec::new();
        for target in targets.filter(|&target| scope.awareness(target) == Awareness::AtHand) {
            things.extend(Some(story.noun(target)).filter(|new| things.iter().all(|thing| thing.name != new.name)));
        }
        let text = match things.len() {
            1..=EXAMPLES => story.word(Phrase::HelpWithExamples { help: &verb.help, things: &things }),
            _ => verb.help.clone(),
        };
        Some(HelpEntry { usage: usage(verb, &verb.words[0]), text, verb: Some(verb.id.clone()) })
    };
    let verbs = story.language.verbs.entries().filter(|(_, verb)| !verb.help.is_empty()).filter_map(entry);
    let has_compass = story.language.trees.iter().any(|tree| tree.sense == Sense::Exit);
    let exits = scope.scene.exits(scope.who).into_iter().filter(|_| has_compass);
    let way_out = |exit: ExitView| HelpEntry {
        usage: story.phrases.compass(&exit.direction),
        text: story.word(Phrase::HelpExit { room: story.noun_called(&exit.room) }),
        verb: None,
    };
    verbs.chain(exits.map(way_out)).collect()
}

/// One of a verb's phrases, with every role in its place.
pub fn usage(verb: &Verb, phrase: &str) -> String {
    let role_in = |word: &str| verb.roles.iter().find(|role| role.id.to_uppercase() == word);
    let labelled: Vec<_> = phrase.split(' ').map(|word| role_in(word).map_or(word, |role| &role.label)).collect();
    let mut usage = labelled.join(" ");
    for role in &verb.roles {
        let name = &role.label;
        let site = role.preposition.as_ref().map_or_else(|| name.clone(), |word| format!("{word} {name}"));
        if !phrase.contains(&role.id.to_uppercase()) {
            usage += &if role.is_optional { format!(" [{site}]") } else { format!(" {site}") };
        }
    }
    usage
}
