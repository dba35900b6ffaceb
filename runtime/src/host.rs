//! What the program or person who runs a drama can do to it.

use callboard_engine::{Locals, Message};
use callboard_model::{CharacterId, Giver, Order, Type, Value, Vector};
use serde::Serialize;

use crate::recording::Input;
use crate::{Drama, Error, Story, order};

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
        let value = match (story.variables[variable].of_type, given.clone()) {
            (Type::Entity(_), serde_json::Value::Null) => Value::NOBODY,
            (of_type @ Type::Entity(_), serde_json::Value::String(id)) => order::argument(story, &id, of_type)?,
            (of_type, other) => order::argument(story, &other.to_string(), of_type)?,
        };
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

    /// Puts an operator before a character, written as in `visit(library)`. They take it up at a natural break or,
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
        let index = self
            .story()
            .0
            .controls
            .iter()
            .position(|control| control.id == id)
            .ok_or_else(|| Error::unknown("control", id))?;
        self.record(|| Input::Control { id: id.into() });
        self.stage.change(|world| {
            world.run_for(Giver::Host, Some(&world.story.controls[index].effects), &[]);
            world.wake_everyone();
        });
        Ok(())
    }

    /// Says where a character is now, in metres, and perhaps which way they face, in radians. The position is taken
    /// as it is given, noise and all. Without `z`, they are on the surface nearest to the height that they had.
    ///
    /// # Errors
    /// If there is no such character, or a number is not finite or is over a million.
    pub fn track(&mut self, id: &str, [x, y]: [f64; 2], z: Option<f64>, facing: Option<f64>) -> Result<(), Error> {
        let who = self.character(id)?;
        if ![Some(x), Some(y), z, facing].into_iter().flatten().all(|number| number.abs() <= 1e6) {
            return Err(Error::Invalid("a position must be within a million metres of the map".into()));
        }
        self.record(|| Input::Track { id: id.into(), place: [x, y], z, facing });
        self.stage.change(|world| {
            let height = z.unwrap_or(world.state.places[who.entity()].position.z);
            world.track(who, Vector { x, y, z: height }, z.is_none());
            if let Some(facing) = facing {
                world.state.bodies[who].facing = Vector::heading(facing);
            }
        });
        Ok(())
    }

    fn character(&self, id: &str) -> Result<CharacterId, Error> {
        let story = &self.story().0;
        story
            .entity_called(id)
            .and_then(|entity| story.as_character(entity))
            .ok_or_else(|| Error::unknown("character", id))
    }
}
