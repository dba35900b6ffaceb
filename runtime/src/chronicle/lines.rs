//! Inputs and events as the lines of a chronicle. Those are for an instructor, so they are not phrases.

use callboard_model::{Event, EventKind, ReplyStatus, capitalised, spaced};
use callboard_narration::EventTeller;
use serde_json::Value;

use super::entry::{Happened, Line, LineKind, PointNews};
use crate::input::{Input, Outcome};
use crate::story::Story;

/// What an operator or a host did, if a reader would want to know of it and no event tells.
pub fn of_input(story: &Story, input: &Input) -> Option<Line> {
    let line = |kind, text| Some(Line { kind, who: None, text });
    match input {
        Input::Control { id } => {
            line(LineKind::Control, story.0.controls.iter().find(|control| control.id == *id)?.label.clone())
        }
        Input::Signal { name, by } => {
            Some(Line { kind: LineKind::Signal, who: by.clone(), text: capitalised(&spaced(name)) })
        }
        Input::Set { name, value } => line(LineKind::Set, format!("{name} is set to {}", in_words(story, value))),
        // What a host says of its own people is tracking data, as their positions are.
        Input::SetProperty { of, .. } if story.character(of).is_ok_and(|who| story.0.characters[who].is_hosted) => None,
        Input::SetProperty { of, name, value } => {
            let owner = story.name_or_id(of);
            line(LineKind::Set, format!("For {owner}, {name} is set to {}", in_words(story, value)))
        }
        Input::Direct { who, order, .. } => {
            line(LineKind::Order, capitalised(&format!("{} is ordered to {}", story.name_or_id(who), order.trim())))
        }
        _ => None,
    }
}

/// What `replay` prints for an input that has a line in the chronicle, or for an instructor's note.
pub fn input_in_replay(story: &Story, input: &Input) -> Option<String> {
    let named = |who: &Option<String>| who.as_ref().map(|who| format!(" ({})", story.name_or_id(who)));
    if let Input::Note { text, t, who } = input {
        let (time, about) = (t.unwrap_or_default(), named(who).unwrap_or_default());
        return Some(match text {
            Some(text) => format!("[note] At {time}{about}: {text}"),
            None => format!("[bookmark] At {time}{about}"),
        });
    }
    let Line { kind, who, text } = of_input(story, input)?;
    let tag = if kind == LineKind::Signal { "signal" } else { "operator" };
    Some(format!("[{tag}] {text}{}", named(&who).unwrap_or_default()))
}

fn in_words(story: &Story, value: &Value) -> String {
    match value {
        Value::Null => "nobody".to_owned(),
        Value::String(text) => story.name_or_id(text).to_owned(),
        other => other.to_string(),
    }
}

/// A command in the player's own words, with the answer if it was not carried out.
pub fn of_command(input: &Input, outcome: &Outcome) -> Option<Line> {
    let (Input::Command { who, hypotheses, .. }, Outcome::Replied(reply)) = (input, outcome) else { return None };
    let words = reply.heard.as_ref().or(hypotheses.first())?.trim();
    let text = if reply.status == ReplyStatus::Ok {
        format!("“{words}”")
    } else {
        format!("“{words}” Not done: {}", reply.message)
    };
    Some(Line { kind: LineKind::Command, who: Some(who.clone()), text })
}

/// What an event adds to the chronicle. `teller` must be one that tells everything.
///
/// A `command` event is told only if it came from an act (`is_of_act`). A typed command already has a line of its own.
pub fn of_event(story: &Story, teller: &mut EventTeller, event: &Event, is_of_act: bool) -> Option<Happened> {
    let point = |id: &String, stands| Some(Happened::Point { id: id.clone(), stands });
    let mut told = || teller.tell(event);
    let (kind, who, text) = match &event.kind {
        EventKind::PointOpened { point: id, deadline, .. } => return point(id, PointNews::Due((*deadline)?)),
        EventKind::Violation { point: id, .. } => return point(id, PointNews::Overdue),
        EventKind::PlotPoint { id, .. } => return point(id, PointNews::Reached),
        EventKind::Ending { id, .. } => return Some(Happened::Ended { ending: id.clone() }),
        EventKind::Command { who, .. } if is_of_act => {
            (LineKind::Command, Some(who), format!("“{}”", told()?.split_once("> ")?.1))
        }
        EventKind::Chosen { who, .. } => (LineKind::Command, Some(who), told()?),
        EventKind::Say { who, text, .. } => (LineKind::Speech, Some(who), format!("“{text}”")),
        EventKind::Action { who, .. } | EventKind::Performance { who, .. } => (LineKind::Action, Some(who), told()?),
        EventKind::Enter { who, .. } => (LineKind::Movement, Some(who), told()?),
        EventKind::Learn { who, text, .. } if !text.is_empty() => (LineKind::Discovery, Some(who), told()?),
        EventKind::Narration { toward: None, .. } if event.witnesses.len() == 1 && story.0.players.len() > 1 => {
            (LineKind::Aside, event.witnesses.first(), told()?)
        }
        EventKind::Narration { .. } => (LineKind::Narration, None, told()?),
        EventKind::Direction { id, point, .. } => {
            (LineKind::Direction, None, capitalised(&format!("{}, to help with “{}”", spaced(id), spaced(point))))
        }
        EventKind::Fault { message, .. } => (LineKind::Fault, None, capitalised(message)),
        _ => return None,
    };
    Some(Happened::Line(Line { kind, who: who.cloned(), text }))
}
