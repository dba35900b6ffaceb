//! What a player can do now, in words that can go on a button.

use callboard_model::{Act, PlayerCommand, Verb, View};
use callboard_runtime::{Error, Story};

use crate::own_commands::OwnCommand;

/// An act of the player `who`, as they could type it.
///
/// # Errors
/// If the story has no such player or verb.
pub fn as_typed(story: &Story, who: &str, act: &Act) -> Result<String, Error> {
    let compiled = story.compiled();
    let verb = compiled.language.verb_called(&act.verb);
    let verb = verb.ok_or_else(|| Error::Invalid(format!("no verb is called `{}`", act.verb)))?;
    let mut command = PlayerCommand::new(story.player(Some(who))?, verb);
    for (filled, role) in command.roles.iter_mut().zip(&compiled.language.verbs[verb].roles) {
        *filled = act.roles.get(&role.id).and_then(|id| compiled.entity_called(id));
    }
    Ok(command.as_typed(compiled))
}

/// A view's actions, less those that have buttons of their own: choices, numbered thoughts and `wait`.
pub fn offered<'a>(story: &'a Story, view: &'a View) -> impl Iterator<Item = &'a Act> {
    let language = &story.compiled().language;
    let has_a_button = |verb: &Verb| {
        view.choices.iter().any(|choice| choice.verb == verb.id)
            || verb.words.iter().any(|word| word.parse::<usize>().is_ok())
            || OwnCommand::called(story, verb.opening()) == Some(OwnCommand::Wait)
    };
    view.actions
        .iter()
        .filter(move |act| language.verb_called(&act.verb).is_some_and(|id| !has_a_button(&language.verbs[id])))
}
