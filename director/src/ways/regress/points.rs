//! From a plot point to its preconditions, its casts and the points before it.

use callboard_engine::Locals;
use callboard_model::{Aim, Expr, Id, PointId, PointStatus, Query, RoleId, Value};

use super::reserves::Purpose;
use super::sketch::{DEED_COST, Sketch, better};
use super::{Regression, deeds_then_walks};
use crate::ways::causes::Requirement;

impl Regression<'_, '_, '_> {
    /// What a point's preconditions need, with the cast for which they need least.
    pub fn preconditions(&mut self, id: PointId) -> Option<Sketch> {
        let (goal, roles) = (&self.causes.goals[id], &self.world.story.plot[id].roles);
        let holders: Vec<_> = roles.iter().map(|&role| self.world.state.cast[role].holder.map(Value::of)).collect();
        let (mut best, mut casts) = (None, self.bindings(&goal.variables, &goal.casting, &holders).to_vec());
        casts.retain(|cast| (1..roles.len()).all(|slot| !cast.0[..slot].contains(&cast.0[slot])));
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
            best = better(best, sketch.map(|sketch| sketch.costing(passed_over as f64 * DEED_COST)));
        }
        best
    }

    fn with_cast(&mut self, id: PointId, mut deeds: Sketch, cast: &mut Locals) -> Option<Sketch> {
        let mut walks = Vec::new();
        for (index, (requirements, secrets)) in self.causes.goals[id].preconditions.iter().enumerate() {
            let purpose = Purpose { precondition: Some(index), is_secret: self.is_secret(secrets) };
            let sketch = self.for_purpose(purpose, |this| {
                requirements.iter().for_each(|requirement| this.allow_for_a_clash(id, requirement, cast));
                this.requirements(requirements, cast)
            })?;
            if requirements.iter().all(|requirement| requirement.is_about_places) {
                walks.push(sketch);
            } else {
                deeds = deeds.and(sketch);
            }
        }
        Some(deeds_then_walks(deeds, walks))
    }

    /// What it takes for a point to avoid to be harmless wherever anyone goes, if that can be arranged. For a later
    /// point that would be spoilt, it is what that point needs.
    pub fn precaution(&mut self, id: PointId) -> Option<Sketch> {
        if self.world.story.plot[id].aim != Aim::Avoid {
            return self.for_purpose(Purpose::SAFETY, |this| this.preconditions(id));
        }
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
                let undo =
                    |this: &mut Self| this.condition(&requirement.test, !requirement.truth, &mut Locals::of(&[]));
                best = better(best, self.for_purpose(Purpose::SAFETY, undo));
            }
        }
        best
    }

    /// What it takes for a point to happen, counting the points before it.
    pub(super) fn point(&mut self, id: PointId) -> Option<Sketch> {
        let point = &self.world.story.plot[id];
        let status = self.world.state.points[id].status;
        self.note(id.index() as u64, Value(f64::from(status as u8)));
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
}
