//! What is still being done for a plot point, and ending the directions that have no more to do for it.

use callboard_engine::{Message, World};
use callboard_model::{Aim, CharacterId, DeedKind, Giver, PointStatus, StepBindings, Ticks, UnderWay};

pub fn has_orders_from(world: &World<'_>, giver: Giver) -> bool {
    let scene = world.scene();
    world.story.characters.ids().any(|who| scene.orders(who).any(|order| order.giver == giver))
}

/// Ends the directions that have run their course, or whose point is no longer open.
#[inline]
pub fn end_finished(world: &mut World<'_>) {
    for slot in 0..world.state.under_way.len() {
        let Some(given) = &world.state.under_way[slot] else { continue };
        let (direction, giver) = (&world.story.directions[given.direction], Giver::Direction(slot));
        let has_orders = given.gave_orders && has_orders_from(world, giver);
        let is_running =
            if given.gave_orders { has_orders || is_resting(world, given) } else { is_still_at_work(world, given) };
        if is_running && world.state.points[given.point].status == PointStatus::Open {
            continue;
        }
        let given = *given;
        // The slot is kept until its orders are gone, so that their ends are reported under its name.
        world.state.under_way[slot] = has_orders.then_some(UnderWay { is_over: true, ..given });
        if !given.is_over {
            world.run_any(direction.undo.as_ref(), &given.bindings);
            for who in world.story.characters.ids().filter(|_| has_orders) {
                world.send(who, Message::Release(Some(giver)));
            }
        }
    }
}

/// Whether it is too soon to repeat a standard order that was cut short. Whatever did that would probably do it again.
fn is_resting(world: &World<'_>, given: &UnderWay) -> bool {
    const REST: Ticks = Ticks::from_seconds(12);
    let direction = &world.story.directions[given.direction];
    direction.is_standard
        && direction.step.is_none()
        && world.story.plot[given.point].aim != Aim::Avoid
        && !given.is_over
        && !world.has_come(given.given + REST)
}

/// Whether a direction that gave no orders has yet to run its course.
fn is_still_at_work(world: &World<'_>, given: &UnderWay) -> bool {
    let direction = &world.story.directions[given.direction];
    let ends = given.given + direction.lasts;
    if direction.step == Some(DeedKind::Command) {
        let who = world.scene().character(given.bindings[StepBindings::WHO]);
        return !world.has_come(ends) && !who.is_some_and(|who| world.state.headway[who].has_moved_since(given.given));
    }
    // A guard does not drop in the middle of a command that was begun while it stood.
    let is_tested =
        |&who: &CharacterId| world.scene().orders(who).any(|it| it.giver == Giver::Player && it.given <= ends);
    !world.has_come(ends)
        || (world.story.plot[given.point].aim == Aim::Avoid && world.story.players.iter().any(is_tested))
}
