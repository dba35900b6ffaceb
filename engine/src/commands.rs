//! A player's commands: what they can name, what would be refused, how a command is typed, and beginning one.

use callboard_model::{
    Arrival, Bindings, CharacterId, EntityId, Giver, Order, Phrase, PlayerCommand, Property, RoomId, VerbId, VerbScope,
    events,
};

use crate::{Audience, Locals, Message, Scene, World};

impl Scene<'_> {
    /// Whether a player holds something, or it is one of their room's doors, which they can name even from along its
    /// own wall.
    pub fn has_at_hand(self, who: CharacterId, entity: EntityId) -> bool {
        let me = who.entity();
        let exits = self.place(me).room.map_or(&[][..], |room| &self.story.map.areas[room].exits);
        let is_way_out = exits.iter().any(|exit| exit.door == Some(entity)) && self.flag(entity, Property::VISIBLE);
        entity == me || self.place(entity).holder == Some(me) || is_way_out
    }

    /// A player may name any room, as one can who has been shown round a house.
    pub fn remembers(self, who: CharacterId, entity: EntityId) -> bool {
        self.story.as_room(entity).is_some() || self.state.sightings[(who, entity)].when.is_some()
    }

    /// Whether a character is in a room, or ever has been.
    pub fn has_visited(self, who: CharacterId, room: RoomId) -> bool {
        self.place(who.entity()).room == Some(room)
            || self.state.sightings[(who, self.story.room_entity(room))].when.is_some()
    }

    /// Whether a player knows something well enough to use a verb of this scope on it.
    pub fn can_name(self, who: CharacterId, entity: EntityId, scope: VerbScope) -> bool {
        (scope == VerbScope::Memory && self.remembers(who, entity))
            || self.has_at_hand(who, entity)
            || self.sees(who, entity)
    }

    /// Whether one of the verb's own refusals holds, or one of those for telling its performer to do it.
    pub fn refuses(self, command: &PlayerCommand) -> bool {
        let (verb, locals) = (&self.story.language.verbs[command.verb], &mut Locals::of(&command.bindings()));
        !self.story.is_a(command.performer.entity(), verb.by)
            || verb.refusals.iter().any(|(condition, _)| self.holds(condition, locals))
            || command.telling(self.story).is_some_and(|telling| self.refuses(&telling))
    }

    /// Whether a player could give a command, or the walk that has to come before it.
    pub fn can_set_about(self, command: &PlayerCommand) -> bool {
        let is_to_be_had = |(entity, scope)| self.is_present(entity) || self.can_name(command.player, entity, scope);
        command.named(self.story).all(is_to_be_had) && !self.refuses(&self.walk_before(command).unwrap_or(*command))
    }

    /// The walk that has to come before a command, if it cannot be given from here.
    pub fn walk_before(self, command: &PlayerCommand) -> Option<PlayerCommand> {
        let (story, who) = (self.story, command.player);
        if let Some(room) = command.room.filter(|&room| !self.is_at(who.entity(), room)) {
            return PlayerCommand::going(story, who, room);
        }
        let (entity, _) = command.named(story).find(|&(entity, scope)| !self.can_name(who, entity, scope))?;
        // People move about, and a door may have to be come at from its other side.
        let is_better_sought = story.as_character(entity).is_some() || !story.entities[entity].footprint.is_empty();
        let goal = match self.place(entity).room {
            _ if self.is_at(who.entity(), entity) || (is_better_sought && self.remembers(who, entity)) => entity,
            Some(room) => story.room_entity(self.side_to_approach(who, entity).unwrap_or(room)),
            None => return None,
        };
        PlayerCommand::going(story, who, goal).filter(|walk| walk != command)
    }

    /// The nearer of the rooms that a door joins.
    fn side_to_approach(self, who: CharacterId, door: EntityId) -> Option<RoomId> {
        let areas = self.story.map.areas.entries();
        let sides = areas.filter(|(_, area)| area.exits.iter().any(|exit| exit.door == Some(door)));
        let walks = sides.filter_map(|(room, _)| Some((self.walk_time(who, self.story.room_entity(room))?.0, room)));
        walks.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, room)| room)
    }

    /// A command as it could be typed now, after any walk that it needs.
    pub fn as_typed_from_here(self, command: &PlayerCommand) -> String {
        match self.walk_before(command) {
            Some(walk) => self
                .story
                .word(Phrase::WalkThenDeed { walk: &walk.as_typed(self.story), deed: &command.as_typed(self.story) }),
            None => command.as_typed(self.story),
        }
    }
}

impl World<'_> {
    /// Has a player begin a verb. One that takes time replaces what they were doing; one that takes none does not.
    pub fn begin_verb(&mut self, who: CharacterId, id: VerbId, bindings: Bindings) {
        let (story, verb) = (self.story, &self.story.language.verbs[id]);
        let operator = &story.options[verb.operator];
        if self.state.bodies[who].arrival == Arrival::ToldEarly {
            self.state.bodies[who].arrival = Arrival::Settled;
        }
        self.emit(Audience::Only(who), |scene| {
            let filled = operator.parameters.iter().zip(&bindings[1..]);
            let roles = filled.filter_map(|(role, &value)| Some((role.id.clone(), story.id_of(scene.entity(value)?))));
            events::Command { who: story.id_of(who.entity()), verb: verb.id.clone(), roles: roles.collect() }
        });
        if let Some(effects) = operator.instant_effects() {
            self.run_any(Some(effects), &bindings);
            self.state.instants = self.state.instants.wrapping_add(1);
            return;
        }
        let order =
            Order { operator: verb.operator, bindings, urgent: true, giver: Giver::Player, given: self.state.now };
        self.send(who, Message::Release(Some(Giver::Player)));
        self.send(who, Message::Order(order));
    }

    /// The same for a command, which may be for someone else to carry out.
    pub fn begin_command(&mut self, command: &PlayerCommand) {
        let telling = command.telling(self.story);
        let own = telling.as_ref().unwrap_or(command);
        self.begin_verb(own.player, own.verb, own.bindings());
        if telling.is_some() {
            let (operator, given) = (self.story.language.verbs[command.verb].operator, self.state.now);
            let order = Order { operator, bindings: command.bindings(), urgent: false, giver: Giver::World, given };
            self.send(command.performer, Message::Order(order));
        }
    }
}
