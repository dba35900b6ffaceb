//! Filling roles: by what happens, or by the director's choice.

use callboard_engine::{Dice, Locals, Purpose, World};
use callboard_model::{EntityId, Id, PlotPoint, Ticks, stream_key};
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

/// A holder for each of a point's roles, in order. No entity holds two.
pub type Assignment = [Option<EntityId>; PlotPoint::ROLE_LIMIT];

/// The most preferred cast for which all of a point's preconditions hold now.
#[inline]
pub fn cast_that_satisfies(world: &mut World<'_>, point: &PlotPoint, locals: &mut Locals) -> Option<Assignment> {
    // Most points fail at once, at something that no cast could change.
    let first = point.preconditions.iter().find(|precondition| precondition.roles_needed == 0);
    let has_hope = world.scene().allows(first.map(|first| &first.test), locals);
    if has_hope { best_cast(world, point, true) } else { None }
}

/// The cast that the director works toward: those it has pencilled in, then the most preferred, then the one
/// nearest to satisfying the point.
pub fn likely_cast(world: &mut World<'_>, point: &PlotPoint) -> Option<Assignment> {
    best_cast(world, point, false)
}

/// The first few casts in that order.
pub fn ranked_casts(world: &mut World<'_>, point: &PlotPoint, limit: usize) -> Vec<Assignment> {
    let mut ranked: Vec<(Merit, Assignment)> = Vec::new();
    let consider = |merit, cast| {
        ranked.insert(ranked.partition_point(|(other, _)| *other >= merit), (merit, cast));
        ranked.truncate(limit);
    };
    CastSearch { point, is_strict: false, consider }.run(world);
    ranked.into_iter().map(|(_, cast)| cast).collect()
}

fn best_cast(world: &mut World<'_>, point: &PlotPoint, is_strict: bool) -> Option<Assignment> {
    let mut best: Option<(Merit, Assignment)> = None;
    let consider = |merit, cast| {
        if best.is_none_or(|(best, _)| merit > best) {
            best = Some((merit, cast));
        }
    };
    CastSearch { point, is_strict, consider }.run(world);
    best.map(|(_, cast)| cast)
}

/// Does something with a point's open roles filled on trial.
pub fn with_cast<T>(
    world: &mut World<'_>,
    point: &PlotPoint,
    cast: Assignment,
    act: impl FnOnce(&mut World<'_>) -> T,
) -> T {
    let mut trial = world.trial_cast;
    for (place, (&role, holder)) in point.roles.iter().zip(cast).enumerate() {
        trial.set(place, role, holder);
    }
    let outer = std::mem::replace(&mut world.trial_cast, trial);
    let result = act(world);
    world.trial_cast = outer;
    result
}

/// A search through the ways of filling a point's open roles.
struct CastSearch<'p, F> {
    point: &'p PlotPoint,
    /// Only casts that satisfy every precondition will do.
    is_strict: bool,
    consider: F,
}

/// Compared field by field.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Merit {
    pencilled: usize,
    preference: f64,
    satisfied: usize,
}

impl<F: FnMut(Merit, Assignment)> CastSearch<'_, F> {
    #[inline]
    fn run(mut self, world: &mut World<'_>) {
        let outer = std::mem::take(&mut world.trial_cast);
        self.fill(world, 0, Merit::default(), &mut Locals::of(&[]));
        world.trial_cast = outer;
    }

    fn fill(&mut self, world: &mut World<'_>, filled: usize, mut merit: Merit, locals: &mut Locals) {
        for precondition in self.point.preconditions.iter().filter(|precondition| precondition.roles_needed == filled) {
            if world.scene().holds(&precondition.test, locals) {
                merit.satisfied += 1;
            } else if self.is_strict {
                return;
            }
        }
        let Some(&id) = self.point.roles.get(filled) else { return self.complete(world, merit, locals) };
        if world.scene().holder_of(id).is_some() {
            return self.fill(world, filled + 1, merit, locals);
        }
        let role = &world.story.roles[id];
        if !world.scene().may_cast(self.point, world.story.kinds[role.kind].members.len()) {
            return;
        }
        for &member in &world.story.kinds[role.kind].members {
            if self.point.roles.iter().any(|&other| world.scene().holder_of(other) == Some(member)) {
                continue;
            }
            world.trial_cast.set(filled, id, Some(member));
            if world.scene().allows(role.when.as_ref(), locals) {
                let is_pencilled = world.state.cast[id].pencilled == Some(member);
                self.fill(
                    world,
                    filled + 1,
                    Merit { pencilled: merit.pencilled + usize::from(is_pencilled), ..merit },
                    locals,
                );
            }
            world.trial_cast.set(filled, id, None);
        }
    }

    fn complete(&mut self, world: &World<'_>, mut merit: Merit, locals: &mut Locals) {
        let mut cast = Assignment::default();
        for (&role, holder) in self.point.roles.iter().zip(&mut cast) {
            *holder = world.scene().holder_of(role);
            merit.preference += world.scene().number_or(0.0, world.story.roles[role].prefer.as_ref(), locals);
        }
        (self.consider)(merit, cast);
    }
}

/// Keeps the director to the characters that it has begun to work on. Places it may choose afresh.
pub fn pencil_in(world: &mut World<'_>, point: &PlotPoint) {
    for &role in &point.roles {
        let holder = world.scene().holder_of(role);
        world.state.cast[role].pencilled = holder.filter(|&holder| world.story.as_character(holder).is_some());
    }
}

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
