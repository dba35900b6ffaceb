//! Bringing characters and things on from a story's pools, and taking them off again.

use callboard_engine::Scene;

use super::bodies::movable;
use crate::error::Error;
use crate::simulation::Simulation;

/// Gives the id of the member that came on.
pub fn bring_on(simulation: &mut Simulation, pool: &str, at: &str) -> Result<String, Error> {
    let Scene { story, state, .. } = simulation.stage.scene();
    let mut members = story.entities.ids().filter(|&id| story.entities[id].pool.as_deref() == Some(pool)).peekable();
    members.peek().ok_or_else(|| Error::unknown("pool", pool))?;
    let place = simulation.story.entity(at)?;
    if state.places[place].cell.is_none() {
        return Err(Error::Invalid(format!("`{at}` is offstage, so nothing can be brought on there")));
    }
    let member = members.find(|&id| state.places[id].cell.is_none() && state.places[id].holder.is_none());
    let member = member.ok_or_else(|| Error::Invalid(format!("every member of the pool `{pool}` is in use")))?;
    simulation.stage.change(|world| {
        // One that was used before must not come back wounded, empty or tired.
        for property in world.story.properties.ids() {
            world.state.values[(member, property)] = world.story.starting_values[(member, property)];
        }
        world.move_to(member, place);
        world.wake_everyone();
    });
    Ok(simulation.story.0.id_of(member))
}

pub fn take_off(simulation: &mut Simulation, id: &str) -> Result<(), Error> {
    let entity = movable(simulation, id)?;
    simulation.stage.change(|world| {
        world.remove(entity);
        world.wake_everyone();
    });
    Ok(())
}
