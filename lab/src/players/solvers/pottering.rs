//! What a player does with no aim in mind.

use callboard_runtime::{Act, View};

use crate::luck::Luck;
use crate::players::memory::Memory;
use crate::players::offers::{self, EXAMINE, GO, offered};

/// Examines something, goes up to someone, waits or moves on. It uses none of the story's own verbs, but
/// answers when a dialogue is waiting for it.
pub fn potter<'a>(view: &'a View, memory: &Memory, luck: &mut Luck) -> Option<&'a Act> {
    if !view.choices.is_empty() {
        return luck.least(offers::answers(view), |act| memory.uses(act));
    }
    let chosen = match luck.share() {
        ..0.45 => {
            let things = view.known.iter().filter(|known| known.kind == "thing" && known.room == view.room);
            let new = things.filter(|thing| !memory.has_examined(&thing.id));
            luck.any(new.filter_map(|thing| offered(view, EXAMINE, &thing.id)))
        }
        0.45..0.55 => luck.any(offers::company(view).filter_map(|person| offered(view, GO, &person.id))),
        0.55..0.65 => offers::wait(view),
        _ => None,
    };
    chosen.or_else(|| explore(view, memory, luck)).or_else(|| offers::wait(view))
}

/// Takes the way out that it has taken least.
pub fn explore<'a>(view: &'a View, memory: &Memory, luck: &mut Luck) -> Option<&'a Act> {
    luck.least(offers::ways_out(view), |(room, _)| memory.visits(room)).map(|(_, act)| act)
}
