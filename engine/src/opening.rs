//! The state in which a story starts.

use callboard_model::{
    Area, Attendance, Belief, BodyState, Casting, Entity, Frame, Groups, Matrix, Memory, Mind, Place, PointState,
    Presence, RoomId, Sighting, SignalState, Start, State, Story, Ticks, Uses, Vector,
};

use crate::{Detail, Workspace, World};

/// Everyone in their places, before any rule has run or any role is cast.
pub fn opening_state(story: &Story, seed: u64, attendance: Attendance, workspace: &mut Workspace) -> State {
    let cast_size = story.characters.len();
    let mut state = State {
        seed,
        attendance,
        presences: Matrix::filled(story.zones.len(), cast_size, Presence::default()),
        places: story.entities.map(|entity| starting_place(story, entity)),
        values: story.starting_values.clone(),
        reserved: story.entities.map(|_| None),
        variables: story.variables.map(|variable| variable.starts),
        signals: story.signals.map(|_| SignalState::default()),
        beliefs: Matrix::filled(cast_size, story.facts.len(), None),
        sightings: Matrix::filled(cast_size, story.entities.len(), Sighting::default()).into(),
        last_actions: Matrix::filled(cast_size, story.actions.len(), None),
        bodies: story.characters.map(|_| BodyState { facing: Vector::heading(0.0), ..BodyState::default() }),
        groups: Groups::none(cast_size),
        minds: story.characters.map(|character| Mind {
            life: character.mind.filter(|_| !character.is_hosted || attendance != Attendance::Host),
            awake: true,
            ..Mind::default()
        }),
        frames: Matrix::filled(cast_size, story.frames, Frame::default()),
        memories: Matrix::filled(cast_size, story.memories, Memory::default()),
        said: story.lines.map(|_| 0),
        cast: story.roles.map(|_| Casting::default()),
        points: story.plot.map(|_| PointState::default()),
        uses: story.directions.map(|_| Uses::default()),
        headway: story.characters.map(|_| Default::default()),
        ..State::default()
    };
    let mut world = World::new(story, &mut state, workspace, Detail::Forecast);
    for (id, entity) in story.entities.entries() {
        if let Start::HeldBy(holder) = entity.starts {
            world.give(id, holder);
        }
    }
    world.carry_along();
    world.note_obstacles();
    for (who, character) in story.characters.entries() {
        for &fact in &character.believes {
            world.state.beliefs[(who, fact)] = Some(Belief { source: None, since: Ticks::ZERO });
        }
        character.has_seen.iter().for_each(|&entity| world.locate(who, entity));
    }
    state
}

fn starting_place(story: &Story, entity: &Entity) -> Place {
    let Start::At(cell) = entity.starts else { return Place::default() };
    let map = &story.map;
    let beside = |(room, area): (RoomId, &Area)| area.exits.iter().any(|exit| exit.through == cell).then_some(room);
    let position = map.centre(cell);
    let room = map.cells[cell].room.or_else(|| map.areas.entries().find_map(beside));
    Place { cell: Some(cell), position, previous: position, room, holder: None }
}
