//! Telling the commands that every story has from those that are the story's own.

use callboard_model::{Phrase, ReplyStatus, Seconds};
use callboard_runtime::{Drama, Story};

use crate::own_commands::OwnCommand;

/// The longest wait that can be asked for.
const WAIT_LIMIT: Seconds = Seconds(3_600.0);

/// What a player has typed.
#[derive(Clone, Debug, PartialEq)]
pub enum TypedLine<'a> {
    /// Something that changes nothing, and has an [answer](crate::answers::to).
    Question(Question<'a>),
    Undo,
    /// For a time, or else until something happens.
    Wait(Option<Seconds>),
    /// Take the place of the player with this id.
    Switch(String),
    /// Each with a name, which may be empty.
    Save(&'a str),
    Restore(&'a str),
    /// One of these commands typed wrongly, and what to say about it.
    Mistaken(String),
    /// Anything else, which is for the story to read.
    ForTheStory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question<'a> {
    Help,
    Hint,
    Journal,
    Map,
    Why(&'a str),
}

impl<'a> TypedLine<'a> {
    /// Reads what the player `who` has typed. Nothing is done.
    pub fn read(typed: &'a str, drama: &mut Drama, who: &str) -> Self {
        let (word, rest) = first_word(typed);
        let Some(command) = OwnCommand::called(drama.story(), &word) else { return Self::ForTheStory };
        match (command, rest) {
            (OwnCommand::Help, "") => Self::Question(Question::Help),
            (OwnCommand::Hint, "") => Self::Question(Question::Hint),
            (OwnCommand::Journal, "") => Self::Question(Question::Journal),
            (OwnCommand::Map, "") => Self::Question(Question::Map),
            (OwnCommand::Undo, "") => Self::Undo,
            (OwnCommand::Wait, "") if !drama.has_ended() => Self::Wait(None),
            (OwnCommand::Wait, time) if !drama.has_ended() && time.starts_with(char::is_numeric) => {
                waiting_time(drama.story(), time).map_or_else(Self::Mistaken, |time| Self::Wait(Some(time)))
            }
            (OwnCommand::Switch, name) => other_player(drama, who, name).map_or(Self::ForTheStory, Self::Switch),
            // A story may have its own use for these words, as in "save the child", or a choice may begin with one.
            (OwnCommand::Save | OwnCommand::Restore | OwnCommand::Why, _)
                if !rest.is_empty() && means_something(drama, who, typed) =>
            {
                Self::ForTheStory
            }
            (OwnCommand::Save, name) if is_said_of_someone(drama.story(), name) => Self::ForTheStory,
            (OwnCommand::Save, name) => Self::Save(name),
            (OwnCommand::Restore, name) => Self::Restore(name),
            (OwnCommand::Why, about) => Self::Question(Question::Why(about)),
            _ => Self::ForTheStory,
        }
    }
}

fn means_something(drama: &mut Drama, who: &str, typed: &str) -> bool {
    let Ok(reply) = drama.player(Some(who)).map(|player| player.parse(typed)) else { return false };
    let story = drama.story().compiled();
    let is_a_choice = |verb: &str| story.yarn.choices.iter().any(|choice| story.language.verbs[choice.verb].id == verb);
    reply.status == ReplyStatus::Ok && reply.actions.iter().any(|act| !act.roles.is_empty() || is_a_choice(&act.verb))
}

/// In a story with several players, the one with this id or name, or with none given the next.
fn other_player(drama: &Drama, who: &str, name: &str) -> Option<String> {
    let story = drama.story();
    let players = Some(story.players()).filter(|players| players.len() > 1)?;
    let name = name.to_lowercase();
    let links = story.compiled().phrases.items(Phrase::TypedSwitchTo);
    let name = links.iter().find_map(|link| name.strip_prefix(link)?.strip_prefix(' ')).unwrap_or(&name);
    if name.is_empty() {
        let next = players.iter().position(|id| id == who)? + 1;
        return Some(players[next % players.len()].clone());
    }
    players.into_iter().find(|id| id == name || story.name_of(id).is_some_and(|it| it.to_lowercase() == name))
}

/// The first word in lower case, and the rest as it was typed.
pub fn first_word(typed: &str) -> (String, &str) {
    let (word, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
    (word.to_lowercase(), rest.trim())
}

/// Whether words are more likely meant for the story than as the name of a file.
fn is_said_of_someone(story: &Story, words: &str) -> bool {
    story.compiled().phrases.items(Phrase::TypedNotAFile).contains(&first_word(words).0)
}

/// The time that `wait` is given, or a sentence that says what is wrong with it.
pub fn waiting_time(story: &Story, typed: &str) -> Result<Seconds, String> {
    match with_short_units(story, typed).parse() {
        Ok(time) if time <= WAIT_LIMIT => Ok(time),
        Ok(_) => Err(story.word(Phrase::WaitTooLong)),
        Err(_) => Err(story.word(Phrase::NotATime { typed })),
    }
}

/// A time with `s`, `m` and `h` in place of the story's words for them.
fn with_short_units(story: &Story, typed: &str) -> String {
    let units = [(Phrase::TypedSeconds, "s"), (Phrase::TypedMinutes, "m"), (Phrase::TypedHours, "h")];
    let shortened = |piece: &str| {
        let (word, after) = piece.split_at(piece.trim_end_matches(|it: char| !it.is_alphabetic()).len());
        let unit = units.iter().find(|(words, _)| story.compiled().phrases.items(*words).iter().any(|it| it == word));
        unit.map_or(word, |&(_, short)| short).to_owned() + after
    };
    typed.to_lowercase().split_inclusive(|it: char| !it.is_alphabetic()).map(shortened).collect()
}

/// Whether a line asks to stop playing.
pub fn is_farewell(story: &Story, typed: &str) -> bool {
    OwnCommand::called(story, &typed.to_lowercase()) == Some(OwnCommand::Quit)
}
