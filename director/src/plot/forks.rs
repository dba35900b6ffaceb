//! Choosing a branch where the plot forks: sought points are open together, and one excludes another.

use std::cmp::{Ordering, Reverse};

use callboard_engine::{Scene, World};
use callboard_model::{Aim, PointId, Ticks};

use super::threads::Thread;
use crate::directing::{guide, timer};
use crate::ways::keeper::WayKeeper;
use crate::ways::progress;

/// A branch's claim to be backed, compared field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Claim {
    /// An ending that the director is making for cannot do without it.
    is_required: bool,
    /// Its way has not gone, and the director has not tried all that it has for it in vain.
    is_passable: bool,
    worked_at: Option<Ticks>,
    has_players_in_place: bool,
    approached: Option<Ticks>,
    /// With no sign from the players, the director keeps to the branch that it has begun on.
    spent: f64,
    deadline: Reverse<Option<Ticks>>,
    nearness: f64,
}

/// Sets aside each point that is excluded by one with a stronger claim.
pub fn back_one(world: &mut World<'_>, threads: &[Thread], ways: &WayKeeper) {
    let scene = world.scene();
    let is_at_a_fork = |&id: &PointId| {
        is_directed(scene, id) && scene.story.plot[id].excludes.iter().any(|&it| is_directed(scene, it))
    };
    let branches = scene.state.in_play.iter().copied().filter(is_at_a_fork);
    let mut claims: Vec<_> = branches.map(|id| (claim(scene, id, threads, ways), id)).collect();
    while let Some(strongest) = strongest_of(&claims) {
        let (_, backed) = claims.remove(strongest);
        for (_, rival) in claims.extract_if(.., |(_, id)| world.story.plot[backed].excludes.contains(id)) {
            world.state.points[rival].is_set_aside = true;
        }
    }
}

/// The index of the first of the strongest.
fn strongest_of(claims: &[(Claim, PointId)]) -> Option<usize> {
    let is_stronger = |one: usize, other: usize| claims[one].0.partial_cmp(&claims[other].0) == Some(Ordering::Greater);
    (0..claims.len()).reduce(|best, next| if is_stronger(next, best) { next } else { best })
}

fn is_directed(scene: Scene<'_>, id: PointId) -> bool {
    let (point, state) = (&scene.story.plot[id], &scene.state.points[id]);
    point.aim_now(state) == Aim::Seek && point.deadline(state).is_some()
}

fn claim(scene: Scene<'_>, id: PointId, threads: &[Thread], ways: &WayKeeper) -> Claim {
    let (story, points) = (scene.story, &scene.state.points);
    let is_backed = |thread: &&Thread| thread.is_sought(story, scene.state) && !points[thread.ending].is_set_aside;
    Claim {
        is_required: threads.iter().filter(is_backed).any(|it| it.ending != id && it.required.contains(&id)),
        is_passable: !ways.is_cut_off(id) && points[id].escalations <= timer::TRIES_TO_CLIMB_A_LADDER,
        worked_at: points[id].progressed,
        has_players_in_place: guide::are_players_in_place(scene, id),
        // The walks of a player who is lost say nothing of where they want to go.
        approached: points[id].approached.filter(|_| guide::may_know_the_way(scene)),
        spent: points[id].intrusiveness,
        deadline: Reverse(story.plot[id].deadline(&points[id])),
        nearness: scene.state.way_to(id).map_or(f64::MIN, |way| -progress::seconds_left(scene, way)),
    }
}
