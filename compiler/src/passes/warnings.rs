//! What compiles, but will probably go wrong in play.

use callboard_model::*;
use pathfinding::directed::bfs::bfs_reach;

use super::declare;
use crate::diagnostic::Report;
use crate::read::Outline;

pub fn give(story: &Story, outline: &Outline, report: &Report) {
    if !report.has_errors() {
        cut_off_rooms(story, outline, report);
        unfillable_roles(story, outline, report);
    }
}

fn cut_off_rooms(story: &Story, outline: &Outline, report: &Report) {
    let areas = &story.map.areas;
    let joined_to =
        |room: RoomId| bfs_reach(room, |&room| areas[room].exits.iter().map(|exit| exit.to)).collect::<Vec<_>>();
    let Some(main) = areas.ids().rev().map(joined_to).max_by_key(Vec::len) else { return };
    for (_, entry) in areas.ids().zip(outline.rooms.iter()).filter(|(room, _)| !main.contains(room)) {
        let message = format!("no door, opening or stairs lead from `{}` to this room", story.room_id(main[0]));
        report.warn(entry.key.span, message, "stairs need open air above them, and floor beyond their top".to_owned());
    }
}

fn unfillable_roles(story: &Story, outline: &Outline, report: &Report) {
    for (role, entry) in story.roles.iter().zip(declare::role_entries(outline, report)) {
        if story.kinds[role.kind].members.is_empty() {
            let hint = format!("nothing in the story is of the kind `{}`", story.kinds[role.kind].id);
            report.warn(entry.key.span, "nobody can play this role", hint);
        }
    }
}
