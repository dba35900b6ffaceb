//! How a stand-in answers when a dialogue waits for it.

use callboard_engine::{Dice, Scene};
use callboard_model::{CharacterId, PlayerCommand, PointId, Property, Seconds, Ticks};

/// The choices that a stand-in has paused over for as long as it does before any command. If they were offered before it
/// `took_over`, the pause is counted from then.
pub fn on_offer(scene: Scene<'_>, who: CharacterId, took_over: Ticks) -> Vec<PlayerCommand> {
    let pause = Seconds(scene.number(who.entity(), Property::HESITATION)).ticks();
    let dialogue = scene.dialogue_awaiting(who).filter(|it| scene.state.now - it.since.max(took_over) >= pause);
    let available = dialogue.into_iter().flat_map(|it| it.menu(scene.story)).filter(|&(_, is_available)| is_available);
    available.map(|(choice, _)| PlayerCommand::new(who, scene.story.yarn.choices[choice].verb)).collect()
}

/// The one of them that is the next command on a way, with the point that it leads to.
pub fn on_a_way(scene: Scene<'_>, offered: &[PlayerCommand]) -> Option<(PointId, PlayerCommand)> {
    scene.state.ways.iter().find_map(|way| {
        let next = way.steps().find_map(|step| step.deed.command())?;
        offered.contains(&next).then_some((way.point, next))
    })
}

pub fn any(offered: &[PlayerCommand], dice: &mut Dice) -> PlayerCommand {
    offered[dice.below(offered.len())]
}
