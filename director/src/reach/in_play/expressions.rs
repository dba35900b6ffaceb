//! What an expression might come to give, going by what is so far known to be possible.

use callboard_model::{ActionId, Expr, FactId, PointId, PropertyId, Query, RoleId, Ticks, Value};

use super::changeable::Changeable;
use super::possible_values::Possible;
use super::prospects::Prospects;
use crate::ways::causes::EffectKind;

impl Prospects<'_> {
    /// What an expression may give, when its variables may be these.
    pub(super) fn values(&mut self, expr: &Expr, variables: &[Possible]) -> Possible {
        match expr {
            Expr::Constant(value) => Possible::only(*value),
            Expr::Local(slot) => variables.get(*slot).copied().unwrap_or(Possible::Anything),
            Expr::Variable(variable) => self.look_up(Changeable::Variable(*variable)),
            Expr::Role(role) => self.holder_of(*role).or(self.vacancy(*role)),
            Expr::Property(owner, property) => {
                let owners = self.values(owner, variables);
                self.property(owners, *property)
            }
            Expr::Not(operand) => {
                let operand = self.values(operand, variables);
                Possible::truths(operand.may_be(true), operand.may_be(false))
            }
            Expr::All(parts) | Expr::Any(parts) => {
                // One part with this truth settles the whole.
                let decisive = matches!(expr, Expr::Any(_));
                let (mut some_may, mut all_may_not) = (false, true);
                for part in parts {
                    let values = self.values(part, variables);
                    some_may |= values.may_be(decisive);
                    all_may_not &= values.may_be(!decisive);
                    if !all_may_not {
                        break;
                    }
                }
                if decisive { Possible::truths(all_may_not, some_may) } else { Possible::truths(some_may, all_may_not) }
            }
            Expr::If(parts) => {
                let condition = self.values(&parts[0], variables);
                let branches = [(true, &parts[1]), (false, &parts[2])].into_iter().filter(|it| condition.may_be(it.0));
                branches.fold(Possible::none(), |all, (_, branch)| all.or(self.values(branch, variables)))
            }
            Expr::Binary(operation, sides) => {
                Possible::combine(*operation, self.values(&sides[0], variables), self.values(&sides[1], variables))
            }
            Expr::Query(query, arguments) => {
                let mut values = [Possible::none(); 3];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.values(argument, variables);
                }
                self.answers(*query, &values).unwrap_or(Possible::Anything)
            }
            _ => Possible::Anything,
        }
    }

    /// Who may hold a role, once anyone does.
    pub(super) fn holder_of(&self, role: RoleId) -> Possible {
        let casting = &self.state.cast[role];
        let may_change = (self.story.roles[role].when.is_some() && !casting.shown)
            || !self.causes.of(EffectKind::Casts(role)).is_empty();
        casting.holder.filter(|_| !may_change).map_or(Possible::Somebody, |holder| Possible::only(Value::of(holder)))
    }

    fn vacancy(&self, role: RoleId) -> Possible {
        if self.holder_of(role) == Possible::Somebody { Possible::only(Value::NOBODY) } else { Possible::none() }
    }

    fn property(&mut self, owners: Possible, property: PropertyId) -> Possible {
        let story = self.story;
        let blank = Possible::only(story.properties[property].blank());
        match owners {
            Possible::Few(owners) => owners.iter().fold(Possible::none(), |all, owner| {
                let owner = owner.id_within(story.entities.len());
                all.or(owner.map_or(blank, |owner| self.look_up(Changeable::Property(owner, property))))
            }),
            _ => self.look_up(Changeable::PropertyOfAnything(property)),
        }
    }

    /// None if anything may be the answer.
    fn answers(&mut self, query: Query, arguments: &[Possible]) -> Option<Possible> {
        let (story, state) = (self.story, self.state);
        let entity = |index: usize| arguments.get(index)?.entity(story);
        let value = |index: usize| arguments.get(index)?.value();
        let who = entity(0).and_then(|it| story.as_character(it));
        Some(Possible::perhaps(match query {
            Query::Holder => return Some(self.look_up(Changeable::Holder(entity(0)?))),
            Query::IsA => return Some(Possible::only(story.is_a(entity(0)?, value(1)?.id()).into())),
            Query::IsPlayer => {
                return Some(Possible::only(story.players.iter().any(|it| Some(it.entity()) == entity(0)).into()))
                    .filter(|_| entity(0).is_some());
            }
            Query::Revealer => {
                return Some(Possible::only(Value::of_any(story.facts[value(0)?.id::<FactId>()].revealer)));
            }
            Query::At => self.may_get_to(entity(0), entity(1)),
            Query::Present => self.may(Changeable::Present(entity(0)?)),
            Query::Near | Query::Sees | Query::Hears | Query::IsOn => {
                [entity(0), entity(1)].into_iter().flatten().all(|it| self.may(Changeable::Present(it)))
            }
            Query::Knows => self.may(Changeable::Knows(who, value(1)?.id())),
            Query::Did | Query::HasDone => {
                let action = value(1)?.id::<ActionId>();
                let counts = |when: Ticks| query == Query::HasDone || state.now - when <= Ticks::SECOND;
                let mut people = story.characters.ids().filter(|&it| who.is_none_or(|who| who == it));
                people.any(|who| state.last_actions[(who, action)].is_some_and(|last| counts(last.when)))
                    || self.may(Changeable::Finishes(action, entity(0), entity(2)))
            }
            Query::Raised => self.may(Changeable::Raised(value(0)?.id())),
            Query::Reached => {
                let point = value(0)?.id::<PointId>();
                if state.points[point].reached.is_some() {
                    return Some(Possible::only(true.into()));
                }
                self.may(Changeable::Happens(point))
            }
            _ => return None,
        }))
    }
}
