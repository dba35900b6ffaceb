//! Defending a point to avoid against a player's command, at the moment that it is given.

use std::cell::Cell;

use callboard_engine::World;
use callboard_model::{DirectionId, DirectionReason, PlayerCommand, PointId};

use super::directions;
use super::need::Need;
use crate::plot::casting;
use crate::spreading::at_once;
use crate::ways::trial::{TrialRoom, copy_for_trial};

/// Called before a player's command begins. If it would bring about a point to avoid, gives the gentlest direction
/// that would prevent that.
pub fn before_command(world: &mut World<'_>, room: &mut TrialRoom, command: &PlayerCommand) {
    for id in world.state.in_play.clone() {
        let point = &world.story.plot[id];
        if !point.can_be_defended(&world.state.points[id]) || !would_happen(world, room, id, command, None) {
            continue;
        }
        let Some(cast) = casting::likely_cast(world, point) else { continue };
        let mut remedies = Vec::new();
        casting::with_cast(world, point, cast, |world| {
            for need in (0..point.preconditions.len()).map(|index| Need::if_it_failed(world.scene(), id, index)) {
                remedies.extend(need.remedies(world.scene()).map(|direction| (need, direction)));
            }
        });
        let directions = &world.story.directions;
        remedies.sort_by(|a, b| directions[a.1].intrusiveness.total_cmp(&directions[b.1].intrusiveness));
        let give = |world: &mut World<'_>, (need, direction): (Need, DirectionId)| {
            casting::with_cast(world, point, cast, |it| {
                directions::give(it, &need, direction, DirectionReason::Predicted)
            });
        };
        let works = |&remedy: &(Need, DirectionId)| {
            let takes_over = Cell::new(false);
            let first = |world: &mut World<'_>| {
                let mark = world.mark();
                give(world, remedy);
                takes_over.set(world.orders_since(mark).any(|(who, _)| world.story.is_player(who)));
            };
            // Only a writer's own direction may overrule what a player has just chosen to do.
            !(would_happen(world, room, id, command, Some(&first))
                || (takes_over.get() && directions[remedy.1].is_standard))
        };
        if let Some(remedy) = remedies.into_iter().find(works) {
            give(world, remedy);
        }
    }
}

/// Whether a point would happen in the course of a command, after anything that is done `first`.
fn would_happen(
    world: &World<'_>,
    room: &mut TrialRoom,
    id: PointId,
    command: &PlayerCommand,
    first: Option<&dyn Fn(&mut World<'_>)>,
) -> bool {
    let mut state = copy_for_trial(world.state);
    let mut trial = room.trial(world.story, &mut state, id);
    first.into_iter().for_each(|first| first(&mut trial.world));
    trial.world.begin_command(command);
    at_once(trial.play_command_out(command.player));
    trial.world.state.points[id].reached.is_some()
}
