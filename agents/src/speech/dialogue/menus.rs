//! Keeping a menu true while it waits, since a player may do anything else before they choose.

use callboard_engine::{Audience, Scene, World};
use callboard_model::{Dialogue, DialoguePhase, Expr, events};

/// Tests the conditions of each waiting menu again. One that is left with nothing available is passed over.
#[inline]
pub fn refresh_menus(world: &mut World<'_>) {
    for index in 0..world.state.dialogues.len() {
        let dialogue = world.state.dialogues[index];
        let DialoguePhase::Offering(offered) = dialogue.phase else { continue };
        let mut changed = offered ^ world.scene().available_choices(&dialogue);
        if changed != 0 {
            changed &= !left_to_chance(world.scene(), &dialogue);
        }
        if changed == 0 {
            continue;
        }
        let available = offered ^ changed;
        world.state.dialogues[index].phase =
            if available == 0 { DialoguePhase::Ready } else { DialoguePhase::Offering(available) };
        world.wake(dialogue.leader);
        announce(world, index);
    }
}

/// A bit for each choice whose condition throws dice. Those were thrown once, as the menu was offered.
fn left_to_chance(scene: Scene<'_>, dialogue: &Dialogue) -> u64 {
    let yarn = &scene.story.yarn;
    yarn.menu_at(dialogue.at)
        .iter()
        .rev()
        .fold(0, |bits, &choice| bits << 1 | u64::from(yarn.choices[choice].when.as_ref().is_some_and(Expr::is_random)))
}

/// Tells a dialogue's player what they can choose now.
pub(super) fn announce(world: &mut World<'_>, index: usize) {
    let dialogue = world.state.dialogues[index];
    let Some(player) = dialogue.you else { return };
    world.wake(player);
    world.emit(Audience::Only(player), |scene| events::Choices {
        who: scene.story.id_of(player.entity()),
        choices: scene.choices_in(&dialogue).into_iter().map(|(_, shown)| shown).collect(),
    });
}
