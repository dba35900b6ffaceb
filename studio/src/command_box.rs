//! What is typed into the page, which is read and answered as it is in the terminal.

use callboard_play::answers::{self, aside};
use callboard_play::{OwnCommand, Question, TypedLine, Wait, is_farewell};
use callboard_protocol::envelope::Fault;
use callboard_runtime::narration::Paragraph;
use callboard_runtime::{Input, ReplyStatus, Seconds, Transcript};
use serde_json::{Value, json};

use crate::session::Session;

/// The terminal's commands that the studio has no use for.
const LACKS: [OwnCommand; 3] = [OwnCommand::Save, OwnCommand::Restore, OwnCommand::Quit];

/// Does what the player `who` has typed. The result is that of `command`, with the `paragraphs` of any answer that is
/// not the story's, and `who` the next line is for.
pub fn enter(session: &mut Session<'_>, who: &str, typed: &str) -> Result<Value, Fault> {
    let drama = session.timeline.drama_to_ask();
    let answer = match TypedLine::read(typed, drama, who) {
        _ if is_farewell(drama.story(), typed) => {
            vec![aside("To close the studio, press Ctrl-C where you started it.")]
        }
        TypedLine::ForTheStory => return tell_the_story(session, who, typed, false),
        TypedLine::Question(question) => {
            let is_hint = matches!(question, Question::Hint);
            let answer = answers::to(question, drama, who, &session.hints_given, &LACKS)?;
            session.hints_given.extend(answer.iter().filter(|_| is_hint).cloned());
            answer
        }
        TypedLine::Undo => match session.undo() {
            Some(turn) => vec![answers::undone(&turn, session.timeline.drama(), who)],
            None => vec![answers::nothing_to_undo(session.timeline.drama().story())],
        },
        TypedLine::Wait(time) => {
            wait(session, who, time)?;
            Vec::new()
        }
        TypedLine::Switch(other) => return Ok(answered(&[answers::switched(drama.story(), &other)], &other)),
        TypedLine::Save(_) | TypedLine::Restore(_) => {
            vec![aside("The studio has no saved games. Its timeline goes back to any moment.")]
        }
        TypedLine::Mistaken(why) => vec![aside(why)],
    };
    Ok(answered(&answer, who))
}

/// Gives a typed line to the story as a command.
pub fn tell_the_story(session: &mut Session<'_>, who: &str, typed: &str, is_seated: bool) -> Result<Value, Fault> {
    let command = Input::Command { who: who.into(), hypotheses: vec![typed.into()], is_typed: true, is_seated };
    let mut reply = json!(session.give(command)?);
    (reply["paragraphs"], reply["who"]) = (json!([]), json!(who));
    Ok(reply)
}

pub fn answered(paragraphs: &[Paragraph], who: &str) -> Value {
    let lines: Vec<_> = paragraphs.iter().map(|paragraph| paragraph.text.as_str()).collect();
    json!({"status": ReplyStatus::Ok, "message": lines.join("\n"), "actions": [], "paragraphs": paragraphs, "who": who})
}

fn wait(session: &mut Session<'_>, who: &str, time: Option<Seconds>) -> Result<(), Fault> {
    let typed = OwnCommand::Wait.word(session.timeline.drama().story());
    session.timeline.begin_turn(&typed);
    if let Some(time) = time {
        session.step(time);
        return Ok(());
    }
    let drama = session.timeline.drama();
    let mut wait = Wait::new(drama, Transcript::for_player(drama, who)?);
    while let Some(time) = wait.next_step(session.timeline.drama()).filter(|_| !session.is_stopping()) {
        wait.listen(&session.step(time));
    }
    Ok(())
}
