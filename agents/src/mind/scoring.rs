//! Binding an option to its arguments and targets, and working out its force and weight.

use callboard_engine::{Dice, Locals, Scene};
use callboard_model::{
    Applies, BINDING_LIMIT, BindingSlots, Bindings, Branch, CharacterId, EntityId, Expr, Frame, Memory, OptionSpec,
    Pick, RoomMask, Ticks, TimeRange, Value,
};

use super::choice::{Score, Verdict};

/// How long an option that failed is left before it is tried again.
const BACK_OFF: Ticks = Ticks::from_seconds(10);

/// Scores options for one character. It changes nothing, so it also serves to explain a mind.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub scene: Scene<'a>,
    pub who: CharacterId,
}

/// Whether a pick could fall on an entity. Leaves the entity in the pick's slot.
#[inline]
pub fn pick_allows(scene: Scene<'_>, who: CharacterId, pick: &Pick, entity: EntityId, locals: &mut Locals) -> bool {
    locals.0[pick.slot] = Value::of(entity);
    (!pick.reserves || scene.state.reserved[entity].is_none_or(|holder| holder == who))
        && scene.allows(pick.when.as_ref(), locals)
}

impl Scorer<'_> {
    /// Puts in scope what a branch starts with: a call's arguments, or else all that its parent has.
    #[inline]
    pub fn enter(&self, branch: &Branch, parent: &Bindings, locals: &mut Locals) {
        locals.0[..BINDING_LIMIT].copy_from_slice(parent);
        if let Some(arguments) = &branch.arguments {
            let values: [Value; BINDING_LIMIT - 1] = self.scene.arguments(arguments, locals);
            locals.0[1..BINDING_LIMIT].copy_from_slice(&values);
        }
    }

    /// Fills in an option's picks. False if one has no candidate, or has been stopped for doing too much work.
    pub fn pick_targets(&self, option: &OptionSpec, locals: &mut Locals, dice: &mut Dice) -> bool {
        option.picks.iter().all(|pick| {
            if !self.scene.may_search_for_pick(pick) {
                return false;
            }
            let mut best = None;
            let mut highest = f64::NEG_INFINITY;
            let mut ties = 0;
            let me = self.scene.entity(locals.bindings().me()).filter(|_| pick.is_local);
            let nearby = me.map_or(RoomMask::EVERYWHERE, |me| self.scene.nearby(me));
            let has_tried_all = self.scene.all_members_in(pick.kind, nearby, |entity| {
                let may_try = self.scene.may_try_for_pick(pick);
                if may_try && pick_allows(self.scene, self.who, pick, entity, locals) {
                    let preference = self.scene.number_or(0.0, pick.prefer.as_ref(), locals);
                    if preference >= highest {
                        ties = if preference > highest { 1 } else { ties + 1 };
                        highest = preference;
                        best = if dice.below(ties) == 0 { Some(entity) } else { best };
                    }
                }
                may_try
            });
            locals.0[pick.slot] = Value::of_any(best);
            has_tried_all && best.is_some()
        })
    }

    /// A branch that is not running. It is weightless if it cannot start.
    pub fn score(&self, index: usize, branch: &Branch, parent: &Bindings, dice: &mut Dice) -> Score {
        let locals = &mut Locals::of(&[]);
        let (force, weight) = self.weigh(branch, parent, locals, dice).unwrap_or_default();
        Score { branch: index, force, weight, bindings: locals.bindings(), verdict: Verdict::Standing }
    }

    /// The same, unless it is weightless, as most are.
    #[inline(always)]
    pub fn score_if_weighty(
        &self,
        index: usize,
        branch: &Branch,
        parent: &Bindings,
        locals: &mut Locals,
        dice: &mut Dice,
    ) -> Option<Score> {
        let (force, weight) = self.weigh(branch, parent, locals, dice).filter(|&(_, weight)| weight > 0.0)?;
        Some(Score { branch: index, force, weight, bindings: locals.bindings(), verdict: Verdict::Standing })
    }

    /// A branch's force and weight, if it can start.
    #[inline(always)]
    fn weigh(&self, branch: &Branch, parent: &Bindings, locals: &mut Locals, dice: &mut Dice) -> Option<(f64, f64)> {
        let option = &self.scene.story.options[branch.option];
        self.enter(branch, parent, locals);
        let can_start = self.scene.allows(option.when.as_ref(), locals)
            && !self.has_just_failed(option)
            && (option.picks.is_empty() || self.pick_targets(option, locals, dice));
        if can_start { Some(self.consider(option, None, locals)) } else { None }
    }

    /// A branch that is running. Only a multiplier can make it weightless: a need that is half met is still pursued.
    #[inline]
    pub fn score_running(&self, index: usize, option: &OptionSpec, frame: &Frame) -> Score {
        let (force, weight) = self.weigh_running(option, frame);
        Score { branch: index, force, weight, bindings: frame.bindings, verdict: Verdict::Standing }
    }

    /// Its force and weight alone.
    #[inline]
    pub fn weigh_running(&self, option: &OptionSpec, frame: &Frame) -> (f64, f64) {
        self.consider(option, Some(frame), &mut Locals::of(&frame.bindings))
    }

    /// Force is the greatest that any consideration gives. Weight is the sum of the base weights, times every
    /// multiplier.
    #[inline(always)]
    fn consider(&self, option: &OptionSpec, running: Option<&Frame>, locals: &mut Locals) -> (f64, f64) {
        let mut force = f64::MIN;
        let mut base = 0.0;
        let mut multiplier = 1.0;
        for consideration in &option.considerations {
            if self.applies(&consideration.applies, option, running, locals) {
                let mut number = |expr: &Expr| self.scene.evaluate(expr, locals).finite().0;
                consideration.force.iter().for_each(|it| force = force.max(number(it)));
                consideration.weight.iter().for_each(|it| base += number(it));
                consideration.multiplier.iter().for_each(|it| multiplier *= number(it));
            } else {
                multiplier *= consideration.otherwise;
            }
        }
        let base: f64 = if running.is_some() { base.max(1e-9) } else { base.max(0.0) };
        if option.memory.is_some() {
            multiplier *= 1.0 + f64::from(self.memory(option).leaning);
        }
        (force, Value(base * multiplier).finite().0.max(0.0))
    }

    #[inline(always)]
    fn applies(&self, applies: &Applies, option: &OptionSpec, running: Option<&Frame>, locals: &mut Locals) -> bool {
        let is_under = |since: Ticks, range: &TimeRange| {
            self.scene.state.now - since < range.at(f64::from(self.memory(option).luck))
        };
        match applies {
            Applies::Always => true,
            Applies::When(condition) => self.scene.holds(condition, locals),
            Applies::RunningUnder(range) => running.is_some_and(|frame| is_under(frame.started, range)),
            Applies::RestedUnder(range) => {
                running.is_none() && self.memory(option).ended.is_some_and(|ended| is_under(ended, range))
            }
            Applies::Speaking => running.is_some() && self.scene.state.bodies[self.who].speech.is_some(),
        }
    }

    #[inline]
    fn has_just_failed(&self, option: &OptionSpec) -> bool {
        let memory = self.memory(option);
        memory.failed && memory.ended.is_some_and(|ended| self.scene.state.now - ended < BACK_OFF)
    }

    #[inline]
    pub fn memory(&self, option: &OptionSpec) -> Memory {
        option.memory.map_or_else(Memory::default, |memory| self.scene.state.memories[(self.who, memory)])
    }
}
