//! Giving a direction.

use callboard_engine::{Detail, Message, QueueMark, World};
use callboard_model::{
    Aim, CharacterId, Deed, Direction, DirectionId, DirectionReason, Giver, Order, PointId, State, Story, UnderWay,
    Uses, Value, bind, events,
};

use super::need::Need;
use super::{dangers, restraint};
use crate::plot::casting;

/// Gives a direction. The point's roles must be filled.
pub fn give(world: &mut World<'_>, need: &Need, id: DirectionId, reason: DirectionReason) {
    let (direction, point, now) = (&world.story.directions[id], &world.story.plot[need.point], world.state.now);
    let (bindings, player) = (need.bindings_for(world.scene(), id), need.player(world.scene()));
    let slot = vacant_slot(world.state);
    let mark = world.mark();
    // Only live play reports it. What it is about is read first, since its effects may change that.
    let about = (world.detail == Detail::Live).then(|| need.about(world.scene(), id));
    if point.aim != Aim::Avoid {
        casting::pencil_in(world, point);
    }
    let progress = &mut world.state.points[need.point];
    progress.intrusiveness += direction.intrusiveness;
    if player.is_some() {
        progress.strongest = progress.strongest.max(direction.intrusiveness);
    }
    world.state.uses[id] = Uses { count: world.state.uses[id].count.saturating_add(1), last: Some(now) };
    if let Some(player) = player.filter(|_| direction.is_an_invitation()) {
        restraint::note_hint(world.state, need, player, direction.intrusiveness);
    }
    world.run_for(Giver::Direction(slot), Some(&direction.effects), &bindings);
    if let Some(step) = need.step.filter(|_| direction.step.is_some()) {
        see_to_step(world, need.point, step.deed, direction, Giver::Direction(slot));
    }
    let gave_orders = world.orders_since(mark).next().is_some();
    let shuns = world.orders_since(mark).flat_map(|(who, _)| dangers::rooms(world.scene(), who)).collect();
    if point.aim != Aim::Avoid {
        let_off_waiting(world, need, mark);
    }
    if let Some(about) = about {
        let event = events::Direction {
            id: direction.id.clone(),
            point: point.id.clone(),
            reason,
            intrusiveness: direction.intrusiveness,
            helps: need.precondition(world.story).text.clone(),
            about,
            forced: world.orders_since(mark).any(|(_, order)| order.urgent),
            seen: was_seen(world, mark),
        };
        world.emit_cause(mark, event);
    }
    world.state.under_way[slot] = Some(UnderWay {
        direction: id,
        point: need.point,
        precondition: need.precondition,
        bindings,
        given: now,
        gave_orders,
        is_over: false,
        shuns,
    });
}

/// Ends the wait of a traveller who was turned back from some danger, if they have since been sent where there is none.
fn let_off_waiting(world: &mut World<'_>, need: &Need, mark: QueueMark) {
    let Some((who, target)) = need.journey else { return };
    let holder = dangers::holding_back(world.scene(), who).next();
    let is_sent = || world.orders_since(mark).any(|(ordered, _)| ordered == who);
    if holder.is_some() && is_sent() && !dangers::lie_before(world.scene(), who, target) {
        world.send(who, Message::Release(holder));
    }
}

fn vacant_slot(state: &mut State) -> usize {
    state.under_way.iter().position(Option::is_none).unwrap_or_else(|| {
        state.under_way.push(None);
        state.under_way.len() - 1
    })
}

/// Notes the deed that a direction has named, and gives the order for one that it has done.
fn see_to_step(world: &mut World<'_>, point: PointId, deed: Deed, direction: &Direction, giver: Giver) {
    let (story, now) = (world.story, world.state.now);
    if let Some(command) = direction.deed_text.and_then(|_| world.state.way_to(point)?.command_to_name(story)) {
        world.state.headway[command.player].named = Some((now, command));
    }
    let (who, operator, bindings) = match deed {
        _ if !direction.orders_deed => return,
        Deed::Command(command) => (command.performer, story.language.verbs[command.verb].operator, command.bindings()),
        Deed::Choice { who, option } => (who, option, bind(&[Value::of(who)])),
        Deed::Errand { who, target } => match story.operator_called(Story::VISIT) {
            Some(visit) => (who, visit, bind(&[Value::of(who), Value::of(target)])),
            None => return,
        },
        Deed::Wait => return,
    };
    world.send(who, Message::Order(Order { operator, bindings, urgent: story.is_player(who), giver, given: now }));
    world.state.ways.iter_mut().filter(|way| way.point == point).for_each(|way| way.await_deed(deed, now));
}

/// Whether a player has witnessed anything since a mark, or can see someone who has been given an order since.
fn was_seen(world: &World<'_>, mark: QueueMark) -> bool {
    let is_watched = |who: CharacterId| {
        world.story.players.iter().any(|&player| player == who || world.scene().sees(player, who.entity()))
    };
    world.events_since(mark).iter().any(|event| !event.witnesses.is_empty())
        || world.orders_since(mark).any(|(who, _)| is_watched(who))
}
