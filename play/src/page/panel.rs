//! What a player's page shows beside the stage: choices, thoughts, the journal, and what they can do.

use callboard_model::{Act, Phrase, PossessedView, Vector, View, capitalised};
use callboard_protocol::object;
use callboard_runtime::{Story, narration};
use serde_json::{Value, json};

use crate::deeds;
use crate::own_commands::OwnCommand;

pub fn of(story: &Story, view: &View) -> Value {
    let deed = |act: &Act| {
        let words = deeds::as_typed(story, &view.who, act).ok()?;
        Some(object([("words", capitalised(&words).into()), ("act", json!(act))]))
    };
    let choices =
        view.choices.iter().map(|it| object([("text", it.text.as_str().into()), ("available", it.available.into())]));
    let journal = narration::journal(story.compiled(), view).into_iter();
    let in_sight = view.known.iter().filter(|known| known.in_sight && known.kind != "room");
    let words = |command: OwnCommand| Value::from(command.word(story));
    object([
        ("choices", choices.collect()),
        ("mind", view.possessed.as_ref().map(|host| mind(story, host)).into()),
        ("journal", journal.map(|(fact, source)| object([("fact", fact.into()), ("source", source.into())])).collect()),
        ("exits", view.exits.iter().filter_map(|it| exit(story, view, &it.room)).collect()),
        ("nearby", in_sight.map(|known| known.id.as_str()).collect()),
        ("deeds", deeds::offered(story, view).filter_map(deed).collect()),
        ("hint", view.hint.as_ref().map(|hint| hint.toward.as_str()).into()),
        (
            "commands",
            object([
                ("wait", words(OwnCommand::Wait)),
                ("hint", words(OwnCommand::Hint)),
                ("undo", words(OwnCommand::Undo)),
                ("help", words(OwnCommand::Help)),
                ("switch", (story.players().len() > 1).then(|| words(OwnCommand::Switch)).into()),
            ]),
        ),
    ])
}

/// A way out, with a place a stride or two inside the room that it leads to, where its name can be shown.
fn exit(story: &Story, view: &View, to: &str) -> Option<Value> {
    const INSIDE: f64 = 1.5;
    let story = story.compiled();
    let here = story.as_room(story.entity_called(view.room.as_ref()?)?)?;
    let exit = story.map.areas[here].exits.iter().find(|exit| story.room_id(exit.to) == to)?;
    let [from, through] = [exit.from, exit.through].map(|cell| story.map.centre(cell));
    let Vector { x, y, z } = through + (through - from).level().unit().unwrap_or_default() * INSIDE;
    Some(object([("room", to.into()), ("position", [x, y, z].as_slice().into())]))
}

fn mind(story: &Story, host: &PossessedView) -> Value {
    let thoughts = host.thoughts.iter().map(|thought| {
        let text = narration::thought(story.compiled(), thought);
        object([("text", text.into()), ("can_tip", (thought.can_tip && !thought.running).into())])
    });
    object([
        ("title", story.word(Phrase::MindTitle { who: story.noun(&host.id) }).into()),
        ("anxiety", host.anxiety.into()),
        ("thoughts", thoughts.collect()),
    ])
}
