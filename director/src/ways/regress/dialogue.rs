//! How a player could come to be offered a choice, or to be free of a dialogue.

use callboard_model::{CharacterId, ChoiceId, Deed, Dialogue, PlayerCommand, Query, Value, Yarn};

use super::Regression;
use super::haste::Haste;
use super::sketch::{DEED_COST, Sketch};
use crate::ways::causes::{Cause, CauseSource, EffectKind};

impl Regression<'_, '_, '_> {
    /// What it takes for a question about dialogue to have an answer.
    pub(super) fn dialogue_question(&mut self, query: Query, values: [Value; 3], truth: bool) -> Option<Sketch> {
        let [first, second, third] = values;
        let is_listening = self.scene().character(first).is_some_and(|who| self.scene().is_hearing_dialogue(who));
        match (query, truth) {
            (Query::IsOffered, true) => {
                let me = Some(third).filter(|&me| me != Value::NOBODY);
                self.offer(second.id(), [Some(first), me])
            }
            (Query::InDialogue, false) if is_listening => Some(Sketch::waiting()),
            (Query::InDialogue, false) => self.leave_taking(self.scene().character(first)?),
            (Query::InDialogue, true) => {
                let (who, verb) =
                    (self.scene().character(first)?, self.world.story.language.verb_called(Yarn::TALK_TO)?);
                let other = self.scene().entity(second)?;
                Some(Sketch::of(Deed::Command(PlayerCommand::new(who, verb).on(other)), Some(other), DEED_COST))
            }
            // Each cause that lies in a node needs that node's own conditions, which say what to do about this.
            (Query::CanAsk | Query::CanPlay | Query::CanTell, true) => Some(Sketch::default().doubted()),
            _ => None,
        }
    }

    /// What it takes for a choice to be offered. Most of a long dialogue leads back to any one menu, and to go through all
    /// that would take too long. So the ways in from further out come first, with any choice that is on offer now.
    fn offer(&mut self, choice: ChoiceId, wanted: [Option<Value>; 2]) -> Option<Sketch> {
        let owner = wanted[1].and_then(|owner| self.scene().entity(owner));
        if owner.is_some_and(|owner| !self.causes.menus[choice].may_be_offered_by(owner)) {
            return None;
        }
        let is_direct = |this: &mut Self, cause: &Cause, [player, _]: [Value; 2]| {
            let (scene, menus) = (this.scene(), &this.causes.menus);
            let is_on_offer = |earlier: ChoiceId| {
                let verb = scene.story.yarn.choices[earlier].verb;
                scene.character(player).is_some_and(|who| !scene.refuses(&PlayerCommand::new(who, verb)))
            };
            cause
                .choice(scene.story)
                .is_none_or(|it| menus[it].depth < menus[choice].depth || is_on_offer(it))
                .then(Sketch::default)
        };
        self.outcome_with(EffectKind::Offers(choice), &wanted, is_direct).or_else(|| {
            self.haste.is_none_or(Haste::is_last_round).then(|| self.outcome(EffectKind::Offers(choice), &wanted))?
        })
    }

    /// What it takes to end a dialogue. Nearly every menu in a story has a choice that would, so those on offer come first.
    fn leave_taking(&mut self, who: CharacterId) -> Option<Sketch> {
        let subject = [Some(Value::of(who))];
        let is_on_offer = |this: &mut Self, cause: &Cause, _| {
            let CauseSource::Verb(verb) = cause.source else { return None };
            let names_nothing = this.world.story.language.verbs[verb].roles.is_empty();
            (names_nothing && !this.scene().refuses(&PlayerCommand::new(who, verb))).then(Sketch::default)
        };
        self.outcome_with(EffectKind::EndsDialogue, &subject, is_on_offer)
            .or_else(|| self.outcome(EffectKind::EndsDialogue, &subject))
    }

    /// Going back to a dialogue that was set aside, which may lead where opening it afresh no longer does.
    pub fn resumption(&self) -> Option<Sketch> {
        let (story, scene) = (self.world.story, self.scene());
        let resume = |dialogue: &Dialogue| {
            let player = dialogue.player(story)?;
            let command = PlayerCommand::new(player, story.language.verb_called(Yarn::TALK_TO)?).on(dialogue.me);
            (!scene.refuses(&command)).then(|| Sketch::of(Deed::Command(command), Some(dialogue.me), DEED_COST))
        };
        scene
            .state
            .dialogues
            .iter()
            .rev()
            .filter(|dialogue| !dialogue.is_under_way())
            .filter_map(resume)
            .reduce(Sketch::and)
    }
}
