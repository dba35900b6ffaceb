//! Filling roles: by what happens, or by the director's choice.

use callboard_engine::{Locals, Scene, World};
use callboard_model::{
    Aim, EntityId, PlotPoint, PointId, PointStatus, Precondition, Property, RoleId, UnderWay, Value,
};

use crate::directing::journeys::has_route;

/// With more possible casts than this, the director chooses among the best few for each role, and not among them all.
const CASTS_LIMIT: usize = 256;
const SHORTLIST: usize = 2;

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

/// The cast that the director works toward. Of those whom it can move, that is whoever it has pencilled in, then the most
/// preferred, then whoever is not wanted for another point, then the one nearest to satisfying this one, and then the one with
/// the least way to go.
pub fn likely_cast(world: &mut World<'_>, point: &PlotPoint) -> Option<Assignment> {
    best_cast(world, point, false)
}

/// The first few casts in that order.
pub fn ranked_casts(world: &mut World<'_>, point: &PlotPoint, limit: usize) -> Vec<Assignment> {
    let mut ranked: Vec<(Merit, Assignment)> = Vec::new();
    let consider = |merit, cast| {
        ranked.insert(ranked.partition_point(|(other, _)| *other >= merit), (merit, cast));
        ranked.truncate(limit);
        ranked.last().filter(|_| ranked.len() == limit).map(|&(least, _)| least)
    };
    CastSearch::new(point, false, consider).run(world);
    ranked.into_iter().map(|(_, cast)| cast).collect()
}

fn best_cast(world: &mut World<'_>, point: &PlotPoint, is_strict: bool) -> Option<Assignment> {
    let mut best = None;
    let consider = |merit, cast| {
        best = Some(cast);
        Some(merit)
    };
    CastSearch::new(point, is_strict, consider).run(world);
    best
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
    /// Only the best few for each role are tried.
    shortlists: bool,
    has_found_one: bool,
    /// Is shown each cast that beats the `bar`, and gives the next bar.
    consider: F,
    bar: Option<Merit>,
}

/// Compared field by field.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Merit {
    /// One less for each journey that cannot be made, since someone is offstage, shut in or unable to walk.
    movable: isize,
    pencilled: usize,
    preference: f64,
    /// One less for each whom the director has in mind for another point, or is sending somewhere for one.
    spare: isize,
    satisfied: usize,
    /// One less for each second that someone would take to go straight to where they are wanted.
    nearness: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Routes {
    Assumed,
    Checked,
}

impl Merit {
    /// This, with these preconditions taken account of afresh and their routes checked. None unless that beats a `bar`.
    /// Routes are dear, and most casts fall short even if they have them all.
    fn if_it_beats<'p>(
        self,
        bar: Option<Self>,
        scene: Scene<'_>,
        preconditions: impl Iterator<Item = &'p Precondition>,
        locals: &mut Locals,
    ) -> Option<Self> {
        let beats_it = |merit: &Self| bar.is_none_or(|bar| *merit > bar);
        let mut checked = Self { movable: 0, satisfied: 0, nearness: 0.0, ..Some(self).filter(beats_it)? };
        preconditions.for_each(|precondition| checked.note(scene, precondition, Routes::Checked, locals));
        Some(checked).filter(beats_it)
    }

    /// Takes account of a precondition.
    fn note(&mut self, scene: Scene<'_>, precondition: &Precondition, routes: Routes, locals: &mut Locals) {
        if scene.holds(&precondition.test, locals) {
            return self.satisfied += 1;
        }
        let Some(journey) = &precondition.journey else { return };
        let [Some(who), Some(target)] = scene.arguments(journey, locals).map(|party| scene.entity(party)) else {
            return;
        };
        // A story's own direction may be there to bring someone on.
        let has_own_remedy = || precondition.remedies.iter().any(|&id| !scene.story.directions[id].is_standard);
        match seconds_to_meet(scene, who, target, routes) {
            Some(seconds) => self.nearness -= seconds,
            None if has_own_remedy() => self.nearness = f64::NEG_INFINITY,
            None => self.movable -= 1,
        }
    }
}

/// How long it would take for one to go straight to the other. None if neither can get to the other.
fn seconds_to_meet(scene: Scene<'_>, who: EntityId, target: EntityId, routes: Routes) -> Option<f64> {
    let metres = scene.distance(who, target)?;
    let speed = |walker: EntityId, goal: EntityId| {
        let character =
            scene.story.as_character(walker).filter(|&it| scene.story.is_player(it) || !scene.is_hosted(it))?;
        let speed = scene.number(walker, Property::SPEED);
        (speed > 0.0 && (routes == Routes::Assumed || has_route(scene, character, goal))).then_some(speed)
    };
    // A thing is carried, and how fast depends on who by.
    let carried = || scene.story.as_character(who).is_none().then_some(1.0);
    Some(metres / speed(who, target).or_else(|| speed(target, who)).or_else(carried)?)
}

impl<'p, F: FnMut(Merit, Assignment) -> Option<Merit>> CastSearch<'p, F> {
    fn new(point: &'p PlotPoint, is_strict: bool, consider: F) -> Self {
        Self { point, is_strict, shortlists: false, has_found_one: false, consider, bar: None }
    }

    #[inline]
    fn run(mut self, world: &mut World<'_>) {
        let outer = std::mem::take(&mut world.trial_cast);
        self.shortlists = !self.is_strict && self.possible_casts(world) > CASTS_LIMIT;
        self.fill(world, 0, Merit::default(), &mut Locals::of(&[]));
        // A later role's `when` may rule out all who were shortlisted for an earlier one.
        if std::mem::take(&mut self.shortlists) && !self.has_found_one {
            self.fill(world, 0, Merit::default(), &mut Locals::of(&[]));
        }
        world.trial_cast = outer;
    }

    fn possible_casts(&self, world: &World<'_>) -> usize {
        let open = self.point.roles.iter().filter(|&&role| world.state.cast[role].holder.is_none());
        open.map(|&role| world.story.kinds[world.story.roles[role].kind].members.len()).fold(1, usize::saturating_mul)
    }

    fn fill(&mut self, world: &mut World<'_>, filled: usize, mut merit: Merit, locals: &mut Locals) {
        for precondition in self.point.preconditions.iter().filter(|precondition| precondition.roles_needed == filled) {
            if self.is_strict && !world.scene().holds(&precondition.test, locals) {
                return;
            }
            // Every cast is alike in a precondition that names no role.
            if !self.is_strict && filled > 0 {
                merit.note(world.scene(), precondition, Routes::Assumed, locals);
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
        let mut shortlist: [Option<(Merit, EntityId)>; SHORTLIST] = Default::default();
        for &member in &world.story.kinds[role.kind].members {
            if self.point.roles.iter().any(|&other| world.scene().holder_of(other) == Some(member)) {
                continue;
            }
            world.trial_cast.set(filled, id, Some(member));
            if world.scene().allows(role.when.as_ref(), locals) {
                if self.shortlists {
                    let bar = shortlist[SHORTLIST - 1].map(|(merit, _)| merit);
                    if let Some(own) = self.own_merit(world, filled, member, bar, locals) {
                        let place = shortlist.partition_point(|it| it.is_some_and(|(other, _)| other >= own));
                        shortlist[place..].rotate_right(1);
                        shortlist[place] = Some((own, member));
                    }
                } else {
                    self.go_on_with(world, filled, member, merit, locals);
                }
            }
            world.trial_cast.set(filled, id, None);
        }
        for (_, member) in shortlist.into_iter().flatten() {
            world.trial_cast.set(filled, id, Some(member));
            self.go_on_with(world, filled, member, merit, locals);
            world.trial_cast.set(filled, id, None);
        }
    }

    /// Fills the roles after the one at `place`, in which `member` is being tried.
    fn go_on_with(&mut self, world: &mut World<'_>, place: usize, member: EntityId, merit: Merit, locals: &mut Locals) {
        self.fill(world, place + 1, self.with_member(world.scene(), place, member, merit), locals);
    }

    /// A merit, with what the director already has in mind for the `member` who is in the role at `place`.
    fn with_member(&self, scene: Scene<'_>, place: usize, member: EntityId, merit: Merit) -> Merit {
        Merit {
            pencilled: merit.pencilled + usize::from(is_pencilled(scene, self.point.roles[place], member)),
            spare: merit.spare - isize::from(!self.is_strict && is_spoken_for(scene, self.point, member)),
            ..merit
        }
    }

    /// What `member` adds to a cast by being in the role at `place`, whoever fills those after it, if that beats a `bar`.
    fn own_merit(
        &self,
        world: &World<'_>,
        place: usize,
        member: EntityId,
        bar: Option<Merit>,
        locals: &mut Locals,
    ) -> Option<Merit> {
        let (scene, role) = (world.scene(), self.point.roles[place]);
        let preference = scene.number_or(0.0, world.story.roles[role].prefer.as_ref(), locals);
        let mut merit = self.with_member(scene, place, member, Merit { preference, ..Merit::default() });
        let preconditions = self.point.preconditions.iter().filter(|it| it.roles_needed == place + 1);
        preconditions.clone().for_each(|precondition| merit.note(scene, precondition, Routes::Assumed, locals));
        merit.if_it_beats(bar, scene, preconditions, locals)
    }

    fn complete(&mut self, world: &World<'_>, mut merit: Merit, locals: &mut Locals) {
        let mut cast = Assignment::default();
        for (&role, holder) in self.point.roles.iter().zip(&mut cast) {
            *holder = world.scene().holder_of(role);
            merit.preference += world.scene().number_or(0.0, world.story.roles[role].prefer.as_ref(), locals);
        }
        self.has_found_one = true;
        // A strict search has no failing precondition, and so no route to check.
        let doubtful = self.point.preconditions.iter().filter(|it| !self.is_strict && it.roles_needed > 0);
        if let Some(merit) = merit.if_it_beats(self.bar, world.scene(), doubtful, locals) {
            self.bar = (self.consider)(merit, cast);
        }
    }
}

/// Whether the director has begun to work on `member` for a role. It keeps to a place only while it is sending someone
/// there, or two who are to meet could each be sent to where the other was.
fn is_pencilled(scene: Scene<'_>, role: RoleId, member: EntityId) -> bool {
    let sends_there = |given: &UnderWay| {
        let point = &scene.story.plot[given.point];
        given.bindings[1] == Value::of(member)
            && point.roles.contains(&role)
            && point.preconditions[given.precondition].journey.is_some()
    };
    match scene.story.as_character(member) {
        Some(_) => scene.state.cast[role].pencilled == Some(member),
        None => scene.state.under_way.iter().flatten().any(sends_there),
    }
}

/// Whether the director has a character in mind for some other open point, or is sending them somewhere for one.
fn is_spoken_for(scene: Scene<'_>, point: &PlotPoint, member: EntityId) -> bool {
    let is_another = |id: PointId| {
        let (other, state) = (&scene.story.plot[id], &scene.state.points[id]);
        !std::ptr::eq(other, point) && state.status == PointStatus::Open && other.aim_now(state) == Aim::Seek
    };
    let is_in_mind = |role: &RoleId| scene.state.cast[*role].pencilled == Some(member) && !point.roles.contains(role);
    let has_them_in_mind = |&id: &PointId| scene.story.plot[id].roles.iter().any(is_in_mind) && is_another(id);
    let is_sent =
        |given: &UnderWay| given.gave_orders && given.bindings[0] == Value::of(member) && is_another(given.point);
    scene.state.in_play.iter().any(has_them_in_mind) || scene.state.under_way.iter().flatten().any(is_sent)
}

/// Keeps the director to the characters that it has begun to work on.
pub fn pencil_in(world: &mut World<'_>, point: &PlotPoint) {
    for &role in &point.roles {
        let holder = world.scene().holder_of(role);
        world.state.cast[role].pencilled = holder.filter(|&holder| world.story.as_character(holder).is_some());
    }
}
