//! Deeds that are of use only when a point's preconditions undo one another, as "be in the study" and "be with Ada" do
//! while she is elsewhere. No sketch has them, so they are kept in reserve.
//!
//! They are thought of for the point's own preconditions alone. One who is in the way of a deed, such as a guard, is a
//! puzzle for the player, and is not sent off by the director.

use callboard_engine::Locals;
use callboard_model::{CharacterId, EntityId, Expr, Id, Kind, PointId, Property, Query, Value};

use super::wishes::wish_about;
use super::{Regression, leader};
use crate::directing::journeys::can_be_sent;
use crate::ways::causes::{EffectKind, Requirement};

impl Regression<'_, '_, '_> {
    /// Keeps in reserve whatever would let one of a point's requirements hold while a player is wanted somewhere else.
    pub(super) fn allow_for_a_clash(&mut self, id: PointId, requirement: &Requirement, locals: &mut Locals) {
        let mut all = self.causes.goals[id].preconditions.iter().flat_map(|(requirements, _)| requirements);
        // Any deed may have to wait for someone to leave, but only another place can keep a player from going to them.
        if !all.any(|other| (other.is_about_places || !requirement.truth) && !std::ptr::eq(other, requirement)) {
            return;
        }
        if let Expr::Property(subject, Property::OPEN) = &requirement.test {
            return self.allow_for_a_door(self.scene().evaluate(subject, locals));
        }
        let Expr::Query(query, arguments) = &requirement.test else { return };
        let [one, other, third] = self.scene().arguments(arguments, locals).map(|it| self.scene().entity(it));
        match (query, one, other, third) {
            (Query::At | Query::Near | Query::Sees | Query::Hears, Some(one), Some(other), _) => {
                self.allow_for_a_meeting(id, requirement, locals, [one, other]);
            }
            (Query::Did, Some(doer), _, Some(object)) if requirement.truth => self.consider_taking_along(doer, object),
            _ => {}
        }
    }

    /// To have shut a door from one side is not the same as from the other, since a walk will open it again.
    fn allow_for_a_door(&mut self, subject: Value) {
        let story = self.world.story;
        let is_a_shut_door = |it| story.is_a(it, Kind::DOOR) && !self.scene().flag(it, Property::OPEN);
        if self.scene().entity(subject).is_some_and(is_a_shut_door) {
            story.players.iter().for_each(|&player| self.note_destination_of(player));
        }
    }

    fn allow_for_a_meeting(
        &mut self,
        id: PointId,
        requirement: &Requirement,
        locals: &mut Locals,
        [one, other]: [EntityId; 2],
    ) {
        let (holds, is_apart) = (self.scene().holds(&requirement.test, locals), !self.scene().is_at(one, other));
        if requirement.truth {
            self.consider_taking_along(one, other);
        }
        if requirement.truth && holds {
            self.consider_putting_down(one);
        }
        for (entity, place) in [(one, other), (other, one)] {
            let story = self.world.story;
            let Some(who) = story.as_character(entity).filter(|&who| !story.is_player(who)) else { continue };
            match (requirement.truth, holds) {
                (true, false) if is_apart && story.as_character(place).is_some() => {
                    self.consider_fetching(id, who, place)
                }
                (false, true) => self.consider_sending_next_door(id, who),
                // To have drawn them off, or to have them follow, is progress, though nothing that is wanting has changed.
                (false, false) => self.note_destination_of(who),
                (true, _) => self.note_leader_of(who),
            }
        }
    }

    /// A thing that a player is to be with, or to act on, could be carried to where they are wanted.
    fn consider_taking_along(&mut self, who: EntityId, thing: EntityId) {
        let story = self.world.story;
        if !story.as_character(who).is_some_and(|who| story.is_player(who)) || !story.is_a(thing, Kind::THING) {
            return;
        }
        if self.scene().place(thing).holder == Some(who) {
            self.note(Query::Holder as u64, Value::of(thing));
        } else {
            self.outcome(EffectKind::Gives, &[Some(Value::of(thing)), Some(Value::of(who))]);
        }
    }

    /// A thing that a player has carried to where it is wanted would leave again with them.
    fn consider_putting_down(&mut self, thing: EntityId) {
        let story = self.world.story;
        let carrier = self.scene().place(thing).holder.and_then(|holder| story.as_character(holder));
        if carrier.is_some_and(|who| story.is_player(who)) {
            // To have put it down is then to be somewhere new, though nothing that is wanting has changed.
            self.note(Query::Holder as u64, Value::of(thing));
            self.outcome(EffectKind::Drops, &[Some(Value::of(thing))]);
        }
    }

    /// The story's own means of bringing one character to another are cheaper than an errand, and so are tried first.
    fn consider_fetching(&mut self, id: PointId, who: CharacterId, other: EntityId) {
        let wish = wish_about(Query::Together, true, &[Value::of(who), Value::of(other)]);
        if let Some(sketch) = self.once(wish, |this| this.summons(who, other, true)) {
            self.keep_in_reserve(&sketch);
        }
        self.consider_sending(id, who, other);
    }

    fn consider_sending_next_door(&mut self, id: PointId, who: CharacterId) {
        let story = self.world.story;
        for exit in self.scene().place(who.entity()).room.into_iter().flat_map(|room| &story.map.areas[room].exits) {
            self.consider_sending(id, who, story.room_entity(exit.to));
        }
    }

    fn consider_sending(&mut self, id: PointId, who: CharacterId, place: EntityId) {
        let may_send = !self.world.story.plot[id].is_players_own && can_be_sent(self.scene(), who);
        if let Some(errand) = self.errand(who, place).filter(|_| may_send) {
            self.keep_in_reserve(&errand);
        }
    }

    fn note_leader_of(&mut self, who: CharacterId) {
        if let Some(leader) = leader(self.scene(), who) {
            self.note(who.index() as u64, Value::of(leader));
        }
    }

    /// Notes the room that a character is making for, or else is in.
    fn note_destination_of(&mut self, who: CharacterId) {
        let (story, scene) = (self.world.story, self.scene());
        let goal = scene.state.bodies[who].route.goal().and_then(|goal| story.map.cells[goal].room);
        let room = goal.or(scene.place(who.entity()).room).map(|room| story.room_entity(room));
        self.note(who.index() as u64, room.map_or(Value::NOBODY, Value::of));
    }
}
