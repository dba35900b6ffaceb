//! The answers to what a player can ask in any story.

use callboard_model::Phrase;
use callboard_runtime::narration::{self, Paragraph, Tone};
use callboard_runtime::{Drama, Error, Story};

use crate::known_map::KnownMap;
use crate::map_text;
use crate::own_commands::OwnCommand;
use crate::typed_line::Question;

/// The answer to a question of the player `who`, who has been `told` so much.
/// `help` leaves out the commands that a front end `lacks`.
///
/// # Errors
/// If there is no such player.
pub fn to(
    question: Question<'_>,
    drama: &mut Drama,
    who: &str,
    told: &[Paragraph],
    lacks: &[OwnCommand],
) -> Result<Vec<Paragraph>, Error> {
    Ok(match question {
        Question::Help => help(drama, who, lacks)?,
        Question::Hint => vec![hint(drama, who, told)?],
        Question::Journal => journal(drama, who)?,
        Question::Map => map(&KnownMap::of(drama.scene(), drama.story().player(Some(who))?)),
        Question::Why(about) => vec![aside(explanation(drama, about))],
    })
}

/// Words from outside the story.
pub fn aside(text: impl Into<String>) -> Paragraph {
    Paragraph::new(Tone::Aside, text)
}

fn help(drama: &mut Drama, who: &str, lacks: &[OwnCommand]) -> Result<Vec<Paragraph>, Error> {
    let (verbs, story) = (drama.player(Some(who))?.help(), drama.story());
    let wait = OwnCommand::Wait.word(story);
    let mut entries: Vec<_> = verbs.into_iter().filter(|it| it.usage != wait).map(|it| (it.usage, it.text)).collect();
    let own = OwnCommand::of_use_in(story).filter(|command| !lacks.contains(command));
    entries.extend(own.filter_map(|command| Some((command.usage(story), story.word(command.help()?)))));
    Ok(Paragraph::entries(&entries))
}

/// The gentlest hint that the player has not been `told`, or failing that the plainest again.
fn hint(drama: &Drama, who: &str, told: &[Paragraph]) -> Result<Paragraph, Error> {
    let Some(ladder) = drama.ladder_of_hints(Some(who))? else {
        return Ok(aside(drama.story().word(Phrase::NoEndingToHintAt)));
    };
    let is_told = |hint: &String| told.iter().any(|it| it.tone == Tone::Aside && it.text == *hint);
    let hint = ladder.iter().find(|hint| !is_told(hint)).or(ladder.last());
    Ok(aside(hint.cloned().unwrap_or_else(|| drama.story().word(Phrase::NoHint))))
}

/// The choices that the player `who` can pick from now. Each keeps its number in the whole menu.
pub fn choices(drama: &Drama, who: &str) -> Vec<Paragraph> {
    let story = drama.story();
    let offered = story.player(Some(who)).ok().filter(|_| !drama.has_ended()).map(|who| drama.scene().choices_of(who));
    let available = offered.into_iter().flatten().zip(1_usize..).filter(|((_, choice), _)| choice.available);
    let rows =
        available.map(|((_, it), number)| (story.word(Phrase::ChoiceNumber { number: &number.to_string() }), it.text));
    Paragraph::entries(&rows.collect::<Vec<_>>())
}

fn journal(drama: &mut Drama, who: &str) -> Result<Vec<Paragraph>, Error> {
    let view = drama.player(Some(who))?.view();
    let story = drama.story();
    let entries = narration::journal(story.compiled(), &view);
    if entries.is_empty() {
        return Ok(vec![aside(story.word(Phrase::JournalEmpty))]);
    }
    Ok(entries
        .iter()
        .map(|(fact, source)| Paragraph::new(Tone::Clue, story.word(Phrase::JournalEntry { fact, source })))
        .collect())
}

fn map(known: &KnownMap) -> Vec<Paragraph> {
    let rows = map_text::draw(known, 1).into_iter().map(|row| row.into_iter().map(|(glyph, _)| glyph).collect());
    let key: String = map_text::key(known).into_iter().map(|((glyph, _), name)| format!("{glyph}{name}")).collect();
    rows.chain([key]).map(|row: String| Paragraph::new(Tone::Entry, row.trim_end())).collect()
}

/// Says what `undo` has taken back, and where and when that has left the player `who`.
pub fn undone(turn: &str, drama: &Drama, who: &str) -> Paragraph {
    resumed(&drama.story().word(Phrase::Undone { typed: turn }), drama, who)
}

pub fn nothing_to_undo(story: &Story) -> Paragraph {
    aside(story.word(Phrase::NothingToUndo))
}

/// Says whose place a person has taken.
pub fn switched(story: &Story, who: &str) -> Paragraph {
    aside(story.word(Phrase::Switched { who: story.noun(who) }))
}

/// Says `how` a jump came about, and where and when it has left the player `who`.
pub fn resumed(how: &str, drama: &Drama, who: &str) -> Paragraph {
    let scene = drama.scene();
    let room = drama.story().player(Some(who)).ok().and_then(|who| scene.place(who.entity()).room);
    let (story, time) = (scene.story, drama.now());
    aside(story.word(match room {
        Some(room) => Phrase::Resumed { how, time, room: story.noun(story.room_entity(room)) },
        None => Phrase::ResumedOffstage { how, time },
    }))
}

/// What `why` says of a character or a plot point.
pub fn explanation(drama: &Drama, about: &str) -> String {
    let why = drama.why(about).or_else(|_| drama.why(&about.to_lowercase().replace(' ', "_")));
    why.map(|why| why.text).unwrap_or_else(|_| {
        let names: Vec<_> = drama.overview().characters.into_iter().map(|character| character.id).collect();
        drama.story().word(Phrase::WhyWhat { characters: &drama.scene().story.phrases.with_commas(&names) })
    })
}
