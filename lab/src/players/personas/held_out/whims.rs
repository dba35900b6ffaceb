//! Trying a story's own verbs on one chosen person or thing.

use callboard_runtime::Act;

use crate::players::offers::is_about;
use crate::players::personas::person::Turn;
use crate::players::solvers::on_a_whim;

/// A verb to try on this entity, from the uses that have been tried fewer than `tries` times.
pub fn whim_about<'a>(turn: &mut Turn<'a>, entity: &str, tries: u32) -> Option<&'a Act> {
    let mut narrowed = turn.view.clone();
    narrowed.actions.retain(|act| is_about(act, entity) && turn.memory.uses(act) < tries);
    let chosen = on_a_whim(&narrowed, turn.help, turn.memory, turn.luck)?;
    turn.view.actions.iter().find(|&act| act == chosen)
}
