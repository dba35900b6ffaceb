//! Working backwards from a plot point to the few deeds that could bring it nearer.
//!
//! This only guesses. It reads every condition in the state as it is, and ignores what one deed undoes for another, so
//! the search plays each guess before it believes it.

mod bindings;
mod conditions;
mod dialogue;
mod knowledge;
mod places;
mod readings;
mod sketch;
mod sources;
mod wishes;

use callboard_engine::{Locals, Scene, World};
use callboard_model::{Deed, Expr, PointId, PointStatus, Query, RoleId, Value, WayStep, mix};

pub use self::bindings::BindingLists;
pub use self::places::leader;
pub use self::sketch::Sketch;
use self::sketch::{better, is_more_than_going};
use self::wishes::{Wish, Wishes};
use super::causes::{Causes, OpenSlot, Requirement};
use crate::spreading::spend;
use crate::work;

/// How many conditions and bindings one regression may try.
const WORK_LIMIT: u32 = 12_000;
/// How many conditions deep it may go. [`Wishes`] has room for 64.
const DEPTH_LIMIT: usize = 48;

/// Works backwards in one state. It tries values out in that state, and puts each back.
pub struct Regression<'r, 'w, 'c> {
    world: &'r mut World<'w>,
    causes: &'c Causes,
    lists: &'r mut BindingLists<'c>,
    /// Whether characters may be sent about and given their own options as orders, as a director can.
    may_direct: bool,
    wishes: Wishes,
    /// Every deed that was ready in any sketch, with that sketch's cost. They are tried if the best sketch fails.
    pub others: Vec<(f64, WayStep)>,
    /// A hash of every value that was found wanting. States that share it are alike, as far as the point goes.
    pub signature: u64,
    /// What counts toward its limit: each wish, and each binding in the making of each list that it uses.
    pub work: u32,
    /// How many conditions it has read and causes it has looked at, which is nearer to the time that it has taken.
    pub looks: u32,
}

impl<'r, 'w, 'c> Regression<'r, 'w, 'c> {
    pub fn new(
        world: &'r mut World<'w>,
        causes: &'c Causes,
        lists: &'r mut BindingLists<'c>,
        may_direct: bool,
    ) -> Self {
        let (wishes, others) = Default::default();
        Self { world, causes, lists, may_direct, wishes, others, signature: 0, work: 0, looks: 0 }
    }

    /// Works out an answer, and pays for that. If it needs a long list of bindings, it stops to make that and begins again.
    pub async fn answer<T>(&mut self, question: impl Fn(&mut Self) -> T) -> T {
        loop {
            (self.wishes, self.others, self.signature, self.work, self.looks) = Default::default();
            let answer = question(self);
            spend(work::of_conditions(self.looks) + self.lists.take_tries()).await;
            if !self.lists.is_unfinished() {
                return answer;
            }
            while self.lists.is_unfinished() {
                self.lists.carry_on(self.world.scene());
                spend(self.lists.take_tries()).await;
            }
        }
    }

    fn scene(&self) -> Scene<'_> {
        self.world.scene()
    }

    /// What a point's preconditions need, with the cast for which they need least.
    pub fn preconditions(&mut self, id: PointId) -> Option<Sketch> {
        let (goal, roles) = (&self.causes.goals[id], &self.world.story.plot[id].roles);
        let holders: Vec<_> = roles.iter().map(|&role| self.world.state.cast[role].holder.map(Value::of)).collect();
        let (mut best, mut casts) = (None, self.bindings(&goal.variables, &goal.casting, &holders).to_vec());
        casts.retain(|cast| (1..roles.len()).all(|slot| !cast.0[..slot].contains(&cast.0[slot])));
        let (first_other, has_a_choice) = (self.others.len(), casts.len() > 1);
        for mut cast in casts {
            let fit = if holders.contains(&None) {
                self.requirements(&goal.casting, &mut cast)
            } else {
                Some(Sketch::default())
            };
            let sketch = fit.and_then(|fit| self.with_cast(id, fit, &mut cast));
            let is_passed_over = |(&role, value): (&RoleId, &Value)| {
                self.world.state.cast[role].pencilled.is_some_and(|pencilled| Value::of(pencilled) != *value)
            };
            let passed_over = roles.iter().zip(&cast.0).filter(|&it| is_passed_over(it)).count();
            best = better(best, sketch.map(|sketch| sketch.costing(passed_over as f64 * sketch::DEED_COST)));
        }
        // Another cast's deeds would only pass the time until this one came together, and would then seem to have helped.
        let story = self.world.story;
        if has_a_choice && best.as_ref().is_some_and(|best: &Sketch| !best.asks_for_a_deed(story)) {
            let reserves = self.others.split_off(first_other);
            self.others.extend(reserves.into_iter().filter(|&(_, step)| !is_more_than_going(step, story)));
        }
        best
    }

    fn with_cast(&mut self, id: PointId, mut deeds: Sketch, cast: &mut Locals) -> Option<Sketch> {
        let mut walks = Vec::new();
        for (index, (requirements, secrets)) in self.causes.goals[id].preconditions.iter().enumerate() {
            let (is_secret, first_other) = (self.is_secret(secrets), self.others.len());
            let mark = |step: &mut WayStep| {
                step.precondition = index;
                step.is_secret |= is_secret;
            };
            let sketch = self.requirements(requirements, cast)?.marked(mark);
            self.others[first_other..].iter_mut().for_each(|(_, step)| mark(step));
            if requirements.iter().all(|requirement| requirement.is_about_places) {
                walks.push(sketch);
            } else {
                deeds = deeds.and(sketch);
            }
        }
        Some(deeds_then_walks(deeds, walks))
    }

    /// What it takes for a point to avoid to be harmless wherever anyone goes, if that can be arranged.
    pub fn precaution(&mut self, id: PointId) -> Option<Sketch> {
        let goal = &self.causes.goals[id];
        let requirements = goal.preconditions.iter().flat_map(|(requirements, _)| requirements);
        let is_standing = |it: &&Requirement| {
            !it.is_about_places
                && it.variables_needed == 0
                && !matches!(it.test, Expr::Query(Query::Did | Query::Raised, _))
        };
        let mut best = None;
        for requirement in requirements.filter(is_standing) {
            // One that fails already is no protection if it is what the harmful deed brings about.
            let holds = self.scene().holds(&requirement.test, &mut Locals::of(&[])) == requirement.truth;
            if holds || goal.preconditions.iter().flat_map(|(all, _)| all).any(|it| !is_standing(&it)) {
                best = better(best, self.condition(&requirement.test, !requirement.truth, &mut Locals::of(&[])));
            }
        }
        best
    }

    /// What it takes for a point to happen, counting the points before it.
    fn point(&mut self, id: PointId) -> Option<Sketch> {
        let point = &self.world.story.plot[id];
        let status = self.world.state.points[id].status;
        self.note(Value(f64::from(status as u8)));
        self.once((std::ptr::from_ref(point).addr(), true, 0), |this| {
            let finished = |this: &mut Self, &other: &PointId| match this.world.state.points[other].status {
                PointStatus::Done => Some(Sketch::default()),
                _ => this.point(other),
            };
            match status {
                PointStatus::Cueing => Some(Sketch::waiting()),
                PointStatus::Open => Some(this.preconditions(id)?.then(Sketch::waiting())),
                PointStatus::Waiting => {
                    let mut earlier = Sketch::default();
                    for other in &point.after {
                        earlier = earlier.and(finished(this, other)?);
                    }
                    if !point.after_any.is_empty() {
                        let any = point.after_any.iter().fold(None, |best, it| better(best, finished(this, it)));
                        earlier = earlier.and(any?);
                    }
                    Some(earlier.then(this.preconditions(id)?).then(Sketch::waiting()))
                }
                _ => None,
            }
        })
    }

    /// What a list of requirements needs. Those about places come last.
    fn requirements(&mut self, requirements: &[Requirement], locals: &mut Locals) -> Option<Sketch> {
        let (mut deeds, mut walks) = (Sketch::default(), Vec::new());
        for requirement in requirements {
            let sketch = self.condition(&requirement.test, requirement.truth, locals)?;
            if requirement.is_about_places { walks.push(sketch) } else { deeds = deeds.and(sketch) }
        }
        Some(deeds_then_walks(deeds, walks))
    }

    /// Works something out, unless it has been already or it is needed for itself.
    fn once(&mut self, wish: Wish, work_out: impl FnOnce(&mut Self) -> Option<Sketch>) -> Option<Sketch> {
        if let Some(known) = self.wishes.look_up(wish) {
            return known;
        }
        self.work += 1;
        if self.has_to_stop() || self.wishes.depth() == DEPTH_LIMIT {
            return None;
        }
        self.wishes.begin(wish);
        let sketch = work_out(self);
        self.wishes.finish(sketch.clone());
        sketch
    }

    /// The ways of giving values to the variables that are not `given` one, less any that a fixed requirement rules out.
    fn bindings(
        &mut self,
        variables: &'c [OpenSlot],
        requirements: &'c [Requirement],
        given: &[Option<Value>],
    ) -> &[Locals] {
        if self.has_to_stop() {
            return &[];
        }
        let Some(list) = self.lists.list(self.world.scene(), variables, requirements, given) else { return &[] };
        self.work += list.tries;
        &list.found
    }

    fn has_to_stop(&self) -> bool {
        self.work > WORK_LIMIT || self.lists.is_unfinished()
    }

    /// Adds a value that was found wanting to the signature.
    fn note(&mut self, value: Value) {
        self.signature = mix(self.signature, value.0.to_bits());
    }

    /// Whether one of these roles is still a secret from the players: none of them believes a true fact that speaks of it.
    fn is_secret(&self, roles: &[RoleId]) -> bool {
        roles.iter().any(|&role| !knowledge::has_evidence(self.scene(), role))
    }
}

/// Getting to a place is wasted until everything else has been done.
fn deeds_then_walks(deeds: Sketch, walks: Vec<Sketch>) -> Sketch {
    let has_deeds = deeds.leads.iter().any(|lead| lead.step.deed != Deed::Wait);
    walks.into_iter().fold(deeds, |whole, mut walk| {
        walk.leads.last_mut().into_iter().for_each(|arrival| arrival.is_ready &= !has_deeds);
        whole.and(walk)
    })
}
