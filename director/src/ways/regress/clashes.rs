//! Deeds that are of use only when a point's preconditions undo one another, as "be in the study" and "be with Ada" do
//! while she is elsewhere. No sketch has them, so they are kept in reserve.
//!
//! They are thought of for the point's own preconditions alone. One who is in the way of a deed, such as a guard, is a
//! puzzle for the player, and is not sent off by the director.

use callboard_engine::Locals;
use callboard_model::{EntityId, Expr, Query, Value};

use super::Regression;
use crate::ways::causes::{EffectKind, Requirement};

impl Regression<'_, '_, '_> {
    /// Keeps in reserve whatever would let a requirement hold while a player is wanted somewhere else.
    pub(super) fn allow_for_a_clash(&mut self, requirement: &Requirement, locals: &mut Locals) {
        let Expr::Query(Query::At | Query::Near | Query::Sees | Query::Hears, arguments) = &requirement.test else {
            return;
        };
        let [Some(one), Some(other)] = self.scene().arguments(arguments, locals).map(|it| self.scene().entity(it))
        else {
            return;
        };
        match (requirement.truth, self.scene().holds(&requirement.test, locals)) {
            (true, true) => self.consider_putting_down(one),
            (true, false) if !self.scene().is_at(one, other) => {
                self.consider_sending(one, other);
                self.consider_sending(other, one);
            }
            (false, true) => [one, other].into_iter().for_each(|entity| self.consider_sending_next_door(entity)),
            _ => {}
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

    fn consider_sending(&mut self, entity: EntityId, place: EntityId) {
        if let Some(errand) = self.world.story.as_character(entity).and_then(|who| self.errand(who, place)) {
            self.keep_in_reserve(&errand);
        }
    }

    fn consider_sending_next_door(&mut self, entity: EntityId) {
        let story = self.world.story;
        for exit in self.scene().place(entity).room.into_iter().flat_map(|room| &story.map.areas[room].exits) {
            self.consider_sending(entity, story.room_entity(exit.to));
        }
    }
}
