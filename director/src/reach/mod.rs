//! What can never happen.
//!
//! This is an over-approximation: a fixpoint over every effect and outside input, ignoring time. Whatever it cannot
//! rule out counts as possible, so a point that it calls impossible really is, unless a host overrides the story by
//! setting a property or teaching a fact.

mod barriers;
mod in_play;
mod obstacles;
mod onstage;
mod values;

use std::collections::BTreeSet;

use callboard_model::{
    Body, Change, Effect, EntityId, Expr, FactId, Leaf, PointId, PointStatus, PropertyId, RoleId, State, Story, Table,
    Value,
};

pub use barriers::Barriers;
pub use in_play::{Changeable, reckon};
use onstage::Onstage;

/// Preconditions, each as its point and its index.
pub type Preconditions = BTreeSet<(PointId, usize)>;

/// Why each point can never happen from this state on, or None if it might, or has.
pub fn impossible_points(story: &Story, state: &State) -> Table<PointId, Option<String>> {
    fixpoint(Reach::from(story, state, None))
}

fn fixpoint(mut reach: Reach<'_>) -> Table<PointId, Option<String>> {
    let Reach { story, state, .. } = reach;
    let mut unsettled: Vec<_> = standing_effects(story).collect();
    loop {
        let before = reach.size();
        unsettled.retain(|&(condition, effects)| {
            reach.has_held_back = false;
            reach.allow_if(condition, effects, Onstage::NONE);
            reach.has_held_back
        });
        story.plot.ids().for_each(|id| reach.advance(id));
        if reach.size() == before {
            let reason = |id| state.points[id].reached.is_none().then(|| reach.reason(id)).flatten();
            return story.plot.ids().map(reason).collect();
        }
    }
}

/// The effects that do not wait on the plot, each with what must hold as it runs. A host can order any operator,
/// whatever its `when`, so all of theirs count.
fn standing_effects(story: &Story) -> impl Iterator<Item = (Option<&Expr>, &Expr)> {
    let leaves = story
        .options
        .iter()
        .filter_map(|option| if let Body::Leaf(Leaf::Effects(effects)) = &option.body { Some(effects) } else { None });
    let unconditional = leaves
        .chain(story.yarn.scripts())
        .chain(story.options.iter().flat_map(|option| option.begin.iter().chain(&option.finally)))
        .chain(story.directions.iter().flat_map(|direction| &direction.undo))
        .chain(story.controls.iter().map(|control| &control.effects));
    (unconditional.map(|effects| (None, effects)))
        .chain(story.rules.iter().map(|rule| (rule.when.as_ref(), &rule.effects)))
        .chain(story.actions.iter().filter_map(|action| Some((action.when.as_ref(), action.effects.as_ref()?))))
        .chain(story.directions.iter().map(|direction| (direction.when.as_ref(), &direction.effects)))
}

/// What might yet change.
struct Reach<'a> {
    story: &'a Story,
    state: &'a State,
    barriers: Option<&'a Barriers<'a>>,
    /// To 0 or false, to 1 or true, and to anything else. So a flag that is only ever raised is known to stay up.
    may_be_set: Table<PropertyId, [bool; 3]>,
    may_be_recast: Table<RoleId, bool>,
    may_be_moved: Table<EntityId, bool>,
    /// It is on stage, or an effect may bring it on.
    may_be_onstage: Table<EntityId, bool>,
    /// By an effect or a line. Seeing and examining are reckoned apart.
    may_be_told: Table<FactId, bool>,
    /// An effect reveals it without anyone's seeing it.
    may_be_revealed: Table<EntityId, bool>,
    may_happen: Table<PointId, bool>,
    may_finish: Table<PointId, bool>,
    /// The script in hand might do more once more is possible, so must be looked at again.
    has_held_back: bool,
}

impl<'a> Reach<'a> {
    fn from(story: &'a Story, state: &'a State, barriers: Option<&'a Barriers<'a>>) -> Self {
        let mut reach = Self {
            story,
            state,
            barriers,
            may_be_moved: story.entities.map(|entity| entity.pool.is_some()),
            may_be_set: story.properties.map(|_| [false; 3]),
            may_be_recast: (story.roles.iter().zip(state.cast.iter()))
                .map(|(role, casting)| casting.holder.is_none() || (role.when.is_some() && !casting.shown))
                .collect(),
            // A host can put any character anywhere, and bring on whatever is in a pool.
            may_be_onstage: (state.places.entries())
                .map(|(id, place)| {
                    let is_the_hosts = story.as_character(id).is_some() || story.entities[id].pool.is_some();
                    is_the_hosts || place.cell.is_some() || place.holder.is_some()
                })
                .collect(),
            may_be_told: story.facts.map(|_| false),
            may_be_revealed: story.entities.map(|_| false),
            may_happen: story.plot.map(|_| false),
            may_finish: story.plot.map(|_| false),
            has_held_back: false,
        };
        for property in story.properties.ids().filter(|&property| story.changes_by_itself(property)) {
            reach.may_be_set[property] = [true; 3];
        }
        story.lines.iter().flat_map(|line| &line.conveys).for_each(|&fact| reach.may_be_told[fact] = true);
        reach
    }

    /// How much is possible. It only ever grows.
    fn size(&self) -> usize {
        let changes =
            self.may_be_set.iter().flatten().chain(self.may_be_recast.iter()).chain(self.may_be_onstage.iter());
        let news = self.may_be_told.iter().chain(self.may_be_revealed.iter());
        let plot = self.may_happen.iter().chain(self.may_finish.iter());
        changes.chain(self.may_be_moved.iter()).chain(news).chain(plot).filter(|&&may| may).count()
    }

    /// Lets a point happen or take its fallback, if it might.
    fn advance(&mut self, id: PointId) {
        let (point, state) = (&self.story.plot[id], &self.state.points[id]);
        if matches!(state.status, PointStatus::Cueing | PointStatus::Done) {
            (self.may_happen[id], self.may_finish[id]) = (state.reached.is_some(), true);
            return;
        }
        self.may_happen[id] |= self.obstacle(id).is_none();
        let fallback = point.fallback.as_ref().filter(|_| self.unopened(id).is_none());
        self.may_finish[id] |= self.may_happen[id] || fallback.is_some();
        let cues = point.cues.as_ref().filter(|_| self.may_happen[id]);
        cues.into_iter().chain(fallback).for_each(|effects| self.allow(effects, Onstage::NONE));
    }

    fn allow_if(&mut self, condition: Option<&Expr>, effects: &Expr, onstage: Onstage) {
        match condition {
            Some(condition) if self.truth(condition) == Some(false) => self.has_held_back = true,
            Some(condition) => self.allow(effects, onstage.given(condition).throughout(condition).throughout(effects)),
            None => self.allow(effects, onstage),
        }
    }

    fn allow(&mut self, effects: &Expr, onstage: Onstage) {
        match effects {
            Expr::Block(statements) => statements.iter().for_each(|statement| self.allow(statement, onstage)),
            Expr::For { body, .. } => self.allow(body, onstage),
            Expr::If(parts) => {
                self.allow_if(Some(&parts[0]), &parts[1], onstage);
                match self.truth(&parts[0]) {
                    Some(true) => self.has_held_back = true,
                    _ => self.allow(&parts[2], onstage),
                }
            }
            Expr::Effect(effect) => self.allow_change(effect, onstage),
            _ => {}
        }
    }

    fn allow_change(&mut self, effect: &Effect, onstage: Onstage) {
        match (effect.change, &effect.arguments[..]) {
            (Change::SetProperty(property), [_, Expr::Constant(Value(flag @ (0.0 | 1.0)))]) => {
                self.may_be_set[property][*flag as usize] = true;
            }
            (Change::SetProperty(property), _) => self.may_be_set[property] = [true; 3],
            (Change::Cast(role), _) => self.may_be_recast[role] = true,
            (Change::MoveTo | Change::Give, [moved, ..]) => {
                for id in self.entities(moved, onstage) {
                    (self.may_be_moved[id], self.may_be_onstage[id]) = (true, true);
                }
            }
            (Change::Reveal, [_, revealed]) => {
                self.entities(revealed, onstage).into_iter().for_each(|id| self.may_be_revealed[id] = true);
            }
            (Change::Learn, [_, Expr::Constant(fact), ..]) => self.may_be_told[fact.id::<FactId>()] = true,
            (Change::Learn, _) => self.may_be_told.fill(true),
            _ => {}
        }
    }

    /// Every entity that an expression might give.
    fn entities(&mut self, expr: &Expr, onstage: Onstage) -> Vec<EntityId> {
        self.has_held_back |= !matches!(expr, Expr::Constant(_));
        let all = self.story.entities.ids();
        match (self.value(expr), expr) {
            (Some(_), _) => self.entity(expr).into_iter().collect(),
            (None, &Expr::Local(slot)) if onstage.has(slot) => all.filter(|&id| self.may_be_onstage[id]).collect(),
            (None, _) => all.collect(),
        }
    }
}
