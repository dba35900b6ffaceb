//! How a live body walks: straight for the furthest cell of its route that it can see a clear way to.

use callboard_engine::World;
use callboard_model::{
    BodyState, CellId, CharacterId, Gait, Place, Progress, ROUTE_LIMIT, Route, Step, TerrainId, Ticks, Vector,
};

use super::avoidance::{self, Wish};
use super::doorways::DoorApproach;
use super::footing::Footing;
use super::motivation::Destination;
use super::pose::face;
use super::route;
use super::surroundings::Surroundings;

/// A walker has reached a cell this near its middle, as a share of its side.
const REACHED: f64 = 0.25;
/// Someone who has been held up for this long settles for being this much further off than they meant, in metres.
const SETTLES_AFTER: Ticks = Ticks(15);
const SETTLES_FOR: f64 = 1.2;
/// Waiting one's turn is this many times easier to bear than being blocked.
const QUEUE_PATIENCE: u32 = 5;
/// Someone who stands begins to shift for the first of these pushes, and stops at the second, in metres. The gap
/// between them keeps a settled group still.
const SHIFT_BETWEEN: (f64, f64) = (0.12, 0.03);
/// The share of a push that is made good in a tick, and the most that is, in metres.
const SHIFT_GAIN: f64 = 0.2;
const SHUFFLE: f64 = 0.06;

pub fn walk(
    world: &mut World<'_>,
    who: CharacterId,
    destination: Destination,
    surroundings: &mut Surroundings,
) -> Progress {
    if has_arrived(world, who, destination) {
        return Progress::Arrived;
    }
    let Some(next) = aim(world, who, destination) else { return Progress::Blocked };
    let can_stand = world.scene().with_walkable_map(who, |walkable| walkable.can_stand(next.cell));
    match next.gait {
        // The goal is in a wall or under a table, and this is as near as anyone can get.
        _ if !can_stand => return Progress::Arrived,
        Gait::Walk => step(world, who, next.cell, destination, surroundings),
        gait => {
            world.state.bodies[who].bound_for = Some(next.cell);
            route::report_gait(world, who, gait);
        }
    }
    Progress::Walking
}

fn has_arrived(world: &World<'_>, who: CharacterId, destination: Destination) -> bool {
    let map = &world.story.map;
    let place = &world.state.places[who.entity()];
    let slack = if world.state.bodies[who].hindered > SETTLES_AFTER { SETTLES_FOR } else { 0.0 };
    let is_in_its_room = place.cell.is_some_and(|cell| map.cells[cell].room == map.cells[destination.cell].room);
    route::is_near_enough(world, who, destination, slack)
        || (is_in_its_room && place.position.distance(map.centre(destination.cell)) <= REACHED * map.cell_size + slack)
}

fn with_footing<T>(
    world: &World<'_>,
    who: CharacterId,
    braves: Option<TerrainId>,
    use_it: impl FnOnce(Footing<'_>) -> T,
) -> Option<T> {
    let Place { cell, position, .. } = world.state.places[who.entity()];
    let cell = cell?;
    Some(
        world
            .scene()
            .with_walkable_map(who, |walkable| use_it(Footing { walkable: walkable.braving(braves), cell, position })),
    )
}

/// The step of the route to make for, with the route brought up to date.
fn aim(world: &mut World<'_>, who: CharacterId, destination: Destination) -> Option<Step> {
    route::next_step(world, who, destination)?;
    let look_ahead = |world: &World<'_>| {
        with_footing(world, who, destination.braves, |footing| furthest_clear(&footing, &world.state.bodies[who].route))
    };
    let mut next = look_ahead(world)?;
    // It has been jostled off its route, or is near the end of the part that it holds.
    if next.is_none() {
        route::plan(world, who, destination)?;
        next = look_ahead(world)?;
    }
    let route = &mut world.state.bodies[who].route;
    route.skip_to(next.unwrap_or_default());
    route.next_step()
}

/// The index of the furthest step that can be made for directly, or None if the route should be planned afresh.
fn furthest_clear(footing: &Footing<'_>, route: &Route) -> Option<usize> {
    let steps = || route.steps().enumerate();
    let behind = route.steps_behind();
    let is_here = |step: Step| step.cell == footing.cell && Some(step.cell) != route.goal();
    let first = steps().find(|&(_, step)| is_here(step)).map_or(behind, |(index, _)| behind.max(index + 1));
    let mut toll = footing.walkable.toll(footing.cell);
    let mut furthest = None;
    for (index, step) in steps().skip(first) {
        toll = toll.max(footing.walkable.toll(step.cell));
        let follows_on = || index == first && footing.walkable.gait(footing.cell, step.cell) == Some(step.gait);
        let is_smooth = step.gait == Gait::Walk && footing.is_clear_to(step.cell, toll);
        if is_smooth || follows_on() {
            furthest = Some(index);
        }
        if !is_smooth {
            break;
        }
    }
    let is_running_out = |&index: &usize| {
        let left = footing
            .walkable
            .map
            .centre(route.step(index).map_or(footing.cell, |step| step.cell))
            .distance(footing.position);
        index + 1 == ROUTE_LIMIT && left < footing.walkable.map.cell_size * ROUTE_LIMIT as f64 / 3.0
    };
    furthest.filter(|index| !is_running_out(index))
}

fn step(
    world: &mut World<'_>,
    who: CharacterId,
    aim: CellId,
    destination: Destination,
    surroundings: &mut Surroundings,
) {
    let scene = world.scene();
    let target = world.story.map.centre(aim);
    let here = scene.place(who.entity()).position;
    let body = &scene.state.bodies[who];
    let stride = route::stride(world, who, destination).min(target.level().distance(here.level()));
    avoidance::gather(scene, &surroundings.grid, who, &mut surroundings.neighbours);
    // Manners are dropped by someone who has been held up for too long.
    let is_polite = scene.has_bulk(who) && body.hindered < avoidance::PATIENCE;
    let mut at_the_door = surroundings.neighbours.iter().filter_map(|other| DoorApproach::of(scene, other.who));
    let waiting =
        DoorApproach::of(scene, who).filter(|mine| is_polite && at_the_door.any(|other| mine.gives_way_to(other)));
    let own_group = scene.state.groups.first(who);
    let others_groups = surroundings.circles_within(here.distance(target) + avoidance::BERTH, here);
    let others_groups = others_groups.iter().filter(|(member, _)| is_polite && own_group != Some(*member));
    let taken = with_footing(world, who, destination.braves, |footing| {
        let way = match waiting {
            Some(approach) => approach.way_aside()?,
            None => avoidance::round_groups(&footing, target, others_groups.map(|&(_, circle)| circle))?,
        };
        let wish = Wish { way, stride, toll: acceptable_toll(&footing, body), hindered: body.hindered };
        avoidance::best_step(&footing, &wish, &surroundings.neighbours)
    });
    let taken = taken.flatten();
    let straight = (target - here).level().unit().unwrap_or_default();
    let is_waiting_its_turn = waiting.is_some() || avoidance::is_queueing(here, straight, &surroundings.neighbours);
    let now = world.state.now;
    let hindered = &mut world.state.bodies[who].hindered;
    if taken.is_some_and(|(_, position)| (position - here).dot(straight) > stride * 0.5) {
        *hindered = *hindered - Ticks(2);
    } else if !is_waiting_its_turn || now.0.is_multiple_of(QUEUE_PATIENCE) {
        *hindered += Ticks(1);
    }
    if let Some((cell, position)) = taken {
        face(world, who, if waiting.is_some() { straight } else { position - here });
        route::step_into(world, who, cell, position);
    }
}

/// The dearest ground that a walker will step on: no worse than its route crosses, unless it is held up.
fn acceptable_toll(footing: &Footing<'_>, body: &BodyState) -> f64 {
    let crossed = body.route.steps().take(body.route.steps_behind() + 1).map(|step| step.cell).chain([footing.cell]);
    if body.hindered > SETTLES_AFTER {
        f64::MAX
    } else {
        crossed.map(|cell| footing.walkable.toll(cell)).fold(0.0, f64::max)
    }
}

/// Lets someone who is standing give way to a push, without turning.
pub fn shift_stance(world: &mut World<'_>, who: CharacterId, push: Vector) {
    let body = &mut world.state.bodies[who];
    body.is_shifting = push.length() > if body.is_shifting { SHIFT_BETWEEN.1 } else { SHIFT_BETWEEN.0 };
    let Some(way) = push.unit().filter(|_| body.is_shifting) else { return };
    let step = way * (push.length() * SHIFT_GAIN).min(SHUFFLE);
    let shift = |footing: Footing<'_>| {
        let is_same_ground =
            |(cell, _): &(CellId, Vector)| footing.walkable.map.cells[*cell].door.is_none() || *cell == footing.cell;
        let is_worth_it =
            |(_, position): &(CellId, Vector)| position.distance(footing.position) > SHIFT_BETWEEN.1 * SHIFT_GAIN;
        footing.after_sliding(step, footing.walkable.toll(footing.cell)).filter(is_same_ground).filter(is_worth_it)
    };
    if let Some((cell, position)) = with_footing(world, who, None, shift).flatten() {
        world.set_position(who.entity(), cell, position);
    }
}
