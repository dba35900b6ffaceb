//! Carrying out a motivation: walking, shifting one's stance, turning and looking.

mod avoidance;
mod doorways;
mod footing;
mod route;
mod steering;
mod vicinity;

use callboard_engine::{Audience, Circle, Detail, Scene, World};
use callboard_model::*;

pub use vicinity::Vicinity;

use crate::Handover;
use crate::motivation::Motivation;

/// Someone who stands does not turn for less than this: the cosine of about eight degrees.
const FACING_TOLERANCE: f64 = 0.99;

/// Storage for moving bodies, reused from step to step.
#[derive(Debug, Default)]
pub struct Surroundings {
    vicinity: Vicinity,
    /// Each group, by one of its members.
    circles: Vec<(CharacterId, Circle)>,
    /// The positions and velocities of those near the body in hand.
    neighbours: Vec<avoidance::Neighbour>,
}

pub fn move_everyone(world: &mut World<'_>, surroundings: &mut Surroundings, handover: &mut Handover) {
    if world.detail == Detail::Live {
        let scene = world.scene();
        surroundings.vicinity.update(scene);
        surroundings.circles.clear();
        surroundings.circles.extend(scene.groups().filter_map(|member| Some((member, scene.circle_of(member)?))));
    }
    for who in world.story.characters.ids() {
        let motivation =
            Motivation::of(world.scene(), who, (world.detail == Detail::Live).then_some(&surroundings.vicinity));
        let place = &mut world.state.places[who.entity()];
        place.previous = place.position;
        let progress = if handover.owns(who) {
            handover.progress(world, who, motivation.movement.value.destination)
        } else {
            move_one(world, who, &motivation, surroundings)
        };
        let body = &mut world.state.bodies[who];
        if progress != Progress::Walking {
            (body.route.goal, body.hindered) = (None, Ticks::ZERO);
        }
        let was_walking = std::mem::replace(&mut body.progress, progress) == Progress::Walking;
        if (was_walking && progress != Progress::Walking) || motivation.is_due {
            world.wake(who);
        }
        if world.detail == Detail::Live {
            turn_and_look(world, who, &motivation);
        }
    }
    world.carry_along();
}

#[inline]
fn move_one(
    world: &mut World<'_>,
    who: CharacterId,
    motivation: &Motivation,
    surroundings: &mut Surroundings,
) -> Progress {
    let place = &world.state.places[who.entity()];
    let (is_on_foot, movement) = (place.holder.is_none() && place.cell.is_some(), motivation.movement.value);
    // A climb or a leap is finished, whatever the mind now wants.
    if let Some(landing) = world.state.bodies[who].bound_for {
        let stride = world.scene().number(who.entity(), Property::SPEED).max(1.0) * world.detail.step().seconds().0;
        let has_landed = route::go_toward(world, who, landing, stride).is_some();
        world.state.bodies[who].bound_for = (!has_landed).then_some(landing);
        return Progress::Walking;
    }
    match (movement.destination, world.detail) {
        (Some(_), _) if !is_on_foot || world.scene().number(who.entity(), Property::SPEED) <= 0.0 => Progress::Blocked,
        (Some(destination), Detail::Live) => steering::walk(world, who, destination, surroundings),
        (Some(destination), Detail::Forecast) => route::walk(world, who, destination),
        (None, Detail::Forecast) => Progress::Still,
        (None, Detail::Live) => {
            if is_on_foot {
                steering::shift_stance(world, who, movement.push);
            }
            Progress::Still
        }
    }
}

fn turn_and_look(world: &mut World<'_>, who: CharacterId, motivation: &Motivation) {
    let (now, body) = (world.state.now, &mut world.state.bodies[who]);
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
        world.emit(Audience::Seeing(who.entity()), |scene| EventKind::Gaze {
            who: scene.story.id_of(who.entity()),
            at: at.map(|at| scene.story.id_of(at)),
        });
    }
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
