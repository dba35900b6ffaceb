//! Rules: effects that repeat, on a happening or every so often.

use callboard_model::{EntityId, Rule, Ticks, Trigger, events};

use crate::world::PendingTrigger;
use crate::{Audience, Locals, World};

/// How many times rules may answer happenings in one go, for each entity, before they are taken to be in a loop.
const FIRINGS_EACH: usize = 200;
/// How many rules can be passed over, as being for another trigger, in the time that it takes to try one.
const PASSED_OVER_A_TRY: usize = 16;

impl World<'_> {
    pub fn run_opening_rules(&mut self) {
        self.workspace.happenings.push_back(PendingTrigger { trigger: Trigger::Start, me: None, it: None });
        self.answer_happenings();
    }

    /// Called once a second. It runs the rules whose beat has come since the last time.
    pub fn run_periodic_rules(&mut self) {
        let locals = &mut Locals::of(&[]);
        self.scene().note_routine_work(self.story.rules.len() / PASSED_OVER_A_TRY);
        for rule in &self.story.rules {
            if matches!(rule.trigger, Trigger::Every(period) if self.state.now.0 % period.0 < Ticks::SECOND.0) {
                self.apply_to_each(rule, None, locals);
            }
        }
    }

    /// Runs the rules for what has happened, and for whatever they cause in turn.
    #[inline]
    pub fn answer_happenings(&mut self) {
        if !self.workspace.happenings.is_empty() {
            self.answer_each_happening();
        }
    }

    fn answer_each_happening(&mut self) {
        let mut budget = FIRINGS_EACH * self.story.entities.len();
        let locals = &mut Locals::of(&[]);
        while let Some(PendingTrigger { trigger, me, it }) = self.workspace.happenings.pop_front() {
            self.scene().note_routine_work(self.story.rules.len() / PASSED_OVER_A_TRY);
            for rule in self.story.rules.iter().filter(|rule| rule.trigger == trigger) {
                if budget == 0 {
                    return self.stop_runaway(rule);
                }
                budget -= usize::from(match me {
                    Some(me) => {
                        rule.each.is_none_or(|kind| self.story.is_a(me, kind)) && self.apply(rule, Some(me), it, locals)
                    }
                    None => self.apply_to_each(rule, it, locals),
                });
            }
        }
    }

    fn apply_to_each(&mut self, rule: &Rule, it: Option<EntityId>, locals: &mut Locals) -> bool {
        let Some(kind) = rule.each else { return self.apply(rule, None, it, locals) };
        self.story.kinds[kind].members.iter().fold(false, |fired, &me| self.apply(rule, Some(me), it, locals) | fired)
    }

    #[inline(always)]
    fn apply(&mut self, rule: &Rule, me: Option<EntityId>, it: Option<EntityId>, locals: &mut Locals) -> bool {
        if me.is_some_and(|me| !self.scene().passes_precheck(rule.precheck.as_ref(), me)) {
            return false;
        }
        self.scene().note_routine_work(1);
        locals.set_me_and_it(me, it);
        let applies = self.scene().allows(rule.when.as_ref(), locals);
        if applies {
            self.run(&rule.effects, locals);
        }
        applies
    }

    fn stop_runaway(&mut self, rule: &Rule) {
        self.workspace.happenings.clear();
        self.emit(Audience::Nobody, |_| events::Fault {
            message: format!("the rule `{}` keeps setting itself off, and was stopped", rule.id),
        });
    }
}
