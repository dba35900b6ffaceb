//! Casting the secret roles, and recasting any role whose holder can no longer play it.

use callboard_engine::{Dice, Locals, Purpose, World};
use callboard_model::{EntityId, Id, Ticks, stream_key};
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

/// Takes a role back from a holder who can no longer play it, if the story has not yet shown them in it.
#[inline]
pub fn recast(world: &mut World<'_>) {
    if !world.is_time_for(Ticks::SECOND) {
        return;
    }
    for (id, role) in world.story.roles.entries() {
        let casting = &world.state.cast[id];
        if casting.holder.is_some() && !casting.shown && !world.scene().allows(role.when.as_ref(), &mut Locals::of(&[]))
        {
            world.cast(id, None);
            cast_secret_roles(world);
        }
    }
}

/// Gives each vacant secret role a holder of its own, for the greatest total preference. Chance settles ties.
pub fn cast_secret_roles(world: &mut World<'_>) {
    /// Preferences are compared to a thousandth, and chance fills the digits below.
    const GRAIN: f64 = 1e6;
    const UNFIT: i64 = -(1 << 50);
    let story = world.story;
    let secret = || story.roles.ids().filter(|&id| story.roles[id].secret);
    let vacant: Vec<_> = secret().filter(|&id| world.state.cast[id].holder.is_none()).collect();
    let taken: Vec<_> = secret().filter_map(|id| world.state.cast[id].holder).collect();
    // Columns past the last entity let a role go unfilled.
    let mut fitness = Matrix::new(vacant.len(), story.entities.len() + vacant.len(), UNFIT);
    for (row, &id) in vacant.iter().enumerate() {
        if !world.scene().may_cast_in_secret(id) {
            continue;
        }
        let (role, locals) = (&story.roles[id], &mut Locals::of(&[]));
        for &member in story.kinds[role.kind].members.iter().filter(|member| !taken.contains(member)) {
            world.trial_cast.set(0, id, Some(member));
            if world.scene().allows(role.when.as_ref(), locals) {
                let keys = [stream_key(&role.id), stream_key(&story.entities[member].id)];
                let luck = Dice::new(world.state.seed, Purpose::Casting, keys).share();
                let preference = world.scene().number_or(0.0, role.prefer.as_ref(), locals).clamp(-1e5, 1e5);
                fitness[(row, member.index())] = (((preference * 1e3).round() + luck) * GRAIN) as i64;
            }
        }
        world.trial_cast.set(0, id, None);
    }
    if vacant.is_empty() {
        return;
    }
    for (row, column) in kuhn_munkres(&fitness).1.into_iter().enumerate() {
        world.cast(vacant[row], (fitness[(row, column)] != UNFIT).then(|| EntityId::new(column)));
    }
}
