//! Rooms that nobody can get to.

use std::collections::BTreeSet;

use callboard_model::{CellId, Change, Effect, Exit, Property, RoomId, Start, Story};
use pathfinding::directed::bfs::bfs_reach;

use super::FixedValues;
use crate::diagnostic::Report;
use crate::read::Outline;

/// Rooms that are not joined to the largest part of the world, nor to a room that an effect moves someone to.
pub fn cut_off(fixed: &FixedValues<'_>, outline: &Outline, report: &Report) {
    let story = fixed.story;
    let (mut seen, mut main) = (BTreeSet::<RoomId>::new(), BTreeSet::new());
    for room in story.map.areas.ids() {
        if !seen.contains(&room) {
            let part = joined_to(story, vec![room], |_| true);
            seen.extend(&part);
            main = if part.len() > main.len() { part } else { main };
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
    let room_at = |cell: CellId| story.map.cells[cell].room;
    let is_passable =
        |exit: &Exit| exit.door.and_then(|door| fixed.property(door, Property::LOCKED)) != Some(true.into());
    for (point, entry) in story.plot.iter().zip(outline.plot.iter()) {
        for (index, precondition) in point.preconditions.iter().enumerate() {
            let Some(destination) = super::walks::Destination::of(fixed, precondition) else { continue };
            let Start::At(start) = story.entities[destination.who].starts else { continue };
            let (Some(from), Some(to)) = (room_at(start), room_at(destination.cell)) else { continue };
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
    fixed.effects.iter().filter(moves_someone).filter_map(|effect| {
        let Start::At(cell) = story.entities[fixed.entity(&effect.arguments[1])?].starts else { return None };
        story.map.cells[cell].room
    })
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
