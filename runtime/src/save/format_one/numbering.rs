//! The numbers that version 0.1 gave to the parts of a story.
//!
//! It numbered them in the order in which the compiler still does. So the old numbers are today's, less whatever the
//! standard library has gained since. The story may have been edited too, so the save is made to vouch for each table.

use std::collections::BTreeSet;

use callboard_model::{
    Body, CharacterId, ConversationId, DirectionId, EntityId, FactId, Line, LineId, OptionId, PointId, Reasoner, Story,
    Type, Value,
};

use super::{OldFrame, OldId, OldPoint, OldState, OldUses};
use crate::save::named::{Named, NamedPlace, NamedValue};
use crate::save::option_names::branches;

/// What the standard library had in 0.1: the sort and name of each thing, and how many options were written inside it.
const STANDARD: &str = include_str!("standard.txt");

/// Each table has what is now meant by each old index. It is empty if the save shows that it would be wrong.
pub struct Numbering<'a> {
    story: &'a Story,
    named: &'a Named,
    old: &'a OldState,
    /// None for an option inside a standard operator that has since been rewritten.
    options: Vec<Option<OptionId>>,
    /// Each verb's operator.
    verbs: Vec<OptionId>,
    lines: Vec<LineId>,
    entities: Vec<EntityId>,
}

impl<'a> Numbering<'a> {
    pub fn of(story: &'a Story, named: &'a Named, old: &'a OldState) -> Self {
        let operators = that_existed(story, "operator", story.operators.iter().copied());
        let verbs = that_existed(story, "verb", story.language.verbs.iter().map(|verb| verb.operator));
        let options = number_options(story, &operators, &verbs);
        let existed = |line: &Line| !line.origin.is_standard() || size_in_0_1("line", &line.id).is_some();
        let lines = story.lines.ids().filter(|&id| existed(&story.lines[id])).collect();
        let entities = story.entities.ids().filter(|&id| named.entities.contains_key(&story.entities[id].id)).collect();
        let mut numbering = Self { story, named, old, options, verbs, lines, entities };
        if numbering.entities.len() != named.entities.len() {
            numbering.entities.clear();
        }
        if !numbering.finds_every_life() || !numbering.finds_every_order() {
            numbering.options.clear();
            numbering.verbs.clear();
        }
        if numbering.lines.len() != old.said.len() {
            numbering.lines.clear();
        }
        numbering
    }

    /// Minds are numbered after the operators, so an edit to either moves them.
    fn finds_every_life(&self) -> bool {
        let mut lives = self.old.minds.iter().zip(self.story.characters.iter());
        lives.all(|(mind, character)| mind.life.is_none_or(|life| self.option(life) == character.mind))
    }

    /// Each order must be for an operator or a verb, and the option running below it must be the step that it was at.
    fn finds_every_order(&self) -> bool {
        let is_callable = |id: OptionId| self.story.operators.contains(&id) || self.verbs.contains(&id);
        let is_at_its_step = |row: &[OldFrame]| {
            let [top, below, ..] = row else { return true };
            let [top_id, below_id] = [top, below].map(|frame| self.option(frame.option?));
            top_id.zip(below_id).is_none_or(|(top_id, below_id)| {
                let option = &self.story.options[top_id];
                let is_parallel = matches!(option.body, Body::Reasoner(Reasoner::Parallel { .. }, _));
                let step = if is_parallel { 0 } else { top.cursor as usize };
                branches(option).get(step).is_some_and(|branch| branch.option == below_id)
            })
        };
        self.old.minds.iter().enumerate().all(|(index, mind)| {
            mind.orders().all(|order| self.option(order.operator).is_some_and(is_callable))
                && (mind.order.is_none() || is_at_its_step(self.old.frames.row(index)))
        })
    }

    pub fn option(&self, id: OldId) -> Option<OptionId> {
        *self.options.get(id.checked_sub(1)?)?
    }

    pub fn operator_of_verb(&self, id: OldId) -> Option<OptionId> {
        self.verbs.get(id.checked_sub(1)?).copied()
    }

    /// The entity that had an index, counting none that is new, unless the save says that it was somewhere else.
    pub fn entity(&self, index: usize) -> Option<EntityId> {
        let id = *self.entities.get(index)?;
        match &self.named.entities[&self.story.entities[id].id].place {
            Some(NamedPlace::At { position, .. }) if *position != self.old.places.get(index)?.position => None,
            _ => Some(id),
        }
    }

    pub fn character(&self, index: usize) -> Option<CharacterId> {
        self.story.as_character(self.entity(index)?)
    }

    /// Both parts of the save say how each point stood, and since when. Ties go by their order.
    pub fn point(&self, id: OldId) -> Option<PointId> {
        let index = id.checked_sub(1)?;
        let standing = |old: &OldPoint| (old.status, old.opened, old.reached);
        let wanted = standing(self.old.points.get(index)?);
        let ties_among = |points: &[OldPoint]| points.iter().filter(|other| standing(other) == wanted).count();
        let is_tied = |&id: &PointId| {
            let saved = self.named.points.get(&self.story.plot[id].id);
            saved.is_some_and(|saved| (saved.status, saved.opened, saved.reached) == wanted)
        };
        let ties: Vec<_> = self.story.plot.ids().filter(is_tied).collect();
        ties.get(ties_among(&self.old.points[..index])).copied().filter(|_| ties.len() == ties_among(&self.old.points))
    }

    /// Both parts of the save say how often each direction was given, and when last. Ties go by their order.
    pub fn direction(&self, id: OldId) -> Option<DirectionId> {
        let index = id.checked_sub(1)?;
        let uses @ &OldUses { count, last } = self.old.uses.get(index)?;
        let earlier_ties = self.old.uses[..index].iter().filter(|other| *other == uses).count();
        let is_tied =
            |&id: &DirectionId| self.named.directions.get(&self.story.directions[id].id) == Some(&(count, last));
        let ties: Vec<_> = self.story.directions.ids().filter(is_tied).collect();
        let has_every_tie = ties.len() == self.old.uses.iter().filter(|other| *other == uses).count();
        ties.get(earlier_ties).copied().filter(|_| has_every_tie)
    }

    /// What a value meant, if it can have been of this type.
    pub fn value(&self, value: Value, of_type: Type) -> Option<NamedValue> {
        let (story, index) = (self.story, (value.0 >= 0.0).then_some(value.0 as usize));
        let now = match of_type {
            Type::Truth | Type::Number => value,
            Type::Entity(_) if value == Value::NOBODY => value,
            Type::Entity(_) => Value::of(self.entity(index?)?),
            Type::Line => Value::of(*self.lines.get(index?)?),
            Type::Fact if self.old.beliefs.columns == story.facts.len() => {
                Value::of(value.id_within::<FactId>(story.facts.len())?)
            }
            // The turns of a conversation are lines, so one that comes or goes changes how many of those there are.
            Type::Conversation if !self.lines.is_empty() => Value::of(self.conversation(index?)?),
            _ => return None,
        };
        Some(NamedValue::of(story, now, of_type))
    }

    fn conversation(&self, index: usize) -> Option<ConversationId> {
        let conversations = &self.story.conversations;
        let existed = |&id: &ConversationId| conversations[id].turns.iter().all(|turn| self.lines.contains(turn));
        conversations.ids().filter(existed).nth(index)
    }
}

/// The operators came first. Then came what is written inside each, then the minds, and then the verbs. A mind or a verb
/// followed what is written inside it.
fn number_options(story: &Story, operators: &[OptionId], verbs: &[OptionId]) -> Vec<Option<OptionId>> {
    let mut options: Vec<_> = operators.iter().copied().map(Some).collect();
    for &operator in operators {
        options.extend(inside_in_0_1(story, "operator", operator));
    }
    for mind in story.characters.iter().filter_map(|character| character.mind).collect::<BTreeSet<_>>() {
        options.extend(inside(story, mind).into_iter().chain([mind]).map(Some));
    }
    for &verb in verbs {
        options.extend(inside_in_0_1(story, "verb", verb));
        options.push(Some(verb));
    }
    options
}

fn that_existed(story: &Story, sort: &str, ids: impl Iterator<Item = OptionId>) -> Vec<OptionId> {
    ids.filter(|&id| !story.options[id].origin.is_standard() || size_in_0_1(sort, name(story, id)).is_some()).collect()
}

fn inside_in_0_1(story: &Story, sort: &str, id: OptionId) -> Vec<Option<OptionId>> {
    let now = inside(story, id);
    let is_standard = story.options[*now.first().unwrap_or(&id)].origin.is_standard();
    match size_in_0_1(sort, name(story, id)) {
        Some(size) if is_standard && size != now.len() => vec![None; size],
        _ => now.into_iter().map(Some).collect(),
    }
}

/// The options that are written inside one, at any depth, in order of id.
fn inside(story: &Story, id: OptionId) -> Vec<OptionId> {
    let in_place = branches(&story.options[id]).iter().filter(|branch| branch.arguments.is_none());
    let mut found: Vec<_> =
        in_place.flat_map(|branch| inside(story, branch.option).into_iter().chain([branch.option])).collect();
    found.sort();
    found
}

fn name(story: &Story, id: OptionId) -> &str {
    story.options[id].id.as_deref().unwrap_or_default()
}

fn size_in_0_1(sort: &str, name: &str) -> Option<usize> {
    let size =
        |line: &str| line.strip_prefix(sort)?.strip_prefix(' ')?.strip_prefix(name)?.strip_prefix(' ')?.parse().ok();
    STANDARD.lines().find_map(size)
}
