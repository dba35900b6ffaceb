//! What the program or person who runs a drama can do to it.

use callboard_engine::{Locals, Message};
use callboard_model::{CharacterId, EntityId, Giver, Order};
use serde::Serialize;

use crate::recording::Input;
use crate::{Drama, Error, Story, order, values};

/// A button on the operator's station.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Control {
    /// Its id.
    pub id: String,
    /// What it says.
    pub label: String,
    /// The heading that it stands under. May be empty.
    pub group: String,
    /// A short way to ask for it.
    pub key: Option<String>,
}

impl Story {
    /// What an operator can do, in the order written.
    pub fn controls(&self) -> Vec<Control> {
        let control = |control: &callboard_model::Control| {
            let callboard_model::Control { id, label, group, key, .. } = control.clone();
            Control { id, label, group, key }
        };
        self.0.controls.iter().map(control).collect()
    }
}

impl Drama {
    /// Sets one of the story's variables to a number, `true` or `false`, or an entity's id.
    ///
    /// # Errors
    /// If there is no such variable, or the value is not one that it accepts.
    pub fn set(&mut self, name: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        let story = &self.story().0;
        let variable =
            story.variables.find(|variable| variable.id == name).ok_or_else(|| Error::unknown("variable", name))?;
        let given: serde_json::Value = value.into();
        let value = values::from_json(story, &given, story.variables[variable].of_type)?;
        if let Some((condition, written)) = &story.variables[variable].accepts
            && !self.stage.scene().holds(condition, &mut Locals::of(&[value]))
        {
            return Err(Error::Invalid(format!("`{name}` cannot be set to {given}: it accepts only `{written}`")));
        }
        self.record(|| Input::Set { name: name.into(), value: given });
        self.stage.change(|world| {
            world.state.variables[variable] = value;
            world.wake_everyone();
        });
        Ok(())
    }

    /// Sets a property of a character, room, door or thing, such as a door's `open` or `locked`.
    ///
    /// # Errors
    /// If it has no such property, or the value is not of the property's type.
    pub fn set_property(&mut self, of: &str, name: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        let (story, owner, given) = (&self.story().0, self.entity(of)?, value.into());
        let property =
            story.properties.find(|it| it.id == name && it.kinds.iter().any(|&kind| story.is_a(owner, kind)));
        let property = property.ok_or_else(|| Error::Invalid(format!("`{of}` has no property `{name}`")))?;
        let value = values::from_json(story, &given, story.properties[property].of_type)?;
        if story.drives.iter().any(|drive| drive.property == property) && !(0.0..=1.0).contains(&value.0) {
            return Err(Error::Invalid(format!("`{name}` is a drive, and must be from 0 to 1")));
        }
        self.record(|| Input::SetProperty { of: of.into(), name: name.into(), value: given });
        self.stage.change(|world| {
            world.set_property(owner, property, value);
            world.wake_everyone();
        });
        Ok(())
    }

    /// Raises one of the story's signals. It takes effect in the next tick.
    ///
    /// # Errors
    /// If there is no such signal.
    pub fn signal(&mut self, name: &str) -> Result<(), Error> {
        let signal =
            self.story().0.signals.find(|signal| signal == name).ok_or_else(|| Error::unknown("signal", name))?;
        self.record(|| Input::Signal { name: name.into() });
        self.stage.change(|world| world.state.signals[signal].pending = true);
        Ok(())
    }

    /// Puts an operator before a character, written as in `visit(place)`. They take it up at a natural break or,
    /// if it is urgent, at once.
    ///
    /// # Errors
    /// If there is no such character, or the order is not a call of an operator.
    pub fn direct(&mut self, id: &str, order: &str, urgent: bool) -> Result<(), Error> {
        let story = &self.story().0;
        let who = self.character(id)?;
        let (operator, bindings) = order::read(story, who, order)?;
        self.record(|| Input::Direct { who: id.into(), order: order.into(), urgent });
        self.stage.change(|world| {
            let order = Order { operator, bindings, urgent, giver: Giver::Host, given: world.state.now };
            world.send(who, Message::Order(order));
        });
        Ok(())
    }

    /// Presses one of the story's [controls](Story::controls).
    ///
    /// # Errors
    /// If there is no such control.
    pub fn control(&mut self, id: &str) -> Result<(), Error> {
        let controls = &self.story().0.controls;
        let index = controls.iter().position(|it| it.id == id).ok_or_else(|| Error::unknown("control", id))?;
        self.record(|| Input::Control { id: id.into() });
        self.stage.change(|world| {
            world.run_for(Giver::Host, Some(&world.story.controls[index].effects), &[]);
            world.wake_everyone();
        });
        Ok(())
    }

    pub(crate) fn entity(&self, id: &str) -> Result<EntityId, Error> {
        self.story().0.entity_called(id).ok_or_else(|| Error::unknown("character, room, door or thing", id))
    }

    pub(crate) fn character(&self, id: &str) -> Result<CharacterId, Error> {
        let story = &self.story().0;
        story
            .entity_called(id)
            .and_then(|entity| story.as_character(entity))
            .ok_or_else(|| Error::unknown("character", id))
    }
}
