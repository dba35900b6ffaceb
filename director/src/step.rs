//! One step of a drama: the same, live and in a forecast.

use callboard_agents::Company;
use callboard_engine::World;

use crate::directing::courses;
use crate::directing::policy::Policy;
use crate::plot;
use crate::plot::{secret_roles, under_way};
use crate::ways::progress;

/// Casts the secret roles, and plays whatever happens at time zero.
pub fn open(world: &mut World<'_>, company: &mut Company) {
    secret_roles::cast_secret_roles(world);
    world.run_opening_rules();
    world.look_at_people();
    world.story.characters.ids().for_each(|who| world.look_at_scenery(who));
    company.settle(world);
    plot::open_points(world);
    plot::advance(world, company);
}

/// Moves a drama on by one step of the world's level of detail.
#[inline]
pub fn advance(world: &mut World<'_>, company: &mut Company, policy: &Policy) {
    world.advance_clock();
    company.step(world);
    secret_roles::recast(world);
    plot::advance(world, company);
    progress::follow(world);
    under_way::end_finished(world);
    courses::direct(world, policy);
    company.settle(world);
    world.tell_arrivals();
}
