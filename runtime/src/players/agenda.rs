//! Carrying out a player's commands, one after another.

use std::collections::VecDeque;

use callboard_commands::{Discourse, Intent, Steps, Understanding, understand, understand_best, understand_steps};
use callboard_director::Stage;
use callboard_engine::{Audience, Message};
use callboard_model::{
    Act, BindingSlots, CharacterId, EventKind, Giver, Order, Phrase, PlayerCommand, Reply, ReplyStatus, Value,
    VariableId, events,
};
use serde::{Deserialize, Serialize};

use super::scope::PlayerScope;
use super::{acts, choices};

/// What a player has asked for and not yet begun, and what they have said.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Agenda {
    /// The rest of the step in hand, if it named several things.
    pub(crate) intents: VecDeque<Intent>,
    /// The steps after that, still as words.
    pub(crate) rest: Steps,
    /// The later steps of orders that they have given. These do not keep the player busy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) follow_ups: Vec<Intent>,
    pub(crate) discourse: Discourse,
    /// The reply to a later step of the last command, if that step could not be done when its turn came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub later_refusal: Option<String>,
    /// The last command came from a seat. Its later steps are held to the same rules.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_seated: bool,
}

impl Agenda {
    pub fn is_clear(&self) -> bool {
        self.intents.is_empty() && self.rest.is_empty()
    }

    /// What some typed text would mean, after what the player has said so far.
    pub fn understand(&self, scope: PlayerScope<'_>, text: &str) -> Understanding {
        let understanding = understand(&scope, &self.discourse, text);
        // A number is first an answer to any question that the parser has just asked.
        if self.discourse.is_asking() && understanding.reply.status == ReplyStatus::Ok {
            return understanding;
        }
        choices::understand(scope, text, understanding)
    }

    /// The same for the first of a speech recogniser's hypotheses that makes most sense.
    pub fn understand_best(&self, scope: PlayerScope<'_>, hypotheses: &[impl AsRef<str>]) -> Understanding {
        let best = understand_best(&scope, &self.discourse, hypotheses.iter().map(AsRef::as_ref));
        choices::understand_heard(scope, hypotheses, best)
    }

    /// Whether each command is for a character and names only what exists, which in a forged save it need not.
    pub fn is_sound(&self, story: &callboard_model::Story) -> bool {
        let Self { intents, rest: _, follow_ups, discourse, later_refusal: _, is_seated: _ } = self;
        let is_sound = |intent: &Intent| {
            let is_entity =
                |value: &Value| (*value == Value::NOBODY || value.0 >= 0.0) && value.0 < story.entities.len() as f64;
            intent.bindings[0].0 >= 0.0
                && story.as_character(intent.performer()).is_some()
                && intent.bindings.iter().all(is_entity)
        };
        intents.iter().chain(follow_ups).all(is_sound) && discourse.is_sound(story)
    }
}

/// A player's character, as it carries out their commands.
pub struct Performer<'a> {
    pub stage: &'a mut Stage,
    pub agenda: &'a mut Agenda,
    pub who: CharacterId,
}

impl Performer<'_> {
    fn scope(&self) -> PlayerScope<'_> {
        PlayerScope { scene: self.stage.scene(), who: self.who, is_seated: self.agenda.is_seated }
    }

    /// Carries out a command without English.
    pub fn act(&mut self, act: &Act) -> Reply {
        let mut reply = match acts::intent(PlayerScope { is_seated: false, ..self.scope() }, act) {
            Ok(intent) => {
                self.take_note(&[intent], Vec::new(), None);
                self.begin(vec![intent], Steps::default(), false);
                Reply::default()
            }
            Err(refusal) => *refusal,
        };
        reply.actions.push(act.clone());
        reply
    }

    /// Picks the choice with this number, counting from 1.
    pub fn choose(&mut self, number: usize) -> Reply {
        choices::numbered(self.scope(), number).map_or_else(|refusal| *refusal, |act| self.act(&act))
    }

    pub fn obey(&mut self, understanding: Understanding, is_seated: bool) -> Reply {
        let Understanding { reply, intents, follow_ups, kept, rest, discourse, .. } = understanding;
        self.agenda.discourse = discourse;
        self.take_note(&intents, follow_ups, kept);
        if !intents.is_empty() || !rest.is_empty() {
            self.begin(intents, rest, is_seated);
        }
        reply
    }

    /// Keeps what goes with a step that is about to begin. A new order replaces what was left of that person's last one.
    fn take_note(&mut self, intents: &[Intent], follow_ups: Vec<Intent>, kept: Option<(VariableId, String)>) {
        self.agenda.follow_ups.retain(|old| intents.iter().all(|new| new.performer() != old.performer()));
        self.agenda.follow_ups.extend(follow_ups);
        if let Some((variable, words)) = kept {
            self.stage.change(|world| {
                world.set_text(variable, &words);
                world.wake_everyone();
            });
        }
    }

    fn begin(&mut self, intents: Vec<Intent>, rest: Steps, is_seated: bool) {
        (self.agenda.intents, self.agenda.rest) = (intents.into(), rest);
        self.agenda.later_refusal = None;
        self.agenda.is_seated = is_seated;
        self.begin_next();
        self.begin_queued();
    }

    /// Called after each tick. A step that has failed on the way takes those after it with it.
    pub fn carry_on(&mut self) {
        if !self.agenda.is_clear() && self.has_just_failed() {
            (self.agenda.intents, self.agenda.rest) = Default::default();
        }
        self.begin_queued();
        self.follow_up();
    }

    /// Hands on the next step of an order to someone who has done the last. One that its verb refuses by then is passed
    /// over, and the player is told.
    fn follow_up(&mut self) {
        let scene = self.stage.scene();
        let is_ready = |intent: &Intent| scene.orders(intent.bindings.me().id()).next().is_none();
        let Some(next) = self.agenda.follow_ups.iter().position(is_ready) else { return };
        let intent = self.agenda.follow_ups.remove(next);
        if self.scope().allows(&intent) {
            return self.hand_on(intent);
        }
        let (story, performer) = (scene.story, intent.bindings.me().id());
        let roles = std::array::from_fn(|index| scene.entity(intent.bindings.parameters()[index]));
        let deed = &PlayerCommand { roles, ..PlayerCommand::new(performer, intent.verb) }.as_typed(story);
        self.tell(story.word(Phrase::CannotGoOn { who: story.noun(intent.performer()), deed }));
    }

    fn tell(&mut self, words: String) {
        let (who, told) = (self.who, events::Narration::plain(words, None));
        self.stage.change(|world| world.emit(Audience::Only(who), |_| told));
    }

    /// Gives an intent to its performer, as an order.
    fn hand_on(&mut self, intent: Intent) {
        self.stage.change(|world| {
            let (operator, given) = (world.story.language.verbs[intent.verb].operator, world.state.now);
            let order = Order { operator, bindings: intent.bindings, urgent: false, giver: Giver::World, given };
            world.send(intent.bindings.me().id(), Message::Order(order));
        });
    }

    /// A player witnesses the failure of their own commands, and of no other order.
    fn has_just_failed(&self) -> bool {
        let stage = &self.stage;
        let now = stage.scene().state.now.seconds();
        let me = &stage.scene().story.entities[self.who.entity()].id;
        let mut latest = stage.events().iter().rev().take_while(|event| event.t == now);
        latest.any(|event| matches!(event.kind, EventKind::DirectionFailed { .. }) && event.witnesses.contains(me))
    }

    /// Begins the commands whose turn has come.
    fn begin_queued(&mut self) {
        while !self.agenda.is_clear() && !self.scope().has_orders() {
            if self.agenda.intents.is_empty() {
                self.read_next_step();
            }
            self.begin_next();
        }
    }

    /// A step that cannot be done says why, and takes those after it with it.
    fn read_next_step(&mut self) {
        let rest = std::mem::take(&mut self.agenda.rest);
        if self.stage.scene().state.ending.is_some() {
            return;
        }
        let Understanding { reply, intents, follow_ups, kept, rest, discourse, .. } =
            understand_steps(&self.scope(), &self.agenda.discourse, &rest);
        self.take_note(&intents, follow_ups, kept);
        (self.agenda.intents, self.agenda.rest, self.agenda.discourse) = (intents.into(), rest, discourse);
        self.agenda.later_refusal = (reply.status != ReplyStatus::Ok).then(|| reply.message.clone());
        if !reply.message.is_empty() {
            self.tell(reply.message);
        }
    }

    /// One of a plural that has since gone, or been dealt with, is passed over.
    fn begin_next(&mut self) {
        let Some(intent) = self.agenda.intents.pop_front() else { return };
        if self.scope().obstacle(&intent).is_some() {
            return;
        }
        let (who, telling) = (self.who, self.scope().telling(&intent));
        let own = telling.unwrap_or(intent);
        self.stage.command(who, own.verb, own.bindings);
        if telling.is_some() {
            self.hand_on(intent);
        }
    }
}
