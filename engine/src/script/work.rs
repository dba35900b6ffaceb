//! Counting the work of loops, operators, picks and casting, and stopping those that run away.

use callboard_model::{Expr, LoopDetails, OptionId, Pick, PlotPoint, RoleId, Workload, events};

use crate::{Audience, Scene, World};

/// What a step of an operator counts toward the limit, and so does each event, order or trigger that a loop causes.
const HEAVY: u64 = 20;
/// How many members of its kind a pick can pass over, as too far away, for one unit.
const MEMBERS_PER_UNIT: u64 = 16;

impl Scene<'_> {
    /// Counts trying so many rules, options or directions. That is never refused, but looking ahead has to pay for it.
    #[inline]
    pub fn note_routine_work(&self, tries: usize) {
        self.meter.note_routine(tries);
    }

    /// Counts a loop that is about to go over so many members, and gives whether it may.
    #[inline]
    pub(super) fn may_loop(&self, details: &LoopDetails, members: usize) -> bool {
        self.may_work_in_loop(details, members as u64 * details.turn_cost)
    }

    /// Counts the events, orders and triggers that a turn of a loop has caused, and gives whether the loop may go on.
    pub(super) fn may_go_on_after(&self, details: &LoopDetails, caused: usize) -> bool {
        self.may_work_in_loop(details, caused as u64 * HEAVY)
    }

    #[inline]
    fn may_work_in_loop(&self, LoopDetails { key, origin, .. }: &LoopDetails, cost: u64) -> bool {
        self.may_work(Workload::Loop(*key), cost, || format!("the loop at {}", origin.in_brief()))
    }

    /// Counts a step that is taken on behalf of an operator, and gives whether it may be.
    #[inline]
    pub fn may_take_step(&self, operator: OptionId) -> bool {
        let name = || format!("the operator `{}`", self.story.options[operator].id.as_deref().unwrap_or_default());
        self.may_work(Workload::Operator(operator), HEAVY, name)
    }

    /// Counts trying one candidate for a pick, and gives whether it may be tried.
    #[inline]
    pub fn may_try_for_pick(&self, pick: &Pick) -> bool {
        self.may_work_on_pick(pick, pick.work.cost)
    }

    /// Counts going through a pick's kind for those that are near enough to try, and gives whether that may be done.
    #[inline]
    pub fn may_search_for_pick(&self, pick: &Pick) -> bool {
        self.may_work_on_pick(pick, self.story.kinds[pick.kind].members.len() as u64 / MEMBERS_PER_UNIT)
    }

    #[inline]
    fn may_work_on_pick(&self, Pick { name, origin, work, .. }: &Pick, cost: u64) -> bool {
        self.may_work(Workload::Pick(work.key), cost, || format!("the pick `{name}` at {}", origin.in_brief()))
    }

    /// Counts trying so many candidates for one of a plot point's roles, and gives whether they may be tried.
    #[inline]
    pub fn may_cast(&self, point: &PlotPoint, candidates: usize) -> bool {
        let name = || format!("casting the plot point `{}`", point.id);
        self.may_work(Workload::Casting(point.casting_work.key), candidates as u64 * point.casting_work.cost, name)
    }

    /// Counts trying every candidate for a secret role, and gives whether they may be tried.
    pub fn may_cast_in_secret(&self, id: RoleId) -> bool {
        let role = &self.story.roles[id];
        let candidates = self.story.kinds[role.kind].members.len() as u64;
        let cost = candidates * Expr::cost_of(role.when.iter().chain(&role.prefer));
        self.may_work(Workload::SecretRole(id), cost, || format!("casting the role `{}`", role.id))
    }

    #[inline]
    fn may_work(&self, workload: Workload, cost: u64, name: impl FnOnce() -> String) -> bool {
        let may = !self.state.runaways.contains(&workload) && self.meter.spend(workload, cost, name);
        if !may {
            self.meter.note_refusal();
        }
        may
    }
}

impl World<'_> {
    /// If this tick has passed its limit on work, reports what is to blame and stops it for the rest of the play.
    #[inline]
    pub fn stop_overwork(&mut self) {
        if let Some((workload, name)) = self.workspace.meter.take_culprit() {
            self.state.runaways.push(workload);
            let message = format!("{name} does more work than one tick allows, and was stopped");
            self.emit(Audience::Nobody, |_| events::Fault { message });
        }
    }
}
