//! Moving entities about.

use callboard_model::{
    Body, CellId, CharacterId, EntityId, Fill, Giver, Id, Leaf, Place, Progress, RoomId, Route, Setback, Trigger,
    Vector, events,
};

use crate::navigation::cells_around;
use crate::{Audience, Message, World};

impl World<'_> {
    /// Puts an entity at a position in a cell.
    #[inline]
    pub fn set_position(&mut self, entity: EntityId, cell: CellId, position: Vector) {
        let place = &mut self.state.places[entity];
        let from = place.room;
        place.position = position;
        place.cell = Some(cell);
        if let Some(room) = self.story.map.cells[cell].room.filter(|&room| Some(room) != from) {
            self.set_room(entity, Some(room));
            self.enter(entity, room, from);
        }
    }

    /// Every change of room goes through this.
    pub fn set_room(&mut self, entity: EntityId, room: Option<RoomId>) {
        let former = std::mem::replace(&mut self.state.places[entity].room, room);
        if let Some(who) = self.story.as_character(entity).filter(|_| former != room) {
            self.state.bodies[who].has_stayed = false;
            self.workspace.occupancy.forget();
        }
    }

    /// The same, for an entity that need not have come from the next cell. A doorway keeps the room that it was entered
    /// from, so one who jumps into it from afar is taken to have come through a room that it serves.
    fn jump_to(&mut self, entity: EntityId, cell: CellId, position: Vector) {
        let (map, was) = (&self.story.map, self.state.places[entity]);
        let is_from_afar = was.position.distance(position) > 2.0 * map.cell_size;
        if is_from_afar && was.room.is_some() && map.cells[cell].room.is_none() && map.cells[cell].fill == Fill::Floor {
            let eyes = map.cells[cell].floor + 1.0;
            let beside = || {
                cells_around(map, cell).filter(|&next| map.cells[next].room.is_some() && map.cells[next].spans(eyes))
            };
            if let Some(next) = beside().next().filter(|_| beside().all(|next| map.cells[next].room != was.room)) {
                self.set_position(entity, next, position);
            }
        }
        self.set_position(entity, cell, position);
    }

    fn enter(&mut self, entity: EntityId, room: RoomId, from: Option<RoomId>) {
        let Some(who) = self.story.as_character(entity) else { return };
        let room_entity = self.story.room_entity(room);
        self.emit(Audience::Watching(entity), |scene| events::Enter {
            who: scene.story.id_of(entity),
            room: scene.story.id_of(room_entity),
            from: from.map(|from| scene.story.room_id(from)),
        });
        // Those who watched them leave know where they went, whether or not they can see into that room.
        for watcher in self.story.characters.ids() {
            if self.state.sightings[(watcher, entity)].in_sight {
                self.locate(watcher, entity);
            }
        }
        self.happen(Trigger::Enters, entity, Some(room_entity));
        self.locate(who, room_entity);
        self.note_arrival(who);
        self.look_at_scenery(who);
        self.wake(who);
    }

    /// Brings everything that is carried to where its carrier now is.
    pub fn carry_along(&mut self) {
        for entity in self.story.entities.ids() {
            if self.state.places[entity].holder.is_some() {
                self.follow_holder(entity);
            }
        }
    }

    fn follow_holder(&mut self, entity: EntityId) {
        let Some(outermost) = self.scene().holders(entity).last() else { return };
        let Place { cell, position, previous, room, .. } = self.state.places[outermost];
        match cell {
            Some(cell) => self.set_position(entity, cell, position),
            None => self.state.places[entity].cell = None,
        }
        self.state.places[entity].previous = previous;
        self.set_room(entity, room);
    }

    /// Sets an entity down at once, beside `target` or inside it if it is a room.
    pub fn move_to(&mut self, entity: EntityId, target: EntityId) {
        let Place { cell: Some(cell), room, .. } = self.state.places[target] else { return };
        if self.story.is_fixed(entity) {
            return;
        }
        let cell = match self.story.as_room(target) {
            Some(room) => self.story.map.areas[room].spots[entity.index() % self.story.map.areas[room].spots.len()],
            None => cell,
        };
        let cell = self.story.as_character(entity).map_or(cell, |who| self.scene().footing_near(who, cell));
        self.put_at(entity, cell, self.story.map.centre(cell));
        self.set_room(entity, self.state.places[entity].room.or(room));
    }

    /// The effect `move_to`. A player who is put in another room, further from where they were walking to, gives that up. One
    /// who is thrown out of a room would otherwise walk back into it for ever.
    pub(crate) fn move_by_script(&mut self, entity: EntityId, target: EntityId) {
        let player = self.story.as_character(entity).filter(|&who| self.story.is_player(who));
        let walk = player.and_then(|who| Some((who, self.state.bodies[who].route.goal()?)));
        let Some((who, goal)) = walk else { return self.move_to(entity, target) };
        let metres_to_go = |world: &Self| world.scene().route(who, goal, None).map_or(f64::MAX, |(_, metres)| metres.0);
        let (room, before) = (self.state.places[entity].room, metres_to_go(self));
        self.move_to(entity, target);
        let giver = self.state.minds[who].order.map(|order| order.giver);
        if matches!(giver, Some(Giver::Player | Giver::Direction(_)))
            && self.state.places[entity].room != room
            && metres_to_go(self) > before
        {
            self.state.bodies[who].progress = Progress::Still;
            self.send(who, Message::Release(giver));
        }
    }

    /// Sets an entity down at once, at a position in a cell.
    pub fn put_at(&mut self, entity: EntityId, cell: CellId, position: Vector) {
        if self.story.is_fixed(entity) {
            return;
        }
        self.set_holder(entity, None);
        self.jump_to(entity, cell, position);
        self.state.places[entity].previous = position;
        self.note_placing(entity);
        self.displaced(entity);
    }

    /// Puts a character or a thing where a host says that it is, even in a wall or off the map. If `settles`, it stands
    /// on the nearest surface there.
    pub fn track(&mut self, me: EntityId, position: Vector, settles: bool) {
        let map = &self.story.map;
        let Some(cell) = map.cell_at(position).or(self.state.places[me].cell) else { return };
        self.set_holder(me, None);
        self.jump_to(me, cell, if settles { Vector { z: map.centre(cell).z, ..position } } else { position });
        // A thing takes no steps, so nothing else would end its sweep from where it was.
        if self.story.as_character(me).is_none() {
            self.state.places[me].previous = self.state.places[me].position;
        }
        self.displaced(me);
    }

    /// Has `holder` carry an entity, unless that would have something carry itself.
    pub fn give(&mut self, entity: EntityId, holder: EntityId) {
        if self.story.is_fixed(entity) || entity == holder || self.scene().holders(holder).any(|outer| outer == entity)
        {
            return;
        }
        self.set_holder(entity, Some(holder));
        self.follow_holder(entity);
        self.displaced(entity);
    }

    pub fn put_down(&mut self, entity: EntityId) {
        self.set_holder(entity, None);
        self.displaced(entity);
    }

    /// A thing that leaves whoever wore it is no longer worn.
    fn set_holder(&mut self, entity: EntityId, holder: Option<EntityId>) {
        let former = std::mem::replace(&mut self.state.places[entity].holder, holder);
        if let Some(containment) = self.story.containment.filter(|_| former.is_some() && former != holder)
            && self.scene().flag(entity, containment.worn)
        {
            self.set_property(entity, containment.worn, false.into());
        }
    }

    /// Takes an entity offstage.
    pub fn remove(&mut self, entity: EntityId) {
        if !self.story.is_fixed(entity) {
            let leaver = self.story.as_character(entity).filter(|_| self.scene().is_present(entity));
            self.set_holder(entity, None);
            self.set_room(entity, None);
            self.state.places[entity] = Place::default();
            self.displaced(entity);
            if let Some(who) = leaver {
                self.break_off_actions(who);
            }
        }
    }

    /// Has the actions that a character had begun on stage fail. One that is begun offstage is left to run.
    fn break_off_actions(&mut self, who: CharacterId) {
        for frame in self.state.frames.row_mut(who).iter_mut().filter(|frame| frame.begun) {
            if frame
                .option
                .is_some_and(|option| matches!(self.story.options[option].body, Body::Leaf(Leaf::Perform(_))))
            {
                frame.setback = Some(Setback::Offstage);
            }
        }
        self.wake(who);
    }

    /// Follows up a move that was not a step: a character drops its route, and a thing may have become an obstacle.
    fn displaced(&mut self, entity: EntityId) {
        match self.story.as_character(entity) {
            Some(who) => {
                self.state.bodies[who].route = Route::default();
                self.state.bodies[who].bound_for = None;
            }
            None => self.note_obstacles(),
        }
    }

    /// Brings `State::obstacles` up to date. Saves hold this hash, so it must not depend on the size of a pointer.
    pub(crate) fn note_obstacles(&mut self) {
        let mix = |hash: u64, cell: CellId| {
            (hash.rotate_left(26) ^ (cell.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.state.obstacles = self.scene().obstacles().map(|(_, cell)| cell).fold(0, mix);
    }
}
