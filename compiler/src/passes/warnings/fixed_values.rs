//! What is so in every play of a story, because no effect could change it.

use callboard_model::{CellId, Change, Effect, EntityId, Expr, PropertyId, Query, Start, Story, Table, Value};

/// Gives the value to assume for a local or a role in an expression, if there is one.
pub type Given<'a> = &'a dyn Fn(&Expr) -> Option<Value>;

/// Answers questions about a story without playing it. Each answer is None unless it holds in every play.
pub struct FixedValues<'a> {
    pub story: &'a Story,
    /// Every effect in the story.
    pub effects: Vec<&'a Effect>,
    /// Those that are not steps of the standard library's operators.
    own_effects: Vec<&'a Effect>,
    is_set: Table<PropertyId, bool>,
}

impl<'a> FixedValues<'a> {
    pub fn of(story: &'a Story) -> Self {
        Self {
            story,
            effects: story.effects(),
            own_effects: story.own_effects(),
            is_set: story.changeable_properties(),
        }
    }

    /// A property's value, if it keeps the one that it starts with.
    pub fn property(&self, owner: EntityId, property: PropertyId) -> Option<Value> {
        (!self.is_set[property]).then(|| self.story.starting_values[(owner, property)])
    }

    /// The cell of a room, door or thing that no effect could move.
    pub fn place(&self, entity: EntityId) -> Option<CellId> {
        let Start::At(cell) = self.story.entities[entity].starts else { return None };
        let is_part_of_map = self.story.as_room(entity).is_some() || !self.story.entities[entity].footprint.is_empty();
        let stays =
            || self.story.as_character(entity).is_none() && !self.effects.iter().any(|it| self.may_move(it, entity));
        (is_part_of_map || stays()).then_some(cell)
    }

    fn may_move(&self, effect: &Effect, entity: EntityId) -> bool {
        matches!(effect.change, Change::MoveTo | Change::Give)
            && self.entity(&effect.arguments[0]).is_none_or(|moved| moved == entity)
    }

    /// Whether this is a room or a thing that none of the story's own effects move. The standard library's helper does
    /// not count, since they only fetch what a way has someone pick up.
    fn is_never_carried(&self, expr: &Expr) -> bool {
        let Some(entity) = self.entity(expr).filter(|&it| self.story.as_character(it).is_none()) else { return false };
        matches!(self.story.entities[entity].starts, Start::At(_))
            && !self.own_effects.iter().any(|it| self.may_move(it, entity))
    }

    pub fn entity(&self, expr: &Expr) -> Option<EntityId> {
        self.value(expr, &|_| None)?.id_within(self.story.entities.len())
    }

    /// Whether a condition reads anything that the story itself changes, so that there could be a way to it.
    pub fn may_be_brought_about(&self, condition: &Expr) -> bool {
        let (is_done, mut found) = (|change| self.effects.iter().any(|effect| effect.change == change), false);
        condition.walk(&mut |part| {
            found |= match part {
                Expr::Variable(variable) => {
                    is_done(Change::SetVariable(*variable)) || self.story.variables[*variable].is_hidden()
                }
                Expr::Property(_, property) => is_done(Change::SetProperty(*property)),
                Expr::Query(Query::Raised, _) => is_done(Change::Raise),
                Expr::Query(Query::At, ends) => !ends.iter().all(|end| self.is_never_carried(end)),
                Expr::Query(query, _) => !matches!(query, Query::Now | Query::Hosted | Query::Unattended),
                _ => false,
            };
        });
        found
    }

    pub fn may_hold(&self, condition: Option<&Expr>, given: Given<'_>) -> bool {
        condition.and_then(|condition| self.value(condition, given)).is_none_or(Value::is_true)
    }

    /// An expression's value, if it always has that one.
    pub fn value(&self, expr: &Expr, given: Given<'_>) -> Option<Value> {
        let value = |part: &Expr| self.value(part, given);
        let entity = |part: &Expr| value(part)?.id_within::<EntityId>(self.story.entities.len());
        let decided_by = |parts: &[Expr], truth: bool| {
            let truths: Vec<_> = parts.iter().map(|part| value(part).map(Value::is_true)).collect();
            let is_decided = truths.contains(&Some(truth));
            (is_decided || !truths.contains(&None)).then_some((is_decided == truth).into())
        };
        match expr {
            Expr::Constant(constant) => Some(*constant),
            Expr::Local(_) | Expr::Role(_) => given(expr),
            Expr::Not(operand) => Some((!value(operand)?.is_true()).into()),
            Expr::All(parts) => decided_by(parts, false),
            Expr::Any(parts) => decided_by(parts, true),
            Expr::Binary(operation, sides) => Some(operation.apply(value(&sides[0])?, value(&sides[1])?)),
            Expr::Property(owner, property) => self.property(entity(owner)?, *property),
            Expr::Query(Query::IsA, parts) => Some(self.story.is_a(entity(&parts[0])?, value(&parts[1])?.id()).into()),
            Expr::Query(Query::IsPlayer, parts) => {
                Some(self.story.as_character(entity(&parts[0])?).is_some_and(|who| self.story.is_player(who)).into())
            }
            _ => None,
        }
    }
}
