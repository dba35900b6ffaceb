//! Following a route exactly, from the middle of one cell to the middle of the next. That is all the walking that a
//! forecast does, and how a live body makes a climb or a leap.

use callboard_engine::{Audience, World};
use callboard_model::{CellId, CharacterId, Gait, Place, Progress, Property, Route, Step, Vector, events};

use super::motivation::{Destination, walk_of};
use super::pose::{face, is_within};

/// How far a body goes in one step, in metres.
#[inline]
pub fn stride(world: &World<'_>, who: CharacterId, destination: Destination) -> f64 {
    (world.scene().number(who.entity(), Property::SPEED) * destination.pace * world.detail.step().seconds().0).max(0.0)
}

/// Whether a body is near enough to what it is going to, give or take `slack` metres.
#[inline]
pub fn is_near_enough(world: &World<'_>, who: CharacterId, destination: Destination, slack: f64) -> bool {
    destination.near.is_some_and(|(target, within)| is_within(world.scene(), who, target, within + slack))
}

pub fn walk(world: &mut World<'_>, who: CharacterId, destination: Destination) -> Progress {
    let mut stride = stride(world, who, destination);
    loop {
        if is_near_enough(world, who, destination, 0.0) {
            return Progress::Arrived;
        }
        let Some(next) = next_step(world, who, destination) else { return Progress::Blocked };
        let is_goal = next.cell == destination.cell;
        if is_goal && !world.scene().with_walkable_map(who, |walkable| walkable.can_stand(next.cell)) {
            return Progress::Arrived;
        }
        match go_toward(world, who, next.cell, stride) {
            Some(_) if is_goal => return Progress::Arrived,
            Some(left) => stride = left,
            None => return Progress::Walking,
        }
    }
}

/// Whether a walker already stands at their goal or, if nobody can stand there, as near to it as their route goes.
pub fn has_no_way_to_go(world: &mut World<'_>, who: CharacterId) -> bool {
    /// No goal that is further off than so many cells is the next step.
    const ONE_STEP: f64 = 1.5;
    let (map, place) = (&world.story.map, world.state.places[who.entity()]);
    let is_close = |it: &Destination| map.centre(it.cell).distance(place.position) <= ONE_STEP * map.cell_size;
    walk_of(world.scene(), who).filter(is_close).is_some_and(|goal| {
        place.cell == Some(goal.cell)
            || (!world.scene().with_walkable_map(who, |walkable| walkable.can_stand(goal.cell))
                && next_step(world, who, goal).is_some_and(|next| next.cell == goal.cell))
    })
}

/// Goes straight toward the middle of the route's next cell. If it gets there, gives what is left of the stride.
pub fn go_toward(world: &mut World<'_>, who: CharacterId, next: CellId, stride: f64) -> Option<f64> {
    let me = who.entity();
    let map = &world.story.map;
    let Place { position, cell, .. } = world.state.places[me];
    let way = map.centre(next) - position;
    let length = way.level().length();
    face(world, who, way);
    if length > stride {
        let position = position + way * (stride / length);
        let has_crossed = map.column_at(position) == map.column_of(next);
        step_into(world, who, cell.filter(|_| !has_crossed).unwrap_or(next), position);
        return None;
    }
    step_into(world, who, next, map.centre(next));
    world.state.bodies[who].route.advance();
    Some(stride - length)
}

/// Moves a body, opening any door that it comes to. One that was locked while the body was in it stays as it is.
#[inline]
pub fn step_into(world: &mut World<'_>, who: CharacterId, cell: CellId, position: Vector) {
    if let Some(door) = world.story.map.cells[cell].door
        && !world.scene().flag(who.entity(), Property::INTANGIBLE)
        && !world.scene().flag(door, Property::LOCKED)
    {
        world.set_property(door, Property::OPEN, true.into());
    }
    world.set_position(who.entity(), cell, position);
}

/// The step to take next. The route is planned afresh if its goal has moved, and mended if the obstacles have.
#[inline]
pub fn next_step(world: &mut World<'_>, who: CharacterId, destination: Destination) -> Option<Step> {
    let route = &world.state.bodies[who].route;
    let next = route.next_step().filter(|_| route.goal() == Some(destination.cell));
    if next.is_some() && route.was_planned_among(world.state.obstacles) {
        return next;
    }
    match next.and_then(|_| world.scene().repaired_route(who, destination.braves)) {
        Some(route) => adopt(world, who, route),
        None => plan(world, who, destination),
    }
}

pub fn plan(world: &mut World<'_>, who: CharacterId, destination: Destination) -> Option<Step> {
    let route = world.scene().route(who, destination.cell, destination.braves);
    world.state.bodies[who].unreached = route.is_none().then_some(destination.cell);
    adopt(world, who, route?.0)
}

fn adopt(world: &mut World<'_>, who: CharacterId, route: Route) -> Option<Step> {
    world.state.bodies[who].route = route;
    route.next_step()
}

pub fn report_gait(world: &mut World<'_>, who: CharacterId, gait: Gait) {
    world.emit(Audience::Seeing(who.entity()), |scene| events::Gait { who: scene.story.id_of(who.entity()), gait });
}
