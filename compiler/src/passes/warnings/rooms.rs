//! Rooms that nobody can get to.

use std::collections::BTreeSet;

use callboard_model::{Change, Effect, EntityId, Exit, Property, RoomId, Start, Story};
use pathfinding::directed::bfs::bfs_reach;

use super::FixedValues;
use crate::diagnostic::Report;
use crate::read::Outline;

/// Rooms that are not joined to the largest part of the world, nor to a room that an effect moves someone to. Of parts
/// that are as large, one that a player starts in counts as the largest.
pub fn cut_off(fixed: &FixedValues<'_>, outline: &Outline, report: &Report) {
    let story = fixed.story;
    let has_a_player = |part: &BTreeSet<RoomId>| {
        story.players.iter().filter_map(|who| starting_room(story, who.entity())).any(|room| part.contains(&room))
    };
    let (mut seen, mut main) = (BTreeSet::<RoomId>::new(), BTreeSet::new());
    for room in story.map.areas.ids() {
        if !seen.contains(&room) {
            let part = joined_to(story, vec![room], |_| true);
            seen.extend(&part);
            main = if (part.len(), has_a_player(&part)) > (main.len(), has_a_player(&main)) { part } else { main };
        }
    }
    let Some(&first) = main.first() else { return };
    let reached = joined_to(story, destinations(fixed).chain([first]).collect(), |_| true);
    for (_, entry) in story.map.areas.ids().zip(outline.rooms.iter()).filter(|(room, _)| !reached.contains(room)) {
        let message = format!("no door, opening or stairs lead from `{}` to this room", story.room_id(first));
        let hint = match story.map.layers {
            1 => "draw a door (`+`) or a gap in its wall",
            _ => "stairs need open air above them, and floor beyond their top",
        };
        report.warn(entry.key.span, message, format!("{hint}, unless it is to be reached by a climb or a leap"));
    }
}

/// Rooms that the plot sends someone to, behind doors that are never unlocked.
pub fn locked_for_ever(fixed: &FixedValues<'_>, outline: &Outline, report: &Report) {
    let story = fixed.story;
    let is_passable =
        |exit: &Exit| exit.door.and_then(|door| fixed.property(door, Property::LOCKED)) != Some(true.into());
    for (point, entry) in story.plot.iter().zip(outline.plot.iter()) {
        for (index, precondition) in point.preconditions.iter().enumerate() {
            let Some(destination) = super::walks::Destination::of(fixed, precondition) else { continue };
            let Some(from) = starting_room(story, destination.who) else { continue };
            let Some(to) = story.map.cells[destination.cell].room else { continue };
            let starts: Vec<_> = destinations(fixed).chain([from]).collect();
            if fixed.property(destination.who, Property::INTANGIBLE) == Some(false.into())
                && !joined_to(story, starts.clone(), is_passable).contains(&to)
                && joined_to(story, starts, |_| true).contains(&to)
            {
                let message = format!("`{}` cannot get to `{}`", story.id_of(destination.who), story.room_id(to));
                let hint = "every way there has a locked door, and nothing unlocks one";
                report.warn(super::precondition_span(entry, index), message, hint);
            }
        }
    }
}

/// The rooms that effects move characters to by name.
fn destinations(fixed: &FixedValues<'_>) -> impl Iterator<Item = RoomId> {
    let story = fixed.story;
    let moves_someone = |effect: &&&Effect| {
        effect.change == Change::MoveTo
            && fixed.entity(&effect.arguments[0]).is_none_or(|it| story.as_character(it).is_some())
    };
    fixed
        .effects
        .iter()
        .filter(moves_someone)
        .filter_map(|effect| starting_room(story, fixed.entity(&effect.arguments[1])?))
}

fn starting_room(story: &Story, entity: EntityId) -> Option<RoomId> {
    let Start::At(cell) = story.entities[entity].starts else { return None };
    story.map.cells[cell].room
}

fn joined_to(story: &Story, starts: Vec<RoomId>, is_passable: impl Fn(&Exit) -> bool) -> BTreeSet<RoomId> {
    let next = |room: &Option<RoomId>| match *room {
        None => starts.iter().copied().map(Some).collect::<Vec<_>>(),
        Some(room) => {
            story.map.areas[room].exits.iter().filter(|exit| is_passable(exit)).map(|exit| Some(exit.to)).collect()
        }
    };
    bfs_reach(None, next).flatten().collect()
}
