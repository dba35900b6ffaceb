//! What can never happen.
//!
//! This is an over-approximation: a fixpoint over every effect and outside input, ignoring time. Whatever it cannot
//! rule out counts as possible, so a point that it calls impossible really is.

use callboard_model::*;

/// Why each point can never happen from this state on, or None if it might, or has.
pub fn impossible_points(story: &Story, state: &State) -> Table<PointId, Option<String>> {
    let mut reach = Reach::from(story, state);
    standing_effects(story).for_each(|effects| reach.allow(effects));
    let mut verdicts = story.plot.map(|_| None);
    loop {
        let mut has_grown = false;
        for (id, point) in story.plot.entries() {
            verdicts[id] = reach.obstacle(id).filter(|_| state.points[id].reached.is_none());
            let is_over = matches!(state.points[id].status, PointStatus::Cueing | PointStatus::Done);
            let may_happen = verdicts[id].is_none();
            let may_fall_back = point.fallback.is_some() && reach.unopened(id).is_none();
            if may_happen && !std::mem::replace(&mut reach.may_happen[id], true) {
                has_grown = true;
                point.cues.iter().filter(|_| !is_over).for_each(|cues| reach.allow(cues));
            }
            if (is_over || may_happen || may_fall_back) && !std::mem::replace(&mut reach.may_finish[id], true) {
                has_grown = true;
                point.fallback.iter().filter(|_| !is_over).for_each(|fallback| reach.allow(fallback));
            }
        }
        if !has_grown {
            return verdicts;
        }
    }
}

/// The effects that do not wait on the plot. A host can order any operator, so all of theirs count.
fn standing_effects(story: &Story) -> impl Iterator<Item = &Expr> {
    let leaves = story
        .options
        .iter()
        .filter_map(|option| if let Body::Leaf(Leaf::Effects(effects)) = &option.body { Some(effects) } else { None });
    let rules = story.rules.iter().map(|rule| &rule.effects);
    (leaves.chain(rules))
        .chain(story.options.iter().flat_map(|option| option.begin.iter().chain(&option.finally)))
        .chain(story.actions.iter().flat_map(|action| &action.effects))
        .chain(story.directions.iter().flat_map(|direction| std::iter::once(&direction.effects).chain(&direction.undo)))
        .chain(story.controls.iter().map(|control| &control.effects))
}

/// What might yet change.
struct Reach<'a> {
    story: &'a Story,
    state: &'a State,
    may_be_set: Table<PropertyId, bool>,
    may_be_moved: Table<EntityId, bool>,
    /// By an effect or a line. Seeing and examining are reckoned apart.
    may_be_told: Table<FactId, bool>,
    /// An effect reveals it without anyone's seeing it.
    may_be_revealed: Table<EntityId, bool>,
    may_happen: Table<PointId, bool>,
    may_finish: Table<PointId, bool>,
}

/// Marks the row that an argument names or, if that cannot be told, every row.
fn mark<I: Id>(table: &mut Table<I, bool>, argument: &Expr) {
    match argument {
        Expr::Constant(value) => value.id_within::<I>(table.len()).into_iter().for_each(|id| table[id] = true),
        _ => table.fill(true),
    }
}

impl<'a> Reach<'a> {
    fn from(story: &'a Story, state: &'a State) -> Self {
        let mut reach = Self {
            story,
            state,
            may_be_set: story.properties.map(|_| false),
            may_be_moved: story
                .entities
                .ids()
                .map(|id| story.as_character(id).is_some() || state.places[id].holder.is_some())
                .collect(),
            may_be_told: story.facts.map(|_| false),
            may_be_revealed: story.entities.map(|_| false),
            may_happen: story.plot.map(|_| false),
            may_finish: story.plot.map(|_| false),
        };
        story
            .drives
            .iter()
            .map(|drive| drive.property)
            .chain([Property::OPEN, Property::HESITATION])
            .for_each(|id| reach.may_be_set[id] = true);
        story.lines.iter().flat_map(|line| &line.conveys).for_each(|&fact| reach.may_be_told[fact] = true);
        reach
    }

    fn allow(&mut self, effects: &Expr) {
        effects.walk(&mut |part| {
            let Expr::Effect(effect) = part else { return };
            match (effect.change, &effect.arguments[..]) {
                (Change::SetProperty(property), _) => self.may_be_set[property] = true,
                (Change::MoveTo | Change::Give, [moved, ..]) => mark(&mut self.may_be_moved, moved),
                (Change::Learn, [_, fact, ..]) => mark(&mut self.may_be_told, fact),
                (Change::Reveal, [_, revealed]) => mark(&mut self.may_be_revealed, revealed),
                _ => {}
            }
        });
    }

    /// Why a point can never open.
    fn unopened(&self, id: PointId) -> Option<String> {
        let point = &self.story.plot[id];
        let is_lost = |other: &&PointId| !self.may_finish[**other];
        let none_of_any = point.after_any.first().filter(|_| point.after_any.iter().all(|other| is_lost(&other)));
        match self.state.points[id].status {
            PointStatus::Waiting => {
                let lost = point.after.iter().find(is_lost).or(none_of_any)?;
                Some(format!("it comes after `{}`, which cannot happen", self.story.plot[*lost].id))
            }
            PointStatus::Open => None,
            _ => Some("it has been ruled out".into()),
        }
    }

    fn obstacle(&self, id: PointId) -> Option<String> {
        let point = &self.story.plot[id];
        let unfilled = || {
            point
                .roles
                .iter()
                .map(|&role| &self.story.roles[role])
                .find(|role| self.story.kinds[role.kind].members.is_empty())
        };
        let never_holds =
            || point.preconditions.iter().find(|it| self.value(&it.test).is_some_and(|value| !value.is_true()));
        (self.unopened(id))
            .or_else(|| unfilled().map(|role| format!("nobody can play its role `{}`", role.id)))
            .or_else(|| {
                never_holds()
                    .map(|it| format!("nothing can make `{}` true ({}:{})", it.text, it.origin.file, it.origin.line))
            })
    }

    /// An expression's value, if it will always have that one.
    fn value(&self, expr: &Expr) -> Option<Value> {
        let decides = |parts: &[Expr], truth: bool| {
            let truths: Vec<_> = parts.iter().map(|part| self.value(part).map(Value::is_true)).collect();
            if truths.contains(&Some(truth)) {
                Some(truth.into())
            } else {
                truths.iter().all(Option::is_some).then_some((!truth).into())
            }
        };
        match expr {
            Expr::Constant(value) => Some(*value),
            Expr::Not(operand) => Some((!self.value(operand)?.is_true()).into()),
            Expr::All(parts) => decides(parts, false),
            Expr::Any(parts) => decides(parts, true),
            Expr::Binary(operation, operands) => {
                Some(operation.apply(self.value(&operands[0])?, self.value(&operands[1])?))
            }
            Expr::Property(owner, property) if !self.may_be_set[*property] => {
                Some(self.state.values[(self.entity(owner)?, *property)])
            }
            Expr::Query(query, arguments) => self.is_never(*query, arguments).then_some(false.into()),
            _ => None,
        }
    }

    fn entity(&self, expr: &Expr) -> Option<EntityId> {
        self.value(expr)?.id_within(self.story.entities.len())
    }

    fn is_gone(&self, entity: EntityId) -> bool {
        self.state.places[entity].cell.is_none() && !self.may_be_moved[entity]
    }

    fn is_never(&self, query: Query, arguments: &[Expr]) -> bool {
        match (query, arguments) {
            (Query::At | Query::Near | Query::Sees | Query::Hears | Query::IsOn | Query::Present, _) => arguments
                .iter()
                .take(2)
                .any(|argument| self.entity(argument).is_some_and(|entity| self.is_gone(entity))),
            (Query::Knows, [who, fact]) => {
                self.value(fact).is_some_and(|fact| !self.may_be_known(self.entity(who), fact.id()))
            }
            (Query::Reached, [point]) => self.value(point).is_some_and(|point| !self.may_happen[point.id::<PointId>()]),
            _ => false,
        }
    }

    fn may_be_known(&self, by: Option<EntityId>, fact: FactId) -> bool {
        let mut believers = self.story.characters.ids().filter(|&who| self.state.beliefs[(who, fact)].is_some());
        let is_source = |(id, entity): (EntityId, &Entity)| {
            let shows = entity.shows.contains(&fact);
            (shows && !self.is_gone(id)) || (self.may_be_revealed[id] && (shows || entity.reveals.contains(&fact)))
        };
        self.may_be_told[fact]
            || believers.any(|who| by.is_none_or(|by| by == who.entity()))
            || self.story.entities.entries().any(is_source)
    }
}
