//! Carrying out a player's commands, one after another.

use std::collections::VecDeque;

use callboard_commands::{Discourse, Intent, Steps, Understanding, understand_steps};
use callboard_engine::{Audience, Message};
use callboard_model::*;
use serde::{Deserialize, Serialize};

use super::Player;

/// What a player has asked for and not yet begun, and what they have said.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Agenda {
    /// The rest of the step in hand, if it named several things.
    intents: VecDeque<Intent>,
    /// The steps after that, still as words.
    rest: Steps,
    pub(super) discourse: Discourse,
}

impl Agenda {
    pub(super) fn is_clear(&self) -> bool {
        self.intents.is_empty() && self.rest.is_empty()
    }
}

impl Player<'_> {
    fn agenda(&mut self) -> &mut Agenda {
        &mut self.drama.agendas[self.who]
    }

    pub(super) fn obey(&mut self, Understanding { reply, intents, rest, discourse, .. }: Understanding) -> Reply {
        self.agenda().discourse = discourse;
        if !intents.is_empty() || !rest.is_empty() {
            self.begin(intents, rest);
        }
        reply
    }

    pub(super) fn begin(&mut self, intents: Vec<Intent>, rest: Steps) {
        let agenda = self.agenda();
        (agenda.intents, agenda.rest) = (intents.into(), rest);
        self.begin_next();
        self.begin_queued();
    }

    /// Called after each tick. A step that has failed on the way takes those after it with it.
    pub(crate) fn carry_on(&mut self) {
        if !self.agenda().is_clear() && self.has_just_failed() {
            let agenda = self.agenda();
            (agenda.intents, agenda.rest) = Default::default();
        }
        self.begin_queued();
    }

    /// A player witnesses the failure of their own commands, and of no other order.
    fn has_just_failed(&self) -> bool {
        let (stage, now) = (&self.drama.stage, self.drama.now());
        let me = &stage.scene().story.entities[self.who.entity()].id;
        let mut latest = stage.events().iter().rev().take_while(|event| event.t == now);
        latest.any(|event| matches!(event.kind, EventKind::DirectionFailed { .. }) && event.witnesses.contains(me))
    }

    /// Begins the commands whose turn has come.
    fn begin_queued(&mut self) {
        while !self.agenda().is_clear() && !self.has_orders() {
            if self.agenda().intents.is_empty() {
                self.read_next_step();
            }
            self.begin_next();
        }
    }

    /// A step that cannot be done says why, and takes those after it with it.
    fn read_next_step(&mut self) {
        let Agenda { rest, discourse, .. } = std::mem::take(self.agenda());
        if self.drama.has_ended() {
            return;
        }
        let Understanding { reply, intents, rest, discourse, .. } =
            understand_steps(&self.standpoint(), &discourse, &rest);
        *self.agenda() = Agenda { intents: intents.into(), rest, discourse };
        if !reply.message.is_empty() {
            let (who, told) = (self.who, events::Narration { text: reply.message, toward: None });
            self.drama.stage.change(|world| world.emit(Audience::Only(who), |_| told));
        }
    }

    /// One of a plural that has since gone, or been dealt with, is passed over.
    fn begin_next(&mut self) {
        let Some(intent) = self.agenda().intents.pop_front() else { return };
        if self.standpoint().obstacle(&intent).is_some() {
            return;
        }
        let (who, telling) = (self.who, self.standpoint().telling(&intent));
        let own = telling.unwrap_or(intent);
        self.drama.stage.command(who, own.verb, own.bindings);
        if telling.is_some() {
            self.drama.stage.change(|world| {
                let (operator, given) = (world.story.language.verbs[intent.verb].operator, world.state.now);
                let order = Order { operator, bindings: intent.bindings, urgent: false, giver: Giver::World, given };
                world.send(intent.bindings[0].id(), Message::Order(order));
            });
        }
    }
}
