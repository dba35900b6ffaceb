//! A player's side of a drama: what they perceive, and their commands.

pub(crate) mod acts;
mod help;
mod standpoint;

use std::collections::VecDeque;

use callboard_commands::{Discourse, Intent, Steps, Understanding, understand, understand_best, understand_steps};
use callboard_engine::{Audience, Message};
use callboard_model::*;
use serde::{Deserialize, Serialize};

use crate::recording::Input;
use crate::{Drama, view};
pub(crate) use standpoint::Standpoint;

/// The longest that one turn of turn-by-turn play may last.
const LONGEST_TURN: Ticks = Ticks::from_seconds(120);

/// What a player has asked for and not yet begun, and what they have said.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Agenda {
    /// The rest of the step in hand, if it named several things.
    intents: VecDeque<Intent>,
    /// The steps after that, still as words.
    rest: Steps,
    discourse: Discourse,
}

impl Agenda {
    fn is_clear(&self) -> bool {
        self.intents.is_empty() && self.rest.is_empty()
    }
}

/// One player of a [`Drama`].
#[derive(Debug)]
pub struct Player<'a> {
    drama: &'a mut Drama,
    who: CharacterId,
}

impl<'a> Player<'a> {
    pub(crate) fn new(drama: &'a mut Drama, who: CharacterId) -> Self {
        Self { drama, who }
    }

    fn standpoint(&self) -> Standpoint<'_> {
        Standpoint { scene: self.drama.stage.scene(), who: self.who }
    }

    fn agenda(&mut self) -> &mut Agenda {
        &mut self.drama.agendas[self.who]
    }

    /// What they perceive, and can do.
    pub fn view(&self) -> View {
        let mut view = view::of(self.standpoint());
        view.busy = self.is_busy();
        view
    }

    /// Whether they are still carrying out a command, or an order that they cannot resist.
    pub fn is_busy(&self) -> bool {
        self.has_orders() || !self.drama.agendas[self.who].is_clear()
    }

    fn has_orders(&self) -> bool {
        self.drama.stage.scene().orders(self.who).next().is_some()
    }

    /// What can be done here: how each command is typed, and what it does.
    pub fn help(&self) -> Vec<(String, String)> {
        help::entries(self.standpoint())
    }

    /// What they would mean by some typed text, and whether it could be done. Nothing is done.
    pub fn parse(&self, text: &str) -> Reply {
        self.understand(text).reply
    }

    /// The same for a speech recogniser's hypotheses, the likeliest first. The reply is to the first of those that
    /// make most sense here, which it gives as [`heard`](Reply::heard).
    pub fn parse_best(&self, hypotheses: &[impl AsRef<str>]) -> Reply {
        self.understand_best(hypotheses).reply
    }

    /// Carries out typed text, in place of any commands that have not begun.
    pub fn command(&mut self, text: &str) -> Reply {
        self.record_command(&[text]);
        self.obey(self.understand(text))
    }

    /// Carries out the hypothesis that [`parse_best`](Self::parse_best) takes.
    pub fn command_best(&mut self, hypotheses: &[impl AsRef<str>]) -> Reply {
        self.record_command(hypotheses);
        self.obey(self.understand_best(hypotheses))
    }

    fn record_command(&mut self, hypotheses: &[impl AsRef<str>]) {
        let who = self.drama.story().0.id_of(self.who.entity());
        self.drama.record(|| Input::Command {
            who,
            hypotheses: hypotheses.iter().map(|text| text.as_ref().to_owned()).collect(),
        });
    }

    /// Carries out a command without English.
    pub fn act(&mut self, act: &Act) -> Reply {
        let who = self.drama.story().0.id_of(self.who.entity());
        self.drama.record(|| Input::Act { who, act: act.clone() });
        let mut reply = match acts::intent(self.standpoint(), act) {
            Ok(intent) => {
                self.begin(vec![intent], Steps::default());
                Reply::default()
            }
            Err(refusal) => *refusal,
        };
        reply.actions.push(act.clone());
        reply
    }

    fn understand(&self, text: &str) -> Understanding {
        let mut understanding = understand(&self.standpoint(), &self.drama.agendas[self.who].discourse, text);
        let reply = &mut understanding.reply;
        if let Some(word) = reply.unknown.first().filter(|word| self.standpoint().is_scenery(word)) {
            reply.message = format!("You make nothing more of \"{word}\": it is only part of the scene.");
        }
        understanding
    }

    fn understand_best(&self, hypotheses: &[impl AsRef<str>]) -> Understanding {
        let discourse = &self.drama.agendas[self.who].discourse;
        understand_best(&self.standpoint(), discourse, hypotheses.iter().map(AsRef::as_ref))
    }

    fn obey(&mut self, Understanding { reply, intents, rest, discourse, .. }: Understanding) -> Reply {
        self.agenda().discourse = discourse;
        if !intents.is_empty() || !rest.is_empty() {
            self.begin(intents, rest);
        }
        reply
    }

    fn begin(&mut self, intents: Vec<Intent>, rest: Steps) {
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
            let (who, told) = (self.who, EventKind::Narration { text: reply.message, toward: None });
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

    /// For play by turns: lets time pass until they have done as they were told and any cue that they can hear has
    /// been played. Gives every event since the last step.
    pub fn finish_turn(&mut self) -> Vec<Event> {
        let limit = self.drama.stage.scene().state.now + LONGEST_TURN;
        while !self.drama.has_ended()
            && self.drama.stage.scene().state.now < limit
            && (self.is_busy() || self.is_attending())
        {
            self.drama.tick();
        }
        self.drama.stage.take_events()
    }

    /// Whether someone whom they can see is playing a cue, or the last cue of the story is being played.
    fn is_attending(&self) -> bool {
        let scene = self.drama.stage.scene();
        let matters = |who: CharacterId, order: &Order| match order.giver {
            Giver::Cue(point) => scene.story.plot[point].ending || scene.sees(self.who, who.entity()),
            _ => false,
        };
        scene.story.characters.ids().any(|who| scene.orders(who).any(|order| matters(who, order)))
    }
}
