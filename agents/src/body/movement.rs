//! Moving every body by one step.

use callboard_engine::{Audience, Detail, Scene, World};
use callboard_model::{CharacterId, Gaze, Progress, Property, Ticks, events};

use super::motivation::{self, Destination, Footwork, Motivation};
use super::surroundings::Surroundings;
use super::{route, steering};

/// Someone who stands does not turn for less than this: the cosine of about eight degrees.
const FACING_TOLERANCE: f64 = 0.99;

/// `host_progress` says how a body that the host owns is getting on, and gives None for any other.
pub fn move_everyone(
    world: &mut World<'_>,
    surroundings: &mut Surroundings,
    host_progress: impl FnMut(&mut World<'_>, CharacterId, Option<Destination>) -> Option<Progress>,
) {
    match world.detail {
        Detail::Live => move_bodies(world, surroundings, host_progress),
        Detail::Forecast => move_along_routes(world),
    }
    world.carry_along();
}

fn move_bodies(
    world: &mut World<'_>,
    surroundings: &mut Surroundings,
    mut host_progress: impl FnMut(&mut World<'_>, CharacterId, Option<Destination>) -> Option<Progress>,
) {
    surroundings.update(world.scene());
    for who in world.story.characters.ids() {
        let motivation = Motivation::of(world.scene(), who, &surroundings.grid);
        let Footwork { destination, push } = motivation.movement.value;
        take_step(world, who, |world| match (host_progress(world, who, destination), destination) {
            (Some(progress), _) => progress,
            _ if world.state.bodies[who].bound_for.is_some() => finish_climb(world, who),
            (_, Some(_)) if !can_walk(world.scene(), who) => Progress::Blocked,
            (_, Some(destination)) => steering::walk(world, who, destination, surroundings),
            (_, None) => {
                if is_on_foot(world.scene(), who) {
                    steering::shift_stance(world, who, push);
                }
                Progress::Still
            }
        });
        turn_and_look(world, who, &motivation);
        if motivation.is_due {
            world.wake(who);
        }
    }
}

fn move_along_routes(world: &mut World<'_>) {
    for who in world.scene().in_focus() {
        let destination = motivation::walk_of(world.scene(), who);
        take_step(world, who, |world| match destination {
            _ if world.state.bodies[who].bound_for.is_some() => finish_climb(world, who),
            Some(_) if !can_walk(world.scene(), who) => Progress::Blocked,
            Some(destination) => route::walk(world, who, destination),
            None => Progress::Still,
        });
    }
}

/// Moves a body, and wakes its mind if its walk has ended.
#[inline]
fn take_step(world: &mut World<'_>, who: CharacterId, go: impl FnOnce(&mut World<'_>) -> Progress) {
    let place = &mut world.state.places[who.entity()];
    place.previous = place.position;
    let progress = go(world);
    let body = &mut world.state.bodies[who];
    if progress != Progress::Walking {
        body.route.abandon();
        body.hindered = Ticks::ZERO;
    }
    let was_walking = std::mem::replace(&mut body.progress, progress) == Progress::Walking;
    if was_walking && progress != Progress::Walking {
        world.wake(who);
    }
}

/// A climb or a leap is finished, whatever the mind now wants.
fn finish_climb(world: &mut World<'_>, who: CharacterId) -> Progress {
    let stride = world.scene().number(who.entity(), Property::SPEED).max(1.0) * world.detail.step().seconds().0;
    let landing = world.state.bodies[who].bound_for;
    world.state.bodies[who].bound_for = landing.filter(|&cell| route::go_toward(world, who, cell, stride).is_none());
    Progress::Walking
}

#[inline]
fn is_on_foot(scene: Scene<'_>, who: CharacterId) -> bool {
    let place = scene.place(who.entity());
    place.holder.is_none() && place.cell.is_some()
}

#[inline]
fn can_walk(scene: Scene<'_>, who: CharacterId) -> bool {
    is_on_foot(scene, who) && scene.number(who.entity(), Property::SPEED) > 0.0
}

fn turn_and_look(world: &mut World<'_>, who: CharacterId, motivation: &Motivation) {
    let now = world.state.now;
    let body = &mut world.state.bodies[who];
    if let Some(facing) = motivation.facing.value.unit().filter(|facing| facing.dot(body.facing) < FACING_TOLERANCE) {
        // A walker faces the way that they are going.
        body.facing = if body.progress == Progress::Walking { body.facing } else { facing };
    }
    let before = body.gaze;
    if before.map(|gaze| (gaze.at, gaze.is_own)) == motivation.gaze.value {
        return;
    }
    body.gaze = motivation.gaze.value.map(|(at, is_own)| Gaze { at, is_own, since: now });
    let at = body.gaze.map(|gaze| gaze.at);
    if at != before.map(|gaze| gaze.at) {
        world.emit(Audience::Seeing(who.entity()), |scene| events::Gaze {
            who: scene.story.id_of(who.entity()),
            at: at.map(|at| scene.story.id_of(at)),
        });
    }
}
