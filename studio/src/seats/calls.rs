//! The methods that a trainee or a screen may call. Every other is refused in the same words, whether or not it exists.

use callboard_model::{Phrase, Vector};
use callboard_play::answers::{self, aside};
use callboard_play::{OwnCommand, Question, TypedLine, is_farewell};
use callboard_protocol::envelope::{Fault, METHOD_NOT_FOUND};
use callboard_protocol::{Call, Parameters, player_id};
use callboard_runtime::{ChoiceView, ReplyStatus};
use serde_json::{Value, json};

use super::register::Seat;
use super::viewpoint::Viewpoint;
use crate::command_box::{answered, tell_the_story};
use crate::session::Session;

/// The protocol's questions that a screen may ask. They tell only what is on stage.
const SCREENS_QUESTIONS: [&str; 3] = ["frame", "stage.set", "stage.frame"];

/// The commands that would move the clock, show the plot or change seats.
const WITHHELD_COMMANDS: [OwnCommand; 8] = [
    OwnCommand::Wait,
    OwnCommand::Hint,
    OwnCommand::Undo,
    OwnCommand::Save,
    OwnCommand::Restore,
    OwnCommand::Switch,
    OwnCommand::Why,
    OwnCommand::Quit,
];

pub fn call(session: &mut Session<'_>, seat: &Seat, method: &str, given: &mut Parameters) -> Result<Value, Fault> {
    match (seat, method) {
        (_, "describe") => {
            let drama = session.timeline.drama();
            Ok(Viewpoint::of(drama, seat).setting().describe(drama.story().compiled()))
        }
        (Seat::Trainee(who), "view") => {
            must_be_own(session, who, given)?;
            view(session, who)
        }
        (Seat::Trainee(who), "studio.type") => {
            let text: String = given.required("text")?;
            must_be_own(session, who, given)?;
            enter(session, who, text.trim())
        }
        (Seat::Trainee(who), "studio.walk") => {
            let spot = [given.required("x")?, given.required("y")?];
            let layer = given.optional("layer")?.unwrap_or_default();
            must_be_own(session, who, given)?;
            walk(session, who, spot, layer)
        }
        (Seat::Screen, _) if SCREENS_QUESTIONS.contains(&method) => {
            match callboard_protocol::read(session.timeline.drama_to_ask(), method, given)? {
                Call::Answered(answer) => Ok(answer),
                Call::Step(_) | Call::Input(_) => Err(not_allowed()),
            }
        }
        _ => Err(not_allowed()),
    }
}

fn not_allowed() -> Fault {
    Fault::new(METHOD_NOT_FOUND, "this seat has no such method")
}

/// Reads the next parameter as `who`, which may be left out.
fn must_be_own(session: &Session<'_>, own: &str, given: &mut Parameters) -> Result<(), Fault> {
    if given.optional::<String>("who")?.is_some_and(|who| who != own) {
        return Err(Fault::invalid("a seat can play only its own character"));
    }
    // An edit may have taken the player away.
    player_id(session.timeline.drama(), Some(own.into())).map(drop)
}

/// The parts of `view` that a frame lacks. A choice that is not on offer keeps its place, and loses its words.
fn view(session: &mut Session<'_>, who: &str) -> Result<Value, Fault> {
    let view = session.timeline.drama_to_ask().player(Some(who))?.view();
    let choice = |it: &ChoiceView| json!({"text": if it.available { &it.text } else { "" }, "available": it.available});
    let choices: Value = view.choices.iter().map(choice).collect();
    Ok(json!({"who": who, "room": view.room, "busy": view.busy, "possessed": view.possessed, "choices": choices}))
}

fn enter(session: &mut Session<'_>, who: &str, typed: &str) -> Result<Value, Fault> {
    let is_paused = is_paused(session);
    let drama = session.timeline.drama_to_ask();
    let refusal = match TypedLine::read(typed, drama, who) {
        _ if is_farewell(drama.story(), typed) => Phrase::NotFromASeat,
        TypedLine::Question(question @ (Question::Help | Question::Journal | Question::Map)) => {
            return Ok(answered(&answers::to(question, drama, who, &[], &WITHHELD_COMMANDS)?, who));
        }
        TypedLine::ForTheStory if is_paused => Phrase::ExercisePaused,
        TypedLine::ForTheStory => return tell_the_story(session, who, typed, true),
        TypedLine::Wait(_) | TypedLine::Mistaken(_) => Phrase::NoWaitingInASeat,
        _ => Phrase::NotFromASeat,
    };
    Ok(refused(session, who, refusal))
}

fn walk(session: &mut Session<'_>, who: &str, [x, y]: [f64; 2], layer: usize) -> Result<Value, Fault> {
    if is_paused(session) {
        return Ok(refused(session, who, Phrase::ExercisePaused));
    }
    let drama = session.timeline.drama();
    let (map, setting) = (&drama.story().compiled().map, Viewpoint::of(drama, &Seat::Trainee(who.into())).setting());
    if !setting.has_floor(map, map.column_at(Vector { x, y, z: 0.0 }), layer) {
        return Err(Fault::invalid("you know of no floor there"));
    }
    session.walk(who.into(), [x, y], layer)
}

/// A rewind always pauses, so this also keeps a trainee from replacing what the instructor is looking back over.
fn is_paused(session: &Session<'_>) -> bool {
    !session.clock.is_running && !session.timeline.drama().has_ended()
}

fn refused(session: &Session<'_>, who: &str, why: Phrase<'_>) -> Value {
    let mut reply = answered(&[aside(session.timeline.drama().story().word(why))], who);
    reply["status"] = json!(ReplyStatus::Refused);
    reply
}
