//! The inputs of a game that has its own bodies and its own senses.

use callboard_engine::Scene;
use callboard_model::{EntityId, Kind, Vector};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::simulation::Simulation;

/// Where the host says that a character or a thing is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrackedBody {
    /// Its id.
    pub id: String,
    /// In metres.
    pub x: f64,
    /// In metres.
    pub y: f64,
    /// In metres, upward. Without it, the body is on the surface nearest to the height that it had.
    pub z: Option<f64>,
    /// Which way a character faces, in radians.
    pub facing: Option<f64>,
}

impl TrackedBody {
    /// A body with no height or facing given.
    pub fn new(id: impl Into<String>, [x, y]: [f64; 2]) -> Self {
        Self { id: id.into(), x, y, z: None, facing: None }
    }
}

pub fn own(simulation: &mut Simulation, id: &str, owned: bool) -> Result<(), Error> {
    let who = simulation.story.character(id)?;
    simulation.stage.hand_over(|handover, _| handover.set_owned(who, owned));
    Ok(())
}

pub fn finish(simulation: &mut Simulation, request: u64, ok: bool) -> Result<(), Error> {
    if !simulation.stage.handover().has_made(request) {
        return Err(Error::Invalid(format!("no request has the id {request}")));
    }
    simulation.stage.hand_over(|handover, world| handover.finish(world, request, ok));
    Ok(())
}

pub fn track(simulation: &mut Simulation, bodies: &[TrackedBody]) -> Result<(), Error> {
    let check = |body: &TrackedBody| {
        let entity = movable(simulation, &body.id)?;
        if ![Some(body.x), Some(body.y), body.z, body.facing].into_iter().flatten().all(|number| number.abs() <= 1e6) {
            return Err(Error::Invalid("a position must be within a million metres of the map".into()));
        }
        Ok(entity)
    };
    let entities = bodies.iter().map(check).collect::<Result<Vec<_>, _>>()?;
    let position = |scene: Scene<'_>, entity, &TrackedBody { x, y, z, .. }| Vector {
        x,
        y,
        z: z.unwrap_or(scene.place(entity).position.z),
    };
    for (&entity, body) in entities.iter().zip(bodies) {
        let position = position(simulation.stage.scene(), entity, body);
        simulation.stage.note_tracking(entity, position);
    }
    simulation.stage.change(|world| {
        for (entity, body) in entities.into_iter().zip(bodies) {
            world.track(entity, position(world.scene(), entity, body), body.z.is_none());
            if let Some((who, facing)) = world.story.as_character(entity).zip(body.facing) {
                world.state.bodies[who].facing = Vector::heading(facing);
            }
        }
    });
    Ok(())
}

pub fn hold(simulation: &mut Simulation, what: &str, holder: Option<&str>) -> Result<(), Error> {
    let carried = movable(simulation, what)?;
    let carrier = holder.map(|holder| simulation.story.entity(holder)).transpose()?;
    let Scene { story, state, .. } = simulation.stage.scene();
    if carrier.is_some_and(|it| story.as_character(it).is_none() && !story.is_a(it, Kind::THING)) {
        return Err(Error::Invalid("a holder must be a character or a thing".into()));
    }
    if std::iter::successors(carrier, |&inner| state.places[inner].holder).any(|outer| outer == carried) {
        return Err(Error::Invalid(format!("that would have `{what}` hold itself")));
    }
    simulation.stage.change(|world| {
        match carrier {
            Some(carrier) => world.give(carried, carrier),
            None => world.put_down(carried),
        }
        world.wake_everyone();
    });
    Ok(())
}

/// The character or small thing with this id.
pub fn movable(simulation: &Simulation, id: &str) -> Result<EntityId, Error> {
    let entity = simulation.story.0.entity_called(id).ok_or_else(|| Error::unknown("character or thing", id))?;
    if simulation.story.0.is_fixed(entity) {
        return Err(Error::Invalid(format!("`{id}` is part of the map, and cannot be moved")));
    }
    Ok(entity)
}

pub fn sight(simulation: &mut Simulation, who: &str, what: &str) -> Result<(), Error> {
    let (viewer, target) = (simulation.story.character(who)?, simulation.story.entity(what)?);
    simulation.stage.change(|world| world.glimpse(viewer, target));
    Ok(())
}

pub fn learn(simulation: &mut Simulation, who: &str, fact: &str, source: Option<&str>) -> Result<(), Error> {
    let (believer, from) =
        (simulation.story.character(who)?, source.map(|source| simulation.story.entity(source)).transpose()?);
    let learned = simulation.story.0.facts.find(|it| it.id == fact).ok_or_else(|| Error::unknown("fact", fact))?;
    simulation.stage.change(|world| world.learn(believer, learned, from));
    Ok(())
}
