//! Whether an effect could run: what must start it, what it requires, and what its variables may then be.

use callboard_model::{Binary, Expr, Language, Ticks, Trigger, Value, VerbScope};

use super::changeable::Changeable;
use super::possible_values::Possible;
use super::prospects::Prospects;
use crate::ways::causes::{Cause, CauseSource, EffectKind, OpenSlot, Requirement};

impl Prospects<'_> {
    pub(super) fn may_meet(&mut self, requirements: &[Requirement], variables: &[Possible]) -> bool {
        let mut certain = requirements.iter().filter(|requirement| requirement.is_certain);
        certain.all(|requirement| self.values(&requirement.test, variables).may_be(requirement.truth))
    }

    /// The values that are `known` already, with those that the causes of an outcome may write.
    pub(super) fn written(&mut self, outcome: EffectKind, wanted: &[Option<Value>], known: Possible) -> Possible {
        let mut written = known;
        for cause in self.causes.of(outcome) {
            let adds_nothing = match cause.arguments.last() {
                Some(&Expr::Constant(value)) => written.may_equal(value),
                _ => written == Possible::Anything,
            };
            if adds_nothing {
                continue;
            }
            if let (Some(variables), Some(value)) = (self.may_happen(cause, wanted), cause.arguments.last()) {
                // Arithmetic is most likely a counter's, which would otherwise be counted up one round at a time.
                if matches!(value, Expr::Binary(Binary::Add | Binary::Subtract | Binary::Min | Binary::Max, _)) {
                    return Possible::Anything;
                }
                written = written.or(self.values(value, &variables));
            }
        }
        written
    }

    pub(super) fn may_come(&mut self, outcome: EffectKind, wanted: &[Option<Value>]) -> bool {
        self.causes.of(outcome).iter().any(|cause| self.may_happen(cause, wanted).is_some())
    }

    /// What a cause's variables may be, if it may happen with its first arguments as they are wanted.
    fn may_happen(&mut self, cause: &Cause, wanted: &[Option<Value>]) -> Option<Vec<Possible>> {
        self.charge();
        let asked = || cause.arguments.iter().zip(wanted).filter_map(|(argument, wanted)| Some((argument, (*wanted)?)));
        let fits = |slot: usize, value: Value| {
            let is_member = |entity| cause.variables[slot].members.contains(&entity);
            cause.source == CauseSource::Outside || value.id_within(self.story.entities.len()).is_none_or(is_member)
        };
        // Most causes are about something else, and are passed over here.
        let may_be = |(expr, value): (&Expr, Value)| match *expr {
            Expr::Local(slot) => fits(slot, value),
            _ => may_equal(expr, value),
        };
        if !asked().all(may_be) {
            return None;
        }
        let mut variables: Vec<_> = cause.variables.iter().map(|it| open_value(it, cause.source)).collect();
        let slots =
            asked().filter_map(|(expr, value)| if let &Expr::Local(slot) = expr { Some((slot, value)) } else { None });
        for (slot, value) in slots.chain(cause.requirements.iter().filter_map(Requirement::identity)) {
            variables[slot] = (fits(slot, value) && variables[slot].may_equal(value)).then(|| Possible::only(value))?;
        }
        let is_wanted = asked().all(|(argument, wanted)| self.values(argument, &variables).may_equal(wanted));
        (is_wanted && (self.is_running(cause, &variables) || self.may_begin(cause, &mut variables)))
            .then_some(variables)
    }

    fn is_running(&self, cause: &Cause, variables: &[Possible]) -> bool {
        self.running.iter().any(|(option, bindings)| {
            match (cause.source, cause.within.iter().position(|it| it == option)) {
                (CauseSource::Verb(verb), Some(0)) => {
                    let count = 1 + self.story.language.verbs[verb].roles.len();
                    variables.iter().zip(bindings).take(count).all(|(possible, &value)| possible.may_equal(value))
                }
                (_, place) => place.is_some(),
            }
        })
    }

    fn may_begin(&mut self, cause: &Cause, variables: &mut [Possible]) -> bool {
        let story = self.story;
        let entity = |slot: usize, variables: &[Possible]| variables[slot].entity(story);
        let may_start = match cause.source {
            CauseSource::Verb(verb) => {
                let verb = &story.language.verbs[verb];
                let in_sight = (1..=verb.roles.len()).filter(|_| verb.scope == VerbScope::Sight);
                let named: Vec<_> = in_sight.filter_map(|slot| entity(slot, variables)).collect();
                self.narrow_performer(&mut variables[0])
                    && named.into_iter().all(|it| self.may(Changeable::Present(it)))
            }
            CauseSource::Rule(Trigger::Start) => self.state.now == Ticks::ZERO,
            CauseSource::Rule(Trigger::Signal(signal)) => self.may(Changeable::Raised(signal)),
            CauseSource::Rule(Trigger::Learns(fact)) => self.may(Changeable::Knows(None, fact)),
            CauseSource::Rule(Trigger::Does(action)) => {
                self.may(Changeable::Finishes(action, entity(0, variables), entity(1, variables)))
            }
            CauseSource::Mind(_) => entity(0, variables).is_none_or(|who| self.may(Changeable::Present(who))),
            CauseSource::Cue(point) => self.may(Changeable::Happens(point)),
            CauseSource::Fallback(point) => self.may(Changeable::Opens(point)),
            CauseSource::Rule(_) | CauseSource::Outside => true,
        };
        may_start
            && self.may_meet(&cause.requirements, variables)
            && cause.walks.iter().all(|[walker, target]| {
                let [walker, target] = [walker, target].map(|it| self.values(it, variables).entity(story));
                self.may_get_to(walker, target)
            })
    }

    /// Narrows who does a verb to the players, unless someone may take orders. Gives whether anyone is left.
    fn narrow_performer(&mut self, performer: &mut Possible) -> bool {
        let story = self.story;
        let players = story.players.iter().fold(Possible::none(), |all, &who| all.or(Possible::only(Value::of(who))));
        let order = story.language.verb_called(Language::ORDER).map(|order| &self.causes.verbs[order]);
        if order.is_some_and(|order| self.may_meet(order, &[players, *performer])) {
            return true;
        }
        match performer.entity(story) {
            Some(who) => players.may_equal(Value::of(who)),
            None => {
                *performer = players;
                !story.players.is_empty()
            }
        }
    }
}

fn open_value(variable: &OpenSlot, source: CauseSource) -> Possible {
    match variable.members[..] {
        _ if variable.is_optional || source == CauseSource::Outside => Possible::Anything,
        [only] => Possible::only(Value::of(only)),
        _ => Possible::Somebody,
    }
}

pub(super) fn may_equal(expr: &Expr, value: Value) -> bool {
    !matches!(expr, Expr::Constant(other) if *other != value)
}
