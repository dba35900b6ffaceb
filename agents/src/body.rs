//! Walking and turning.

use callboard_engine::{Scene, World};
use callboard_model::*;

use crate::motivation::{Destination, Motivation};

pub fn move_everyone(world: &mut World<'_>) {
    for who in world.story.characters.ids() {
        let place = &mut world.state.places[who.entity()];
        place.previous = place.position;
        let is_on_foot = place.holder.is_none();
        let motivation = Motivation::of(world.scene(), who);
        let progress = match motivation.destination {
            Some(destination) if is_on_foot => walk(world, who, destination),
            Some(_) => Progress::Blocked,
            None => Progress::Still,
        };
        let body = &mut world.state.bodies[who];
        if progress != Progress::Walking {
            body.route.goal = None;
        }
        let has_news =
            std::mem::replace(&mut body.progress, progress) == Progress::Walking && progress != Progress::Walking;
        if has_news || motivation.is_due {
            world.wake(who);
        }
    }
    world.carry_along();
}

/// Whether a character is within a distance of an entity, with no wall between.
#[inline]
pub fn is_within(scene: Scene<'_>, who: CharacterId, target: EntityId, within: f64) -> bool {
    scene.distance(who.entity(), target).is_some_and(|apart| apart <= within)
        && scene.is_open_between(who.entity(), target)
}

pub fn turn_to(world: &mut World<'_>, who: CharacterId, target: EntityId) {
    let way = world.state.places[target].position - world.state.places[who.entity()].position;
    face(world, who, way);
}

fn face(world: &mut World<'_>, who: CharacterId, way: Vector) {
    if let Some(facing) = way.level().unit() {
        world.state.bodies[who].facing = facing;
    }
}

/// Goes one step's distance along the route, from the middle of one cell to the middle of the next.
fn walk(world: &mut World<'_>, who: CharacterId, destination: Destination) -> Progress {
    let (me, map) = (who.entity(), &world.story.map);
    let mut stride = world.scene().number(me, Property::SPEED) * destination.pace * world.detail.step().seconds().0;
    loop {
        if destination.near.is_some_and(|(target, within)| is_within(world.scene(), who, target, within)) {
            return Progress::Arrived;
        }
        let Some(next) = next_cell(world, who, destination) else { return Progress::Blocked };
        let is_goal = next == destination.cell;
        if is_goal && !world.scene().with_passage(who, |passage| passage.can_stand(next)) {
            return Progress::Arrived;
        }
        open_door(world, who, next);
        let Place { position, cell, .. } = world.state.places[me];
        let way = map.centre(next) - position;
        let length = way.level().length();
        face(world, who, way);
        if length > stride {
            let position = position + way * (stride.max(0.0) / length);
            let has_crossed = map.column_at(position) == map.column_of(next);
            world.set_position(me, cell.filter(|_| !has_crossed).unwrap_or(next), position);
            return Progress::Walking;
        }
        stride -= length;
        world.set_position(me, next, map.centre(next));
        world.state.bodies[who].route.next += 1;
        if is_goal {
            return Progress::Arrived;
        }
    }
}

/// The cell to walk to next, planning afresh if the goal or the obstacles have changed.
#[inline]
fn next_cell(world: &mut World<'_>, who: CharacterId, destination: Destination) -> Option<CellId> {
    let goal = destination.cell;
    let route = &world.state.bodies[who].route;
    let is_current = route.goal == Some(goal) && route.obstacles == world.state.obstacles;
    if let Some(&Some(next)) = route.cells.get(route.next).filter(|_| is_current) {
        return Some(next);
    }
    let (route, _) = world.scene().route(who, goal, destination.braves)?;
    world.state.bodies[who].route = route;
    route.cells[0]
}

#[inline]
fn open_door(world: &mut World<'_>, who: CharacterId, cell: CellId) {
    if let Some(door) = world.story.map.cells[cell].door
        && !world.scene().flag(who.entity(), Property::INTANGIBLE)
    {
        world.set_property(door, Property::OPEN, true.into());
    }
}
