//! The world as one player has it: what they can name, and what they may do.

use callboard_commands::{Awareness, Intent, Refusal};
use callboard_engine::{Locals, Scene};
use callboard_model::{CharacterId, EntityId, Giver, Language, VerbScope};

#[derive(Clone, Copy)]
pub struct PlayerScope<'a> {
    pub scene: Scene<'a>,
    pub who: CharacterId,
    /// They play from a seat, and so cannot give orders to another player.
    pub is_seated: bool,
}

impl PlayerScope<'_> {
    pub fn player(self) -> EntityId {
        self.who.entity()
    }

    pub fn awareness(self, entity: EntityId) -> Awareness {
        let (scene, me) = (self.scene, self.player());
        if scene.has_at_hand(self.who, entity) {
            Awareness::AtHand
        } else if scene.sees(self.who, entity) {
            if scene.is_at(me, entity) { Awareness::AtHand } else { Awareness::Glimpsed }
        } else if scene.remembers(self.who, entity) {
            Awareness::Remembered
        } else {
            Awareness::Unknown
        }
    }

    pub fn word(self, refusal: &Refusal) -> String {
        callboard_narration::refusal(self.scene, refusal)
    }

    /// Whether they are carrying out a command, or an order that they cannot resist.
    pub fn has_orders(self) -> bool {
        self.scene.orders(self.who).next().is_some()
    }

    pub fn allows(self, intent: &Intent) -> bool {
        self.refusal(intent).is_none()
    }

    /// Why an intent cannot be carried out now, counting what is out of sight.
    pub fn obstacle(self, intent: &Intent) -> Option<Refusal> {
        let story = self.scene.story;
        let scope = story.language.verbs[intent.verb].scope;
        let roles = intent.roles(story).map(|(_, entity)| (entity, scope));
        let earshot = self.telling(intent).map_or(VerbScope::Sight, |telling| story.language.verbs[telling.verb].scope);
        let mut named = roles.chain([(intent.performer(), earshot)]);
        match named.find(|&(entity, scope)| !self.awareness(entity).is_within(scope)) {
            Some((entity, _)) => Some(Refusal::OutOfSight(Some(entity))),
            None => self.refusal(intent),
        }
    }

    /// What the player does themselves, if an intent is for someone else to carry out.
    pub fn telling(self, intent: &Intent) -> Option<Intent> {
        let listener = Some(intent.performer()).filter(|&performer| performer != self.player())?;
        Some(Intent::new(self.scene.story.language.verb_called(Language::ORDER)?, self.player()).with(1, listener))
    }

    /// Why the story refuses an intent.
    pub fn refusal(self, intent: &Intent) -> Option<Refusal> {
        let (scene, is_own) = (self.scene, intent.performer() == self.player());
        let verb = &scene.story.language.verbs[intent.verb];
        if scene.state.ending.is_some() {
            return Some(Refusal::StoryOver);
        }
        if !is_own {
            if self.is_seated && scene.story.players.iter().any(|player| player.entity() == intent.performer()) {
                return Some(Refusal::AnotherPlayer(intent.performer()));
            }
            let Some(telling) = self.telling(intent) else { return Some(Refusal::NobodyTakesOrders) };
            if let Some(refusal) = self.refusal(&telling) {
                return Some(refusal);
            }
        }
        if !scene.story.is_a(intent.performer(), verb.by) {
            return Some(if is_own { Refusal::NotYourVerb } else { Refusal::NotTheirVerb });
        }
        let locals = &mut Locals::of(&intent.bindings);
        let written = verb.refusals.iter().find(|(condition, _)| scene.holds(condition, locals));
        let takes_time = verb.takes_time(scene.story);
        match written {
            Some(&(_, text)) if is_own => Some(Refusal::Written(text, intent.bindings)),
            // A verb's replies speak to the one who does it.
            Some(_) => Some(Refusal::TheyCannotNow),
            None if is_own && takes_time && scene.orders(self.who).any(|order| order.giver != Giver::Player) => {
                Some(Refusal::UnderOrders)
            }
            None => None,
        }
    }
}
