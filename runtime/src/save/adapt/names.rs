//! Finding a save's names in the story as it is now, and listing what has had to change.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{
    Bindings, CharacterId, DirectionId, EntityId, FactId, OptionId, Phrase, Pick, PointId, SignalId, Story, Type,
    Value, bind,
};

use crate::save::named::{ByName, NamedCall, NamedValue};
use crate::save::option_names::OptionNames;

pub struct Names<'a> {
    pub story: &'a Story,
    pub options: OptionNames<'a>,
    entities: BTreeMap<&'a str, EntityId>,
    /// The id that an unnamed door has now, by the one that it has in the save.
    door_ids: BTreeMap<String, String>,
    changes: RefCell<BTreeSet<String>>,
}

impl<'a> Names<'a> {
    pub fn of(story: &'a Story, door_ids: BTreeMap<String, String>) -> Self {
        let entities = story.entities.entries().map(|(id, entity)| (entity.id.as_str(), id)).collect();
        Self { story, options: OptionNames::of(story), entities, door_ids, changes: RefCell::default() }
    }

    pub fn note(&self, change: Phrase<'_>) {
        self.note_all([self.story.word(change)]);
    }

    /// Notes each new part of the story, or only how many there are. A long list would give a player the story away.
    pub fn note_new(&self, each: Vec<Phrase<'_>>, counted: fn(usize) -> Phrase<'static>) {
        const LONGEST_LIST: usize = 5;
        if each.len() > LONGEST_LIST {
            self.note(counted(each.len()));
        } else {
            each.into_iter().for_each(|new| self.note(new));
        }
    }

    /// Notes changes that are in words already.
    pub fn note_all(&self, changes: impl IntoIterator<Item = String>) {
        self.changes.borrow_mut().extend(changes);
    }

    pub fn into_changes(self) -> Vec<String> {
        self.changes.into_inner().into_iter().collect()
    }

    /// Passes on what was found, and notes that it is `gone` if it was not.
    pub fn kept<T>(&self, gone: Phrase<'_>, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.note(gone);
        }
        found
    }

    pub fn entity(&self, name: &str) -> Option<EntityId> {
        let name = self.door_ids.get(name).map_or(name, String::as_str);
        self.kept(Phrase::LoadEntityGone { id: name }, self.entities.get(name).copied())
    }

    pub fn any_entity(&self, name: Option<&String>) -> Option<EntityId> {
        self.entity(name?)
    }

    pub fn character(&self, name: &str) -> Option<CharacterId> {
        let entity = self.entity(name)?;
        self.kept(Phrase::LoadCharacterGone { id: name }, self.story.as_character(entity))
    }

    pub fn fact(&self, name: &str) -> Option<FactId> {
        self.kept(Phrase::LoadFactGone { id: name }, self.story.facts.find(|fact| fact.id == name))
    }

    pub fn point(&self, name: &str) -> Option<PointId> {
        self.kept(Phrase::LoadPointGone { id: name }, self.story.plot.find(|point| point.id == name))
    }

    pub fn direction(&self, name: &str) -> Option<DirectionId> {
        self.kept(Phrase::LoadDirectionGone { id: name }, self.story.directions.find(|direction| direction.id == name))
    }

    pub fn signal(&self, name: &str) -> Option<SignalId> {
        self.kept(Phrase::LoadSignalGone { id: name }, self.story.signals.find(|signal| signal == name))
    }

    /// A saved value, if it is of this type and whatever it names is still there.
    fn value(&self, value: &NamedValue, of_type: Type) -> Option<Value> {
        let story = self.story;
        match (value, of_type) {
            (NamedValue::Truth(truth), Type::Truth) => Some((*truth).into()),
            (NamedValue::Number(number), Type::Number) => Some(Value(*number)),
            (NamedValue::Name(None), Type::Entity(_)) => Some(Value::NOBODY),
            (NamedValue::Name(Some(name)), Type::Entity(_)) => self.entity(name).map(Value::of),
            (NamedValue::Name(Some(name)), Type::Fact) => self.fact(name).map(Value::of),
            (NamedValue::Name(Some(name)), Type::Line) => story.lines.find(|line| line.id == *name).map(Value::of),
            (NamedValue::Name(Some(name)), Type::Node) => story.yarn.nodes.find(|node| node.id == *name).map(Value::of),
            (NamedValue::Name(Some(name)), Type::Conversation) => {
                story.conversations.find(|conversation| conversation.id == *name).map(Value::of)
            }
            _ => None,
        }
    }

    /// A saved value, if the property or variable called `name` can still hold it. An entity that has gone is nobody.
    pub fn stored_value(&self, name: &str, value: &NamedValue, of_type: Type) -> Option<Value> {
        let is_entity = matches!((value, of_type), (NamedValue::Name(_), Type::Entity(_)));
        let value = self.value(value, of_type).or(is_entity.then_some(Value::NOBODY));
        if value.is_none() {
            self.note(Phrase::LoadOtherSort { id: name });
        }
        value
    }

    /// The bindings of an option that has started, if the save has all that it now needs.
    pub fn bindings(&self, who: CharacterId, option: OptionId, saved: &ByName<NamedValue>) -> Option<Bindings> {
        let mut bindings = bind(&[Value::of(who)]);
        for slot in self.options.slots(option) {
            bindings[slot.index] = self.value(saved.get(&slot.name)?, slot.of_type)?;
        }
        let is_picked = |pick: &Pick| bindings[pick.slot] != Value::NOBODY;
        self.story.options[option].picks.iter().all(is_picked).then_some(bindings)
    }

    /// An option that has yet to start, and so to pick its targets, with its arguments.
    pub fn call(&self, who: CharacterId, call: &NamedCall) -> Option<(OptionId, Bindings)> {
        let option = self.options.find(who, &call.option)?;
        let mut bindings = bind(&[Value::of(who)]);
        for slot in self.options.slots(option).iter().filter(|slot| !slot.is_pick) {
            bindings[slot.index] = self.value(call.bindings.get(&slot.name)?, slot.of_type)?;
        }
        Some((option, bindings))
    }
}
