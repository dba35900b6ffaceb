//! What can be read of Yarn dialogue: which alternative fits, what is on offer, and the words of a line.

use std::cmp::Reverse;

use callboard_model::{
    Alternative, CharacterId, ChoiceId, ChoiceView, Dialogue, Id, LineDetails, NodeId, Order, Query, Saliency, Speech,
    TextId, Value,
};

use crate::{Dice, Locals, Purpose, Scene};

/// The parts of an event that come from a Yarn line's [`LineDetails`].
#[derive(Default)]
pub struct WordedDetails {
    pub speaker: Option<String>,
    pub markup: Option<String>,
    pub tags: Vec<String>,
}

impl<'a> Scene<'a> {
    /// The alternative that fits best, by the story's saliency. `people` are `me`, `you` and `it`.
    pub fn most_salient(self, alternatives: &[Alternative], people: [Value; 3]) -> Option<&Alternative> {
        let saliency = self.story.yarn.saliency;
        let rank = |alternative: &&Alternative| {
            let seen = self.state.variables[alternative.seen].0 as u64;
            let luck = || {
                let keys = [alternative.seen.index() as u64, seen, u64::from(self.state.now.0)];
                Dice::new(self.state.seed, Purpose::Dialogue, keys).word()
            };
            let (seen, complexity, luck) = match saliency {
                Saliency::First => (0, 0, 0),
                Saliency::Best => (0, alternative.complexity, 0),
                Saliency::BestLeastRecentlySeen => (seen, alternative.complexity, 0),
                Saliency::RandomBestLeastRecentlySeen => (seen, alternative.complexity, luck()),
            };
            (alternative.vagueness, seen, Reverse(complexity), luck)
        };
        self.allowed(alternatives, people).min_by_key(rank)
    }

    fn allowed(self, alternatives: &[Alternative], people: [Value; 3]) -> impl Iterator<Item = &Alternative> {
        let mut locals = Locals::of(&people);
        alternatives.iter().filter(move |it| self.allows(it.when.as_ref(), &mut locals))
    }

    /// The index of the dialogue that was set aside, and would be taken up in place of opening a node. `talk to` takes
    /// up any dialogue with that person.
    pub fn dialogue_to_resume(self, node: NodeId, people: [Value; 3]) -> Option<usize> {
        let is_talk = self.story.yarn.talking == Some(node);
        self.state.dialogues.iter().rposition(|dialogue| {
            let theirs = dialogue.bindings();
            !dialogue.is_under_way()
                && theirs[..2] == people[..2]
                && (is_talk || (dialogue.node == node && theirs == people))
        })
    }

    /// A bit for each choice of the menu that a dialogue has come to, set if its condition holds.
    pub fn available_choices(self, dialogue: &Dialogue) -> u64 {
        let yarn = &self.story.yarn;
        let is_available =
            |it: ChoiceId| self.allows(yarn.choices[it].when.as_ref(), &mut Locals::of(&dialogue.bindings()));
        yarn.menu_at(dialogue.at).iter().rev().fold(0, |bits, &choice| bits << 1 | u64::from(is_available(choice)))
    }

    /// The dialogue that is waiting for a player to choose. It is not, once they have begun to.
    pub fn dialogue_awaiting(self, who: CharacterId) -> Option<&'a Dialogue> {
        let dialogue = self.state.dialogue_of(who).filter(|it| it.is_offering() && it.you == Some(who))?;
        let operator = |choice: ChoiceId| self.story.language.verbs[self.story.yarn.choices[choice].verb].operator;
        let is_a_choice = |order: &Order| dialogue.menu(self.story).any(|(it, _)| operator(it) == order.operator);
        (!self.state.minds[who].queue.iter().any(is_a_choice)).then_some(dialogue)
    }

    /// Whether a player is in a dialogue that is going on without needing anything of them.
    pub fn is_hearing_dialogue(self, who: CharacterId) -> bool {
        self.state.dialogue_of(who).is_some_and(|dialogue| !dialogue.is_offering())
    }

    /// The choices before a player, in order, each with how it is shown.
    pub fn choices_of(self, who: CharacterId) -> Vec<(ChoiceId, ChoiceView)> {
        self.dialogue_awaiting(who).map(|dialogue| self.choices_in(dialogue)).unwrap_or_default()
    }

    pub fn choices_in(self, dialogue: &Dialogue) -> Vec<(ChoiceId, ChoiceView)> {
        let shown = |(id, is_available): (ChoiceId, bool)| {
            let choice = &self.story.yarn.choices[id];
            let WordedDetails { speaker, markup, tags } = self.word_details(Some(&choice.details), dialogue.bindings());
            let mut view = ChoiceView::default();
            view.verb.clone_from(&self.story.language.verbs[choice.verb].id);
            view.text = self.render(choice.text, &mut Locals::of(&dialogue.bindings()));
            view.available = is_available;
            (view.speaker, view.markup, view.tags) = (speaker, markup, tags);
            (id, view)
        };
        dialogue.menu(self.story).map(shown).collect()
    }

    /// What a line that is being said calls `me`, `you` and `it`. A line of Yarn has those of its dialogue.
    pub fn people_of(self, speaker: CharacterId, speech: &Speech) -> [Value; 3] {
        let dialogue = self.story.lines[speech.line].yarn.as_ref().and(self.state.dialogue_of(speech.prompter.who));
        dialogue.map_or(speech.people(speaker), Dialogue::bindings)
    }

    /// The words that a character is saying.
    pub fn words_of_speech(self, speaker: CharacterId, speech: &Speech) -> String {
        let text = self.story.lines[speech.line].wordings[speech.wording].text;
        self.render(text, &mut Locals::of(&self.people_of(speaker, speech)))
    }

    pub fn word_details(self, details: Option<&LineDetails>, people: [Value; 3]) -> WordedDetails {
        let render = |text: TextId| self.render(text, &mut Locals::of(&people));
        let word = |details: &LineDetails| WordedDetails {
            speaker: details.speaker.map(render),
            markup: details.markup.map(render),
            tags: details.tags.clone(),
        };
        details.map(word).unwrap_or_default()
    }

    /// Answers the questions that are about dialogue.
    #[inline(never)]
    pub(crate) fn ask_about_dialogue(self, query: Query, [first, second, third]: [Value; 3]) -> Option<bool> {
        let yarn = &self.story.yarn;
        let can_play = |node: NodeId, people: [Value; 3]| {
            self.dialogue_to_resume(node, people).is_some()
                || self.allowed(&yarn.nodes[node].members, people).next().is_some()
        };
        Some(match query {
            Query::CanAsk => can_play(yarn.asking?, [first, second, third]),
            Query::CanTell => can_play(yarn.telling?, [first, second, third]),
            Query::CanPlay => can_play(third.id(), [first, second, Value::NOBODY]),
            Query::IsOffered => {
                let dialogue = self.dialogue_awaiting(self.character(first)?)?;
                self.entity(third).is_none_or(|me| me == dialogue.me)
                    && dialogue.menu(self.story).any(|offered| offered == (second.id(), true))
            }
            _ => {
                let dialogue = self.state.dialogue_of(self.character(first)?)?;
                self.entity(second)
                    .is_none_or(|it| it == dialogue.me || dialogue.members().any(|who| who.entity() == it))
            }
        })
    }
}
