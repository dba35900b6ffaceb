//! Picking one of a dialogue's choices, by its number or by its words.

use callboard_commands::{Intent, Understanding};
use callboard_model::{
    Act, ChoiceId, ChoiceView, NumberFormat, Phrase, PlayerCommand, Reply, ReplyStatus, without_accents,
};

use super::scope::PlayerScope;

/// The act that picks the choice with a number, counting from 1, or the reply that says why none does.
pub fn numbered(scope: PlayerScope<'_>, number: usize) -> Result<Act, Box<Reply>> {
    let (story, choices) = (scope.scene.story, scope.scene.choices_of(scope.who));
    let why = match number.checked_sub(1).and_then(|index| choices.get(index)) {
        Some((choice, shown)) if shown.available => {
            return Ok(Act::new(&story.language.verbs[story.yarn.choices[*choice].verb].id));
        }
        Some(_) => Phrase::ChoiceUnavailable,
        None if choices.is_empty() => Phrase::NothingToChoose,
        None => Phrase::NoSuchChoice,
    };
    Err(Box::new(Reply::saying(ReplyStatus::Refused, story.word(why))))
}

/// What some typed text means if a dialogue is waiting, given what it would mean `as_a_command`.
///
/// A number or a choice's whole text always picks it. So do some of its words after `say`. Its first words alone pick it
/// unless they are a command that can be carried out, and any of its words do if they are no command at all.
pub fn understand(scope: PlayerScope<'_>, text: &str, as_a_command: Understanding) -> Understanding {
    let (story, choices) = (scope.scene.story, scope.scene.choices_of(scope.who));
    let typed = words_of(scope, text);
    let is_a_number = matches!(&typed[..], [word] if word.parse::<usize>().is_ok());
    let is_too_late =
        is_a_number && as_a_command.reply.status == ReplyStatus::Unclear && !story.yarn.choices.is_empty();
    if (choices.is_empty() && !is_too_late) || text.trim().is_empty() {
        return as_a_command;
    }
    let is_introduced = typed.len() > 1 && words_of(scope, &story.word(Phrase::TypedChoose)).contains(&typed[0]);
    let rest = &typed[usize::from(is_introduced)..];
    let is_a_command = as_a_command.reply.status == ReplyStatus::Ok;
    let is_unclear = as_a_command.reply.status == ReplyStatus::Unclear && !rest.is_empty();
    let negations = words_of(scope, &story.word(Phrase::TypedNegation));
    let number =
        if let [word] = rest { word.parse().ok().filter(|_| !is_introduced || !text.contains('"')) } else { None };
    let number = number
        .or_else(|| written_exactly(scope, &choices, text.trim()))
        .or_else(|| first_with(scope, &choices, |words| words == typed || words == rest))
        .or_else(|| {
            only_one_with(scope, &choices, |words| !is_a_command && !rest.is_empty() && words.starts_with(rest))
        })
        .or_else(|| {
            only_one_with(scope, &choices, |words| (is_introduced || is_unclear) && are_among(rest, words, &negations))
        });
    let has_only_choices = story.language.verbs.len() == story.yarn.choices.len();
    let Some(number) = number.or(((is_introduced && !is_a_command) || has_only_choices).then_some(0)) else {
        return as_a_command;
    };
    let mut understanding = Understanding::default();
    understanding.discourse = as_a_command.discourse.without_question();
    match numbered(scope, number) {
        Ok(act) => {
            understanding
                .intents
                .extend(story.language.verb_called(&act.verb).map(|it| Intent::new(it, scope.player())));
            understanding.reply.actions.push(act);
        }
        Err(refusal) => understanding.reply = *refusal,
    }
    understanding
}

/// Whether some typed words are all in a choice, in order. They are not if it has a negation just before one and that was
/// not typed, since the player would then say the opposite of what they meant.
fn are_among(typed: &[String], choice: &[String], negations: &[String]) -> bool {
    /// How many words a negation is taken to govern, as in "I don't want to sell".
    const GOVERNED: usize = 3;
    let mut rest = choice;
    typed.iter().all(|typed| {
        let Some(place) = rest.iter().position(|word| word == typed) else { return false };
        let is_denied = rest[..place].iter().rev().take(GOVERNED).any(|word| negations.contains(word));
        rest = &rest[place + 1..];
        !is_denied
    })
}

/// The number of the choice that is some text to the letter, as the menu or a hint has it. Two may differ only in their marks.
fn written_exactly(scope: PlayerScope<'_>, choices: &[(ChoiceId, ChoiceView)], text: &str) -> Option<usize> {
    let story = scope.scene.story;
    let as_hinted = |choice: ChoiceId| PlayerCommand::new(scope.who, story.yarn.choices[choice].verb).as_typed(story);
    let is_it =
        |(id, shown): &(ChoiceId, ChoiceView)| shown.available && (shown.text == text || as_hinted(*id) == text);
    choices.iter().position(is_it).map(|index| index + 1)
}

/// The same for a speech recogniser's hypotheses, of which the first that picks a choice is taken.
pub fn understand_heard(scope: PlayerScope<'_>, hypotheses: &[impl AsRef<str>], best: Understanding) -> Understanding {
    for heard in hypotheses.iter().map(AsRef::as_ref) {
        let mut as_a_command = Understanding::default();
        as_a_command.discourse = best.discourse.clone();
        as_a_command.reply.status = best.reply.status;
        let mut understanding = understand(scope, &in_digits(scope, heard), as_a_command);
        if !understanding.intents.is_empty() {
            understanding.reply.heard = Some(heard.to_owned());
            return understanding;
        }
    }
    best
}

/// A recogniser may spell out the number of a choice. A choice that has that very word for its text comes first.
fn in_digits(scope: PlayerScope<'_>, heard: &str) -> String {
    let (choices, words) = (scope.scene.choices_of(scope.who), words_of(scope, heard));
    let spelled =
        |number: usize| words_of(scope, &scope.scene.story.phrases.formatted(number as f64, NumberFormat::Words));
    let number = first_with(scope, &choices, |text| text == words)
        .or_else(|| (1..=choices.len()).find(|&it| spelled(it) == words));
    number.map_or_else(|| heard.to_owned(), |number| number.to_string())
}

fn words_of(scope: PlayerScope<'_>, text: &str) -> Vec<String> {
    let words = scope.scene.story.language.split(text).into_iter().map(|word| word.spelling);
    let words = words.filter(|word| word.starts_with(char::is_alphanumeric));
    words.map(|word| without_accents(&word)).collect()
}

/// The numbers of the choices whose words pass a test, the available ones first.
fn numbers_with(
    scope: PlayerScope<'_>,
    choices: &[(ChoiceId, ChoiceView)],
    test: impl Fn(&[String]) -> bool,
) -> Vec<(bool, usize)> {
    let passing = choices.iter().zip(1..).filter(|((_, shown), _)| test(&words_of(scope, &shown.text)));
    let mut numbers: Vec<_> = passing.map(|((_, shown), number)| (!shown.available, number)).collect();
    numbers.sort_unstable();
    numbers
}

fn first_with(
    scope: PlayerScope<'_>,
    choices: &[(ChoiceId, ChoiceView)],
    test: impl Fn(&[String]) -> bool,
) -> Option<usize> {
    numbers_with(scope, choices, test).first().map(|&(_, number)| number)
}

fn only_one_with(
    scope: PlayerScope<'_>,
    choices: &[(ChoiceId, ChoiceView)],
    test: impl Fn(&[String]) -> bool,
) -> Option<usize> {
    match numbers_with(scope, choices, test)[..] {
        [(false, number)] | [(false, number), (true, _), ..] => Some(number),
        _ => None,
    }
}
