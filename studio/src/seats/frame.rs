//! The `studio.frame` notification for a trainee or a screen. Nothing is in it that is not named here.

use callboard_runtime::{CharacterOverview, DoorOverview, Drama, ThingOverview};
use serde_json::{Map, Value, json};

use super::register::Seat;
use super::viewpoint::{Setting, Viewpoint};
use crate::log::{Entry, LogCursor};
use crate::session::Session;

/// The events that a screen is told of.
const ON_SCREEN: [&str; 2] = ["say", "action"];

/// How much one seat has been told. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct SeatCursor {
    /// With the fingerprint of the story that it is of.
    setting: Option<(u64, Setting)>,
    log: LogCursor,
    /// The last frame, less its story and log.
    snapshot: Value,
}

/// The next frame for a seat. There is none if it would say nothing new, since even its coming would tell something.
pub fn next(session: &Session<'_>, seat: &Seat, told: &mut SeatCursor) -> Option<String> {
    let drama = session.timeline.drama();
    let (story, viewpoint) = (drama.story().compiled(), Viewpoint::of(drama, seat));
    let snapshot = json!({
        "seat": {"role": seat.role(), "who": seat.player()},
        "setup": {"recording": drama.is_recording()},
        "timeline": {"playing": session.clock.is_running, "speed": session.clock.speed},
        "state": state(drama, seat, viewpoint),
    });
    let setting = (story.fingerprint, viewpoint.setting());
    let is_new_setting = told.setting.as_ref() != Some(&setting);
    let (replaces, news) = session.timeline.log().news(drama.history().now(), &mut told.log);
    let entries: Vec<_> = news.filter_map(|entry| as_perceived(entry, seat)).collect();
    if snapshot == told.snapshot && !is_new_setting && !replaces && entries.is_empty() {
        return None;
    }

    let mut frame = snapshot.clone();
    frame["log"] = json!({"replaces": replaces, "entries": entries});
    if is_new_setting {
        frame["story"] = setting.1.describe(story);
    }
    (told.setting, told.snapshot) = (Some(setting), snapshot);
    Some(json!({"jsonrpc": "2.0", "method": "studio.frame", "params": frame}).to_string())
}

fn state(drama: &Drama, seat: &Seat, viewpoint: Viewpoint<'_>) -> Value {
    let (all, story) = (drama.overview(), viewpoint.scene.story);
    let visited = story.map.areas.ids().filter(|&room| viewpoint.has_visited(room));
    let characters = all.characters.iter().filter(|who| viewpoint.sees_id(&who.id));
    let things = all.things.iter().filter(|thing| thing.holder.is_none() && viewpoint.sees_id(&thing.id));
    let doors = all.doors.iter().filter(|door| viewpoint.sees_id(&door.id));
    json!({
        "t": all.t,
        "ended": all.ended,
        "rooms": visited.map(|room| json!({"id": story.room_id(room)})).collect::<Value>(),
        "characters": characters.map(|who| character(who, seat, viewpoint)).collect::<Value>(),
        "things": things.map(thing).collect::<Value>(),
        // A lock cannot be seen.
        "doors": doors.map(|DoorOverview { id, open, .. }| json!({"id": id, "open": open})).collect::<Value>(),
    })
}

fn thing(ThingOverview { id, room, x, y, layer, .. }: &ThingOverview) -> Value {
    json!({"id": id, "room": room, "x": x, "y": y, "layer": layer})
}

fn character(who: &CharacterOverview, seat: &Seat, viewpoint: Viewpoint<'_>) -> Value {
    let CharacterOverview { id, name, room, x, y, layer, facing, visible, .. } = who;
    let story = viewpoint.scene.story;
    // The overview's `doing` may be the name of an option, which is the inside of a mind.
    let doing = story.entity_called(id).and_then(|entity| viewpoint.scene.doing(story.as_character(entity)?));
    let if_seen = |other: &Option<String>| other.clone().filter(|other| viewpoint.sees_id(other));
    let route: &[_] = if seat.player() == Some(id) { &who.route } else { &[] };
    json!({
        "id": id, "name": name, "room": room, "x": x, "y": y, "layer": layer, "facing": facing, "visible": visible,
        "doing": doing.unwrap_or_default(),
        "gaze": if_seen(&who.gaze),
        "holder": if_seen(&who.holder),
        "route": route,
        // The words come in the log, to those who hear them.
        "speech": who.speech.as_ref().map(|_| Map::new()),
    })
}

/// An entry of the log in the seat's own words, if the seat perceived it.
fn as_perceived(entry: &Entry, seat: &Seat) -> Option<Value> {
    let entry: Value = serde_json::from_str(entry.json.get()).ok()?;
    let kind = entry["type"].as_str()?;
    let words = match seat.player() {
        Some(who) if kind == "command" && entry["who"] == who => &entry["words"],
        Some(who) => &entry["heard"][who],
        None if ON_SCREEN.contains(&kind) => &entry["words"],
        None => return None,
    };
    // Any other type would tell which words are the director's doing, or the plot's.
    let shown_as = if ["say", "action", "command", "ending"].contains(&kind) { kind } else { "narration" };
    let mut perceived = json!({"t": entry["t"], "type": shown_as, "words": words.as_str()?});
    if kind == "say" {
        for field in ["who", "text", "seconds"] {
            perceived[field] = entry[field].clone();
        }
    }
    Some(perceived)
}
