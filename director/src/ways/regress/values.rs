//! From a value that a condition finds wanting to the causes that write it.

use callboard_engine::Locals;
use callboard_model::{Binary, Expr, Type, Value, mix};

use super::Regression;
use super::conditions::Wanted;
use super::readings::{Reading, readings};
use super::sketch::{ERRAND_COST, Sketch, better};
use crate::ways::causes::{Cause, CauseSource, EffectKind, VARIABLE_LIMIT};

impl Regression<'_, '_, '_> {
    /// For a property, a variable, a role or who holds a thing: each cause that writes it is tried out.
    pub(super) fn change_value(
        &mut self,
        reading: Reading,
        should_rise: Option<bool>,
        wanted: Wanted<'_>,
    ) -> Option<Sketch> {
        let (causes, present) = (self.causes, reading.get(self.world.state));
        let mut best = self.drift(reading, should_rise);
        if best.is_none() {
            self.note(reading.key(), present);
        }
        let gap = self.gap_with(reading, present, wanted);
        for (outcome, subject) in reading.writers() {
            for cause in causes.of(outcome) {
                for mut locals in self.bindings_of(cause, subject.as_slice()) {
                    self.take_turn();
                    if self.bookmark.is_put_down() {
                        return None;
                    }
                    let written = written_by(outcome, cause);
                    let value = written.map_or(Value::NOBODY, |it| self.scene().evaluate(it, &mut locals).finite());
                    let gap_after = self.gap_with(reading, value, wanted);
                    let sketch = if gap_after < gap {
                        let destroys = outcome == EffectKind::Removes;
                        let again = (gap_after / (gap - gap_after)).ceil();
                        let sketch = self.bring_about(cause, &mut locals);
                        let sketch = sketch.map(|it| {
                            if wanted.is_ordering() { self.with_undoing_priced(it, outcome, cause) } else { it }
                        });
                        sketch.map(|sketch| sketch.repeated(again).doubted_if(destroys))
                    } else {
                        self.roundabout(cause, written, (value != present).then_some(reading), &mut locals, wanted)
                    };
                    let is_fetch = outcome == EffectKind::Gives && self.goes_only_to(cause, subject.flatten(), locals);
                    best = better(best, sketch.map(|sketch| self.with_fetch_marked(sketch, is_fetch, reading)));
                }
            }
        }
        best
    }

    /// Makes a sketch for one step of a counter dear, if it needs another verb that changes the same counter. That is
    /// mostly the step's undoing, as in buying back a thing in order to sell it.
    fn with_undoing_priced(&self, sketch: Sketch, outcome: EffectKind, step: &Cause) -> Sketch {
        let sources =
            sketch.leads.iter().rev().skip(1).filter_map(|it| Some(CauseSource::Verb(it.step.deed.command()?.verb)));
        let is_undone = sources
            .filter(|&it| it != step.source)
            .any(|source| self.causes.of(outcome).iter().any(|it| it.source == source));
        if is_undone { sketch.doubted().costing(ERRAND_COST) } else { sketch }
    }

    /// What a cause that would not help as things stand could yet be good for. `changed` is the reading, if it changes it.
    fn roundabout(
        &mut self,
        cause: &Cause,
        written: Option<&Expr>,
        changed: Option<Reading>,
        locals: &mut Locals,
        wanted: Wanted<'_>,
    ) -> Option<Sketch> {
        let is_constant = written.is_none_or(|it| matches!(it, Expr::Constant(_) | Expr::Local(_)));
        let is_tangled = wanted.test.has_part(|part| matches!(part, Expr::Block(_) | Expr::If(_) | Expr::All(_)));
        if written.is_some_and(Expr::is_random)
            || changed.is_some() && (is_tangled || !is_constant && !wanted.is_ordering())
        {
            // Such as a dial that has to go round, or one of several switches that must all be thrown.
            let sketch = self.bring_about(cause, locals)?.doubted();
            return Some(Sketch { is_chancy: sketch.is_chancy || written.is_some_and(Expr::is_random), ..sketch });
        }
        // The value is worked out from others, so those must change first.
        let written = written.filter(|_| !is_constant)?;
        // If none but itself can, it only goes the wrong way, as a purchase does for someone who is short of money.
        let is_settled = |it: &Reading| Some(*it) == changed || self.is_never_written(*it);
        if changed.is_some() && readings(self.scene(), written, *locals).iter().all(is_settled) {
            return None;
        }
        let needs = match wanted.test {
            Expr::Variable(_) | Expr::Property(..) => self.condition(written, wanted.truth, locals),
            Expr::Binary(operation, sides) if matches!(sides[0], Expr::Variable(_) | Expr::Property(..)) => {
                let against = self.scene().evaluate(&sides[1], &mut { wanted.locals });
                let test = Expr::binary(*operation, written.clone(), Expr::Constant(against));
                let values =
                    locals.0[..VARIABLE_LIMIT].iter().fold(against.0.to_bits(), |all, it| mix(all, it.0.to_bits()));
                let inner = Wanted { test: &test, truth: wanted.truth, locals: *locals };
                self.once((std::ptr::from_ref(written).addr(), wanted.truth, values), |this| {
                    this.simple_condition(inner)
                })
            }
            _ => None,
        };
        Some(needs?.then(self.bring_about(cause, locals)?))
    }

    fn is_never_written(&self, reading: Reading) -> bool {
        matches!(reading, Reading::Property(_, property)
            if !self.world.story.changes_by_itself(property) && self.causes.of(EffectKind::SetsProperty(property)).is_empty())
    }

    /// Waiting, if the reading is a drive that is going the right way by itself.
    fn drift(&self, reading: Reading, should_rise: Option<bool>) -> Option<Sketch> {
        let Reading::Property(owner, property) = reading else { return None };
        let drive = self.world.story.drives.iter().find(|drive| drive.property == property)?;
        let change = self.scene().evaluate(&drive.per_minute, &mut Locals::of(&[Value::of(owner)])).0;
        (change != 0.0 && should_rise? == (change > 0.0)).then(|| Sketch::waiting().doubted())
    }

    /// The gap that the condition in hand would have, if a reading had this value.
    fn gap_with(&mut self, reading: Reading, value: Value, wanted: Wanted<'_>) -> f64 {
        let key = (self.wishes.in_hand(), mix(reading.key(), value.0.to_bits()));
        if let Some(&gap) = self.gaps.get(&key) {
            return gap;
        }
        let present = reading.get(self.world.state);
        reading.set(self.world.state, value);
        let gap = self.gap(wanted);
        reading.set(self.world.state, present);
        self.looks += 1;
        self.gaps.insert(key, gap);
        gap
    }

    /// How far a condition is from having its truth: 0 if it has, and for a comparison, how far apart its sides are.
    fn gap(&self, Wanted { test, truth, mut locals }: Wanted<'_>) -> f64 {
        /// Sides that are equal may still be on the wrong side of a comparison.
        const LEAST: f64 = 1e-6;
        let scene = self.scene();
        match test {
            _ if scene.holds(test, &mut locals) == truth => 0.0,
            Expr::Binary(operation, sides) => {
                let is_identity = matches!(operation, Binary::Equal | Binary::Unequal);
                if is_identity && !sides.iter().any(|side| self.is_number(side)) {
                    return 1.0;
                }
                let [left, right] = scene.arguments(&sides[..], &mut locals);
                (left.0 - right.0).abs().max(LEAST)
            }
            _ => 1.0,
        }
    }

    fn is_number(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Variable(variable) => self.world.story.variables[*variable].of_type == Type::Number,
            Expr::Property(_, property) => self.world.story.properties[*property].of_type == Type::Number,
            Expr::Binary(..) | Expr::Block(_) => true,
            _ => false,
        }
    }

    /// Whether a cause needs no walk but to the thing that it gives. A purchase needs one to the seller.
    fn goes_only_to(&self, cause: &Cause, thing: Option<Value>, mut locals: Locals) -> bool {
        cause.walks.iter().all(|[_, target]| Some(self.scene().evaluate(target, &mut locals)) == thing)
    }

    /// Marks the last step if all that it does is pick up the thing whose holder is being changed.
    fn with_fetch_marked(&self, mut sketch: Sketch, gives: bool, reading: Reading) -> Sketch {
        if let (true, Reading::Holder(thing), Some(last)) = (gives, reading, sketch.leads.last_mut()) {
            last.step.is_fetch = last.step.object == Some(thing) && self.scene().place(thing).holder.is_none();
        }
        sketch
    }
}

/// The value that a cause writes, unless it is nobody.
fn written_by(outcome: EffectKind, cause: &Cause) -> Option<&Expr> {
    match outcome {
        EffectKind::Drops | EffectKind::Moves | EffectKind::Removes => None,
        _ => cause.arguments.last(),
    }
}
