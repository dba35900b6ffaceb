//! Expressions, which only read.

use callboard_model::{
    Binary, Bindings, EntityId, Expr, LOCAL_LIMIT, Precheck, PrecheckInput, PropertyId, Query, Value,
    differ_by_rounding,
};

use crate::{Dice, Purpose, Scene};

/// The names that a script has in scope, by slot.
#[derive(Clone, Copy, Debug)]
pub struct Locals(pub [Value; LOCAL_LIMIT]);

impl Locals {
    /// Locals that start with the given values.
    #[inline(always)]
    pub fn of(values: &[Value]) -> Self {
        let mut locals = Self([Value::default(); LOCAL_LIMIT]);
        locals.0[..values.len()].copy_from_slice(values);
        locals
    }

    /// Fills the two slots that a rule has in scope.
    #[inline]
    pub(crate) fn set_me_and_it(&mut self, me: Option<EntityId>, it: Option<EntityId>) {
        self.0[..2].copy_from_slice(&[Value::of_any(me), Value::of_any(it)]);
    }

    /// The slots that outlive the script.
    #[inline]
    pub fn bindings(&self) -> Bindings {
        std::array::from_fn(|slot| self.0[slot])
    }
}

impl Scene<'_> {
    /// Whether a condition is true. One with a loop that was stopped for doing too much work never is.
    #[inline(always)]
    pub fn holds(&self, condition: &Expr, locals: &mut Locals) -> bool {
        let refusals = self.meter.refusals();
        self.evaluate(condition, locals).is_true() && self.meter.refusals() == refusals
    }

    /// Whether a precheck passes with this entity as its subject. True if there is no precheck.
    #[inline(always)]
    pub fn passes_precheck(&self, precheck: Option<&Precheck>, me: EntityId) -> bool {
        let Some(precheck) = precheck else { return true };
        let truth = |truth: bool| Value::from(truth).0;
        precheck.passes(match precheck.input() {
            PrecheckInput::Variable(variable) => self.state.variables[variable].0,
            PrecheckInput::Own(property) => self.number(me, property),
            PrecheckInput::Excess(first, second) => {
                let first = self.number(me, first);
                let second = self.number(me, second);
                if differ_by_rounding(first, second) {
                    return true;
                }
                first - second
            }
            PrecheckInput::Plays(role) => truth(self.holder_of(role) == Some(me)),
            PrecheckInput::Carries(held) => truth(self.place(held).holder == Some(me)),
            PrecheckInput::Lure => {
                Value::of_any(self.story.as_character(me).and_then(|who| Some(self.lure(who)?.toward))).0
            }
        })
    }

    /// Whether a condition holds, or none was given.
    #[inline]
    pub fn allows(&self, condition: Option<&Expr>, locals: &mut Locals) -> bool {
        condition.is_none_or(|condition| self.holds(condition, locals))
    }

    /// A number that the writer may have left out.
    #[inline]
    pub fn number_or(&self, default: f64, expr: Option<&Expr>, locals: &mut Locals) -> f64 {
        expr.map_or(default, |expr| self.evaluate(expr, locals).finite().0)
    }

    /// Most operands are constants or names, which this answers without a call.
    #[inline(always)]
    pub fn evaluate(&self, expr: &Expr, locals: &mut Locals) -> Value {
        if let Expr::Constant(value) = *expr {
            value
        } else if let Expr::Local(slot) = *expr {
            locals.0[slot % LOCAL_LIMIT]
        } else {
            self.compute(expr, locals)
        }
    }

    /// Hands each form of expression to a function of its own, so that a simple form never pays for the stack space
    /// that a complex one needs.
    #[inline(never)]
    fn compute(&self, expr: &Expr, locals: &mut Locals) -> Value {
        match expr {
            Expr::Local(slot) => locals.0[slot % LOCAL_LIMIT],
            Expr::Variable(variable) => self.state.variables[*variable],
            Expr::Role(role) => Value::of_any(self.holder_of(*role)),
            Expr::Property(owner, property) => match **owner {
                Expr::Local(slot) => self.property_of(locals.0[slot % LOCAL_LIMIT], *property),
                _ => self.compute_property(owner, *property, locals),
            },
            Expr::Binary(operation, operands) => self.combine(*operation, operands, locals),
            Expr::Query(query @ (Query::SameWords | Query::NumberIn), texts) => {
                self.ask_about_words(*query, texts, locals)
            }
            Expr::Query(query, arguments) => self.query(*query, arguments, locals),
            Expr::All(parts) => self.all(parts, locals),
            _ => self.compute_rarer(expr, locals),
        }
    }

    #[inline(always)]
    fn property_of(&self, owner: Value, property: PropertyId) -> Value {
        match self.entity(owner) {
            Some(owner) => self.state.values[(owner, property)],
            None => self.story.properties[property].blank(),
        }
    }

    #[inline(never)]
    fn compute_property(&self, owner: &Expr, property: PropertyId, locals: &mut Locals) -> Value {
        self.property_of(self.evaluate(owner, locals), property)
    }

    #[inline(never)]
    fn combine(&self, operation: Binary, [left, right]: &[Expr; 2], locals: &mut Locals) -> Value {
        let left = self.operand(left, locals);
        operation.apply(left, self.operand(right, locals))
    }

    /// Arithmetic is mostly on constants, properties and more arithmetic.
    #[inline(always)]
    fn operand(&self, expr: &Expr, locals: &mut Locals) -> Value {
        match expr {
            Expr::Constant(value) => *value,
            Expr::Binary(operation, operands) => self.combine(*operation, operands, locals),
            Expr::Property(owner, property) => self.property_of(self.evaluate(owner, locals), *property),
            _ => self.compute(expr, locals),
        }
    }

    #[inline(never)]
    fn query(&self, query: Query, arguments: &[Expr], locals: &mut Locals) -> Value {
        let mut argument = |index| arguments.get(index).map_or(Value::NOBODY, |it| self.evaluate(it, locals));
        let first = argument(0);
        let second = argument(1);
        let third = argument(2);
        self.answer(query, first, second, third)
    }

    #[inline(never)]
    fn all(&self, parts: &[Expr], locals: &mut Locals) -> Value {
        (!self.has_part(parts, false, locals)).into()
    }

    /// Whether any part has this truth. Those after it are not read.
    #[inline(always)]
    fn has_part(&self, parts: &[Expr], truth: bool, locals: &mut Locals) -> bool {
        for part in parts {
            if self.compute(part, locals).is_true() == truth {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn compute_rarer(&self, expr: &Expr, locals: &mut Locals) -> Value {
        match expr {
            Expr::Not(operand) => (!self.evaluate(operand, locals).is_true()).into(),
            Expr::Any(parts) => self.has_part(parts, true, locals).into(),
            Expr::If(parts) => {
                let branch = if self.evaluate(&parts[0], locals).is_true() { &parts[1] } else { &parts[2] };
                self.evaluate(branch, locals)
            }
            Expr::Block(statements) => {
                statements.iter().fold(Value::default(), |_, statement| self.evaluate(statement, locals))
            }
            Expr::SetLocal(slot, value) => {
                locals.0[*slot] = self.evaluate(value, locals);
                Value::default()
            }
            Expr::For { slot, kind, body, details } => {
                let members = &self.story.kinds[*kind].members;
                if self.may_loop(details, members.len()) {
                    for &member in members {
                        if self.passes_precheck(details.precheck.as_ref(), member) {
                            locals.0[*slot] = Value::of(member);
                            self.evaluate(body, locals);
                        }
                    }
                }
                Value::default()
            }
            Expr::Random { site, locals: count } => {
                let place = [u64::from(*site), u64::from(self.state.instants) << 32 | u64::from(self.state.now.0)];
                let keys = place.into_iter().chain(locals.0[..*count].iter().map(|value| value.0.to_bits()));
                Value(Dice::new(self.state.seed, Purpose::Expression, keys).share())
            }
            // The compiler lets effects stand only where `World::run` meets them first.
            Expr::Effect(_) => Value::default(),
            _ => self.evaluate(expr, locals),
        }
    }

    /// The values of a call's arguments, with nobody for those left out.
    #[inline]
    pub fn arguments<const COUNT: usize>(&self, arguments: &[Expr], locals: &mut Locals) -> [Value; COUNT] {
        let mut values = [Value::NOBODY; COUNT];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = self.evaluate(argument, locals);
        }
        values
    }
}
