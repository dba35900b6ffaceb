//! Following one source through its options and scripts, and noting each effect with what it has needed so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use callboard_model::{
    Applies, Body, Branch, Change, ConversationId, Effect, EntityId, Expr, KindId, Leaf, OptionId, OptionSpec,
    PropertyId, Query, Reasoner, Story, Table, Value,
};

use super::inline::{Inliner, VARIABLE_LIMIT, assigned_slots, unknown};
use super::{Cause, CauseSource, EffectKind, OpenSlot, Requirement, is_about_places, note_secrets};

/// How many options, statements and causes may be traced in one story.
const WORK_LIMIT: usize = 200_000;
/// How many orders deep an effect may lie: one character tells another, who tells a third.
const ORDER_DEPTH_LIMIT: usize = 6;

pub struct Tracer<'a> {
    pub story: &'a Story,
    pub found: BTreeMap<EffectKind, Vec<Cause>>,
    members: Table<KindId, Arc<[EntityId]>>,
    /// Whether anything can change each property.
    can_change: Table<PropertyId, bool>,
    work: usize,
    is_too_deep: bool,
    source: CauseSource,
    variables: Vec<OpenSlot>,
    requirements: Vec<Requirement>,
    walks: Vec<[Expr; 2]>,
    /// The variables that have been set to a constant on the way.
    cleared: Vec<EffectKind>,
    /// What the source began with, and each operator ordered since.
    within: Vec<OptionId>,
    /// Worked out when a choice of Yarn is first traced.
    pub(super) owners_of_dialogue: std::cell::OnceCell<Option<Arc<[EntityId]>>>,
}

/// How much had been noted at some moment, so that what one branch needs can be forgotten after it.
#[derive(Clone, Copy, Default)]
struct Mark {
    variables: usize,
    requirements: usize,
    walks: usize,
    cleared: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(story: &'a Story) -> Self {
        Self {
            story,
            found: BTreeMap::new(),
            members: story.kinds.map(|kind| kind.members.as_slice().into()),
            can_change: story.changeable_properties(),
            work: 0,
            is_too_deep: false,
            source: CauseSource::Outside,
            variables: Vec::new(),
            requirements: Vec::new(),
            walks: Vec::new(),
            cleared: Vec::new(),
            within: Vec::new(),
            owners_of_dialogue: Default::default(),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > WORK_LIMIT || self.is_too_deep
    }

    /// Counts some work, and gives whether it is within the limit.
    pub(super) fn may_work(&mut self, work: usize) -> bool {
        self.work += work;
        self.work <= WORK_LIMIT
    }

    pub(super) fn is_in_a_verb(&self) -> bool {
        matches!(self.source, CauseSource::Verb(_))
    }

    /// Traces effects as lying within the operator that stands for all dialogue, so that they are still counted on
    /// while one is under way or set aside.
    pub(super) fn within_dialogue(&mut self, trace: impl FnOnce(&mut Self)) {
        let depth = self.within.len();
        self.within.extend(self.story.yarn.summons);
        trace(self);
        self.within.truncate(depth);
    }

    pub fn begin(&mut self, source: CauseSource) {
        self.source = source;
        self.within = match source {
            CauseSource::Verb(verb) => vec![self.story.language.verbs[verb].operator],
            CauseSource::Mind(option) => vec![option],
            _ => Vec::new(),
        };
        self.go_back(Mark::default());
    }

    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }

    pub fn members_of(&self, kind: KindId) -> Arc<[EntityId]> {
        self.members[kind].clone()
    }

    /// Adds a variable, and gives the expression that reads it.
    pub fn variable(&mut self, members: Arc<[EntityId]>, is_optional: bool) -> Expr {
        if self.variables.len() == VARIABLE_LIMIT {
            return unknown();
        }
        self.variables.push(OpenSlot { members, is_optional, is_read: false });
        Expr::Local(self.variables.len() - 1)
    }

    pub fn variable_of(&mut self, kind: KindId, is_optional: bool) -> Expr {
        self.variable(self.members_of(kind), is_optional)
    }

    fn mark(&self) -> Mark {
        Mark {
            variables: self.variables.len(),
            requirements: self.requirements.len(),
            walks: self.walks.len(),
            cleared: self.cleared.len(),
        }
    }

    fn go_back(&mut self, mark: Mark) {
        self.variables.truncate(mark.variables);
        self.requirements.truncate(mark.requirements);
        self.walks.truncate(mark.walks);
        self.cleared.truncate(mark.cleared);
    }

    /// Traces something that may not happen, and whose needs are therefore not those of what follows it.
    pub(super) fn aside(&mut self, trace: impl FnOnce(&mut Self)) {
        let mark = self.mark();
        trace(self);
        self.go_back(mark);
    }

    /// Notes that a condition must have a truth, as one requirement for each part that must.
    pub fn require(&mut self, test: &Expr, truth: bool, is_certain: bool) {
        match (test, truth) {
            (Expr::Not(inner), _) => self.require(inner, !truth, is_certain),
            (Expr::All(parts), true) | (Expr::Any(parts), false) => {
                parts.iter().for_each(|part| self.require(part, truth, is_certain));
            }
            (Expr::Constant(value), _) if value.is_true() == truth => {}
            _ => {
                let mut test = test.clone();
                let is_moved = self.walks.last().is_some_and(|walk| read_after_walk(&mut test, walk));
                self.requirements.push(Requirement {
                    truth,
                    is_certain: is_certain && !is_moved,
                    is_fixed: self.is_fixed(&test),
                    is_random: test.is_random(),
                    is_about_places: is_about_places(&test),
                    variables_needed: variables_read(&test).max().map_or(0, |last| last + 1),
                    test,
                });
            }
        }
    }

    fn is_fixed(&self, test: &Expr) -> bool {
        let mut is_fixed = true;
        test.walk(&mut |part| {
            is_fixed &= match part {
                Expr::Property(_, property) => !self.can_change[*property],
                Expr::Query(query, _) => {
                    matches!(query, Query::IsA | Query::IsPlayer | Query::IsPlural | Query::Revealer)
                }
                Expr::Variable(_) | Expr::Role(_) | Expr::Random { .. } => false,
                _ => true,
            };
        });
        is_fixed
    }

    /// Traces an option that a reasoner has to choose first.
    pub fn chosen_option(&mut self, id: OptionId, scope: Inliner) {
        let option = &self.story.options[id];
        option.when.iter().for_each(|when| self.require(&scope.inline(when), true, true));
        self.running_option(option, scope, true);
    }

    /// Traces an option that is called or ordered, whatever its `when`.
    pub fn option(&mut self, id: OptionId, scope: Inliner) {
        self.running_option(&self.story.options[id], scope, false);
    }

    fn running_option(&mut self, option: &'a OptionSpec, mut scope: Inliner, is_chosen: bool) {
        self.work += 1;
        if self.work > WORK_LIMIT {
            return;
        }
        for pick in &option.picks {
            scope.set(pick.slot, self.variable_of(pick.kind, false));
            pick.when.iter().for_each(|when| self.require(&scope.inline(when), true, true));
        }
        for consideration in option.considerations.iter().filter(|it| is_chosen && it.otherwise == 0.0) {
            if let Applies::When(condition) = &consideration.applies {
                self.require(&scope.inline(condition), true, false);
            }
        }
        self.script(option.begin.as_ref(), &scope);
        let before = self.mark();
        self.script(option.finally.as_ref(), &scope);
        option.holds.iter().for_each(|holds| self.require(&scope.inline(holds), true, true));
        match &option.body {
            Body::Leaf(leaf) => self.leaf(leaf, &scope),
            Body::Reasoner(reasoner, branches) => self.branches(*reasoner, branches, &scope),
        }
        // One that can end early need not have got as far as anything that its body asks for.
        if option.until.is_some() || option.lasts.is_some() || option.repeats {
            self.go_back(before);
        }
    }

    fn branches(&mut self, reasoner: Reasoner, branches: &'a [Branch], scope: &Inliner) {
        let before = self.mark();
        for branch in branches {
            let option = &self.story.options[branch.option];
            let inner = match &branch.arguments {
                Some(arguments) => {
                    Inliner::of(std::iter::once(scope.get(0)).chain(arguments.iter().map(|it| scope.inline(it))))
                }
                None => scope.clone(),
            };
            let is_called = branch.arguments.is_some() || option.when.is_none();
            match reasoner {
                Reasoner::Sequence if is_called => self.option(branch.option, inner),
                Reasoner::Parallel { .. } if is_called => self.aside(|it| it.option(branch.option, inner)),
                _ => {
                    let when = option.when.as_ref().map(|when| inner.inline(when));
                    self.aside(|it| it.chosen_option(branch.option, inner));
                    // A later branch of `first` is reached only if this one does not start.
                    let is_sure_to_start = option.picks.is_empty() && option.considerations.len() <= 1;
                    if let Some(when) = when.filter(|_| reasoner == Reasoner::First && is_sure_to_start) {
                        self.require(&when, false, false);
                    }
                }
            }
        }
        if reasoner != Reasoner::Sequence {
            self.go_back(before);
        }
    }

    fn leaf(&mut self, leaf: &Leaf, scope: &Inliner) {
        let me = scope.get(0);
        match leaf {
            Leaf::Effects(effects) => self.script(Some(effects), scope),
            Leaf::WaitUntil(condition) => self.require(&scope.inline(condition), true, true),
            Leaf::Go { target, .. } => {
                let target = scope.inline(target);
                self.walks.push([me.clone(), target.clone()]);
                self.note(EffectKind::Walks, vec![me, target]);
            }
            Leaf::Say { line, .. } => self.note(EffectKind::Says, vec![me, scope.inline(line)]),
            Leaf::Gossip { .. } => self.note(EffectKind::Gossips, vec![me]),
            Leaf::Talk { conversation, .. } => match scope.inline(conversation) {
                Expr::Constant(id) => {
                    for &line in &self.story.conversations[id.id::<ConversationId>()].turns {
                        self.note(EffectKind::Says, vec![me.clone(), Expr::Constant(Value::of(line))]);
                    }
                }
                _ => self.note(EffectKind::Says, vec![me, unknown()]),
            },
            Leaf::Dialogue(leaf) => self.dialogue(leaf, scope),
            Leaf::Perform(id) => {
                let action = &self.story.actions[*id];
                action.when.iter().for_each(|when| self.require(&scope.inline(when), true, true));
                let target = if action.targeted { scope.get(1) } else { Expr::Constant(Value::NOBODY) };
                self.note(EffectKind::Finishes(*id), vec![me, target]);
                self.script(action.effects.as_ref(), scope);
            }
            _ => {}
        }
    }

    pub fn script(&mut self, script: Option<&Expr>, scope: &Inliner) {
        script.into_iter().for_each(|script| self.statement(script, &mut scope.clone()));
    }

    fn statement(&mut self, statement: &Expr, scope: &mut Inliner) {
        self.work += 1;
        match statement {
            _ if self.work > WORK_LIMIT => return,
            Expr::Block(statements) => return statements.iter().for_each(|it| self.statement(it, scope)),
            Expr::Effect(effect) => return self.effect(effect, scope),
            Expr::If(parts) => {
                let condition = scope.inline(&parts[0]);
                for (branch, truth) in [(&parts[1], true), (&parts[2], false)] {
                    self.aside(|it| {
                        it.require(&condition, truth, true);
                        it.script(Some(branch), scope);
                    });
                }
            }
            Expr::For { slot, kind, body, .. } => self.aside(|it| {
                // A name that the body assigns to may hold anything by a later time round.
                let mut inner = scope.clone();
                assigned_slots(body).into_iter().for_each(|assigned| inner.set(assigned, unknown()));
                inner.set(*slot, it.variable_of(*kind, false));
                it.statement(body, &mut inner);
            }),
            _ => {}
        }
        scope.take_in(statement);
    }

    fn effect(&mut self, effect: &Effect, scope: &Inliner) {
        let outcome = match effect.change {
            Change::SetProperty(property) => EffectKind::SetsProperty(property),
            Change::SetVariable(variable) => EffectKind::SetsVariable(variable),
            Change::Cast(role) => EffectKind::Casts(role),
            Change::Give => EffectKind::Gives,
            Change::Drop => EffectKind::Drops,
            Change::MoveTo => EffectKind::Moves,
            Change::Remove => EffectKind::Removes,
            Change::Learn => EffectKind::Teaches,
            Change::Forget => EffectKind::Forgets,
            Change::Reveal => EffectKind::Reveals,
            Change::Raise => EffectKind::Raises,
            // Most characters go and see about what has caught their attention.
            Change::Entice => EffectKind::Walks,
            Change::Direct { operator, .. } => {
                return self.order(operator, Inliner::of(effect.arguments.iter().map(|it| scope.inline(it))));
            }
            _ => return,
        };
        self.note(outcome, effect.arguments.iter().take(2).map(|it| scope.inline(it)).collect());
        if let (EffectKind::SetsVariable(_), [Expr::Constant(_)]) = (outcome, &effect.arguments[..]) {
            self.cleared.push(outcome);
        }
    }

    fn order(&mut self, operator: OptionId, scope: Inliner) {
        if self.within.len() > ORDER_DEPTH_LIMIT {
            self.is_too_deep = true;
            return;
        }
        self.within.push(operator);
        self.aside(|it| it.option(operator, scope));
        self.within.pop();
    }

    /// Notes an effect. One whose argument is a choice between two values is noted once for each.
    pub(super) fn note(&mut self, outcome: EffectKind, arguments: Vec<Expr>) {
        self.work += 1;
        let is_ruled_out = |it: &Requirement| it.is_certain && matches!(it.test, Expr::Constant(_));
        if self.work > WORK_LIMIT || self.requirements.iter().any(is_ruled_out) {
            return;
        }
        let choice = arguments.iter().enumerate().find_map(|(index, argument)| match argument {
            Expr::If(parts) => Some((index, parts)),
            _ => None,
        });
        if let Some((index, parts)) = choice {
            for (value, truth) in [(&parts[1], true), (&parts[2], false)] {
                let mut arguments = arguments.clone();
                arguments[index] = value.clone();
                self.aside(|it| {
                    it.require(&parts[0], truth, true);
                    it.note(outcome, arguments);
                });
            }
            return;
        }
        let (mut variables, mut secrets) = (self.variables.clone(), Vec::new());
        let tests = self.requirements.iter().map(|requirement| &requirement.test);
        // Who offers a choice is only handed on from menu to menu, and need not be tried with everyone unless it is asked.
        let tests = tests.flat_map(|test| match test {
            Expr::Query(Query::IsOffered, asked) => &asked[..2],
            _ => std::slice::from_ref(test),
        });
        let read_arguments = if matches!(outcome, EffectKind::Offers(_)) { &arguments[..1] } else { &arguments[..] };
        for expr in tests.chain(self.walks.iter().flatten()).chain(read_arguments) {
            variables_read(expr).for_each(|index| variables[index].is_read = true);
            note_secrets(self.story, expr, &mut secrets);
        }
        // A variable that must be one entity need not be tried with all the others.
        for (slot, value) in self.requirements.iter().filter_map(Requirement::identity) {
            if let Some(variable) = variables.get_mut(slot) {
                variable.members = variable.members.iter().copied().filter(|&it| Value::of(it) == value).collect();
            }
        }
        let (source, requirements, walks) = (self.source, self.requirements.clone(), self.walks.clone());
        let (within, is_recount) = (self.within.clone(), self.cleared.contains(&outcome));
        let cause = Cause { source, variables, requirements, walks, arguments, within, secrets, is_recount };
        self.found.entry(outcome).or_default().push(cause);
    }
}

fn variables_read(expr: &Expr) -> impl Iterator<Item = usize> {
    let mut read = Vec::new();
    expr.walk(&mut |part| match part {
        &Expr::Local(slot) if slot < VARIABLE_LIMIT => read.push(slot),
        _ => {}
    });
    read.into_iter()
}

/// Has a condition that is tested after a walk ask about the walk's target wherever it asks where the walker is.
/// Gives whether that changed it.
fn read_after_walk(test: &mut Expr, walk @ [walker, target]: &[Expr; 2]) -> bool {
    let is_walker = |expr: &Expr| match (expr, walker) {
        (Expr::Local(one), Expr::Local(other)) => one == other,
        (Expr::Constant(one), Expr::Constant(other)) => one == other,
        _ => false,
    };
    if let Expr::Query(query @ (Query::At | Query::Near | Query::Distance | Query::Sees | Query::Hears), arguments) =
        test
        && let Some(place) = arguments.iter().take(2).position(is_walker)
    {
        arguments[place] = target.clone();
        if matches!(query, Query::Sees | Query::Hears) {
            *query = Query::At;
        }
        return true;
    }
    test.parts_mut().iter_mut().fold(false, |is_changed, part| read_after_walk(part, walk) | is_changed)
}
