//! The inputs with which a host, an operator or an outside director steers the story.

use callboard_engine::{Locals, Message};
use callboard_model::{Giver, Order, Type};

use super::{accepted, order};
use crate::error::Error;
use crate::simulation::Simulation;
use crate::values;

pub fn set(simulation: &mut Simulation, name: &str, given: &serde_json::Value) -> Result<(), Error> {
    let story = &simulation.story.0;
    let variable = simulation.story.variable(name)?;
    if story.variables[variable].of_type == Type::Text {
        let words = given.as_str().ok_or_else(|| Error::Invalid(format!("expected text, but found {given}")))?;
        simulation.stage.change(|world| {
            world.set_text(variable, words);
            world.wake_everyone();
        });
        return Ok(());
    }
    let value = values::from_json(story, given, story.variables[variable].of_type)?;
    if let Some(condition) = &story.variables[variable].accepts {
        let accepts = |value| simulation.stage.scene().holds(condition, &mut Locals::of(&[value]));
        if !accepts(value) {
            let choices = accepted::in_words(simulation.stage.scene(), story.variables[variable].of_type, accepts);
            return Err(Error::Invalid(format!("`{name}` cannot be set to {given}: it accepts {choices}")));
        }
    }
    simulation.stage.change(|world| {
        world.state.variables[variable] = value;
        world.wake_everyone();
    });
    Ok(())
}

pub fn set_property(simulation: &mut Simulation, of: &str, name: &str, given: &serde_json::Value) -> Result<(), Error> {
    let story = &simulation.story.0;
    let (owner, property) = simulation.story.property(of, name)?;
    let value = values::from_json(story, given, story.properties[property].of_type)?;
    if story.drives.iter().any(|drive| drive.property == property) && !(0.0..=1.0).contains(&value.0) {
        return Err(Error::Invalid(format!("`{name}` is a drive, and must be from 0 to 1")));
    }
    simulation.stage.change(|world| {
        world.set_property(owner, property, value);
        world.wake_everyone();
    });
    Ok(())
}

pub fn signal(simulation: &mut Simulation, name: &str, by: Option<&str>) -> Result<(), Error> {
    by.map(|who| simulation.story.character(who)).transpose()?;
    let signal =
        simulation.story.0.signals.find(|signal| signal == name).ok_or_else(|| Error::unknown("signal", name))?;
    simulation.stage.change(|world| world.state.signals[signal].pending = true);
    Ok(())
}

pub fn direct(simulation: &mut Simulation, id: &str, order: &str, urgent: bool) -> Result<(), Error> {
    let story = &simulation.story.0;
    let who = simulation.story.character(id)?;
    let (operator, bindings) = order::read(story, who, order)?;
    simulation.stage.change(|world| {
        let order = Order { operator, bindings, urgent, giver: Giver::Host, given: world.state.now };
        world.send(who, Message::Order(order));
    });
    Ok(())
}

/// Gives whether it changed anything.
pub fn control(simulation: &mut Simulation, id: &str) -> Result<bool, Error> {
    let controls = &simulation.story.0.controls;
    let index = controls.iter().position(|it| it.id == id).ok_or_else(|| Error::unknown("control", id))?;
    let mut has_changed = false;
    simulation.stage.change(|world| {
        let (before, mark) = (world.state.clone(), world.mark());
        world.run_for(Giver::Host, Some(&world.story.controls[index].effects), &[]);
        has_changed = world.has_queued_since(mark) || *world.state != before;
        if has_changed {
            world.wake_everyone();
        }
    });
    Ok(has_changed)
}

pub fn give(simulation: &mut Simulation, id: &str, point: &str, helps: Option<&str>) -> Result<(), Error> {
    let story = &simulation.story.0;
    let direction = story.directions.find(|it| it.id == id).ok_or_else(|| Error::unknown("direction", id))?;
    let served = story.plot.find(|it| it.id == point).ok_or_else(|| Error::unknown("plot point", point))?;
    if !simulation.stage.give(direction, served, helps) {
        return Err(Error::Invalid(format!("`{id}` is not among the candidates for `{point}` now")));
    }
    Ok(())
}
