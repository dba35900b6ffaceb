//! What is possible before any effect has run, and what could never come back once it had changed.

use callboard_model::{PointStatus, Property, Value};

use super::changeable::Changeable;
use super::effects::may_equal;
use super::possible_values::Possible;
use super::prospects::Prospects;
use crate::ways::causes::EffectKind;

impl Prospects<'_> {
    pub(super) fn at_present(&self, changeable: Changeable) -> Possible {
        let Self { story, state, causes, .. } = self;
        let is_hosted = |entity| {
            story.as_character(entity).is_some_and(|who| story.characters[who].is_hosted)
                || story.entities[entity].pool.is_some()
        };
        match changeable {
            Changeable::Property(_, property) if story.changes_by_itself(property) => Possible::Anything,
            Changeable::Property(owner, property) => Possible::only(state.values[(owner, property)]),
            Changeable::PropertyOfAnything(property) => {
                let is_fixed =
                    causes.of(EffectKind::SetsProperty(property)).is_empty() && !story.changes_by_itself(property);
                let start =
                    if is_fixed { Possible::only(story.properties[property].blank()) } else { Possible::Anything };
                story.entities.ids().fold(start, |all, owner| all.or(Possible::only(state.values[(owner, property)])))
            }
            // A player may type anything.
            Changeable::Variable(id) if story.language.verbs.iter().any(|verb| verb.keeps == Some(id)) => {
                Possible::Anything
            }
            // A variable that the story guards, or never sets, is the host's to set.
            Changeable::Variable(id)
                if story.variables[id].accepts.is_some() || causes.of(EffectKind::SetsVariable(id)).is_empty() =>
            {
                Possible::Anything
            }
            Changeable::Variable(id) => Possible::only(state.variables[id]),
            Changeable::Holder(thing) => {
                Possible::only(Value::of_any(state.places[thing].holder)).or(Possible::only(Value::NOBODY))
            }
            Changeable::Present(entity) => Possible::perhaps(state.places[entity].cell.is_some() || is_hosted(entity)),
            Changeable::Moved(entity) => Possible::perhaps(state.places[entity].holder.is_some() || is_hosted(entity)),
            Changeable::Enters(who, room) => {
                Possible::perhaps(state.places[who.entity()].room.is_none_or(|it| it == room))
            }
            Changeable::Knows(who, fact) => {
                let mut people = story.characters.ids().filter(|&it| who.is_none_or(|who| who == it));
                Possible::perhaps(people.any(|who| state.beliefs[(who, fact)].is_some()))
            }
            Changeable::Raised(id) => {
                let is_the_hosts =
                    causes.of(EffectKind::Raises).iter().all(|it| !may_equal(&it.arguments[0], Value::of(id)));
                Possible::perhaps(state.signals[id].pending || is_the_hosts)
            }
            Changeable::Opens(id) => Possible::perhaps(state.points[id].status == PointStatus::Open),
            Changeable::Finishes(..) | Changeable::Happens(_) => Possible::perhaps(false),
        }
    }

    /// Whether something has a value that every effect which sets it would take it away from, or is a thing's holder.
    pub(super) fn is_one_way(&self, changeable: Changeable) -> bool {
        let kind = match changeable {
            Changeable::Holder(thing) => return self.story.as_character(thing).is_none(),
            Changeable::Property(_, Property::LOCKED) => return true,
            Changeable::Property(_, property) if !self.story.changes_by_itself(property) => {
                EffectKind::SetsProperty(property)
            }
            Changeable::Variable(variable) => EffectKind::SetsVariable(variable),
            _ => return false,
        };
        let now = changeable.value_in(self.state).unwrap_or_default();
        self.causes.of(kind).iter().filter_map(|cause| cause.arguments.last()).all(|value| !may_equal(value, now))
    }
}
