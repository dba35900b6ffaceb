//! Reading what a view offers.

use callboard_runtime::{Act, Known, Reply, View};

/// The verbs that a test player understands. It knows a story's others only as things to try.
pub const GO: &str = "go";
pub const EXAMINE: &str = "examine";
pub const FOLLOW: &str = "follow";
const WAIT: &str = "wait";
const LOOK: &str = "look";

/// The act with this verb and target, if the view offers it.
pub fn offered<'a>(view: &'a View, verb: &str, target: &str) -> Option<&'a Act> {
    view.actions.iter().find(|act| act.verb == verb && is_about(act, target))
}

pub fn is_about(act: &Act, entity: &str) -> bool {
    act.roles.values().any(|id| id == entity)
}

/// Whether a command was to go to the room that the player is in.
pub fn is_there_already(reply: &Reply, view: &View) -> bool {
    matches!((&reply.actions[..], &view.room), ([act], Some(room)) if act.verb == GO && is_about(act, room))
}

pub fn wait(view: &View) -> Option<&Act> {
    view.actions.iter().find(|act| act.verb == WAIT)
}

/// Going to each neighbouring room, with that room.
pub fn ways_out(view: &View) -> impl Iterator<Item = (&str, &Act)> {
    view.exits.iter().filter_map(|exit| Some((exit.room.as_str(), offered(view, GO, &exit.room)?)))
}

/// The uses of the story's own verbs.
pub fn novelties(view: &View) -> impl Iterator<Item = &Act> {
    view.actions.iter().filter(|act| ![GO, EXAMINE, FOLLOW, WAIT, LOOK].contains(&act.verb.as_str()))
}

/// Picking each of the choices that a dialogue has for them.
pub fn answers(view: &View) -> impl Iterator<Item = &Act> {
    view.actions.iter().filter(|act| view.choices.iter().any(|choice| choice.verb == act.verb))
}

/// Everyone else, where they were last seen.
pub fn people(view: &View) -> impl Iterator<Item = &Known> {
    view.known.iter().filter(|known| known.kind == "character")
}

pub fn company(view: &View) -> impl Iterator<Item = &Known> {
    people(view).filter(|person| person.in_sight)
}
