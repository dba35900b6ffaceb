//! One player of a drama.

use callboard_model::{Act, CharacterId, Event, Giver, Order, Reply, Ticks, View};

use super::Drama;
use crate::input::{Input, Outcome};
use crate::players::help::{self, HelpEntry};
use crate::players::vocabulary::Vocabulary;
use crate::players::{Agenda, PlayerScope, view};

/// The longest that one turn of turn-by-turn play may last.
pub(crate) const LONGEST_TURN: Ticks = Ticks::from_seconds(120);
/// The same while the player is in a dialogue, which may go on a long time between choices.
const LONGEST_DIALOGUE: Ticks = Ticks::from_seconds(1_800);

/// One player of a [`Drama`].
#[derive(Debug)]
pub struct Player<'a> {
    drama: &'a mut Drama,
    who: CharacterId,
}

impl<'a> Player<'a> {
    pub(super) fn new(drama: &'a mut Drama, who: CharacterId) -> Self {
        Self { drama, who }
    }

    fn scope(&self) -> PlayerScope<'_> {
        self.drama.simulation.scope(self.who)
    }

    fn agenda(&self) -> &Agenda {
        &self.drama.simulation.agendas[self.who]
    }

    /// What they perceive, and can do.
    pub fn view(&self) -> View {
        let mut view = view::of(self.drama.stage(), self.scope());
        view.busy = self.is_busy();
        view
    }

    /// Whether they are still carrying out a command, or an order that they cannot resist.
    pub fn is_busy(&self) -> bool {
        self.scope().has_orders() || !self.agenda().is_clear()
    }

    /// Why a later step of their last command, as in "go east then ring the bell", could not be done.
    #[doc(hidden)]
    pub fn later_refusal(&self) -> Option<&str> {
        self.agenda().later_refusal.as_deref()
    }

    /// What can be done here.
    pub fn help(&self) -> Vec<HelpEntry> {
        help::entries(self.scope())
    }

    /// The words that make sense now, for biasing a speech recogniser.
    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of(self.scope())
    }

    /// What they would mean by some typed text, and whether it could be done. Nothing is done.
    pub fn parse(&self, text: &str) -> Reply {
        self.agenda().understand(self.scope(), text).reply
    }

    /// The same for a speech recogniser's hypotheses, the likeliest first. The reply is to the first of those that
    /// make most sense here, which it gives as [`heard`](Reply::heard).
    pub fn parse_best(&self, hypotheses: &[impl AsRef<str>]) -> Reply {
        self.agenda().understand_best(self.scope(), hypotheses).reply
    }

    /// Carries out typed text, in place of any commands that have not begun.
    pub fn command(&mut self, text: &str) -> Reply {
        self.give(|who| Input::Command { who, hypotheses: vec![text.to_owned()], is_typed: true, is_seated: false })
    }

    /// Carries out the hypothesis that [`parse_best`](Self::parse_best) takes.
    pub fn command_best(&mut self, hypotheses: &[impl AsRef<str>]) -> Reply {
        let hypotheses = hypotheses.iter().map(|text| text.as_ref().to_owned()).collect();
        self.give(|who| Input::Command { who, hypotheses, is_typed: false, is_seated: false })
    }

    /// Carries out a command without English.
    pub fn act(&mut self, act: &Act) -> Reply {
        self.give(|who| Input::Act { who, act: act.clone() })
    }

    /// Picks one of the [choices](View::choices) that a dialogue is offering them, counting from 1.
    pub fn choose(&mut self, number: usize) -> Reply {
        self.give(|who| Input::Choose { number, who: Some(who) })
    }

    fn give(&mut self, command: impl FnOnce(String) -> Input) -> Reply {
        let who = self.drama.story().0.id_of(self.who.entity());
        match self.drama.apply(command(who)) {
            Ok(Outcome::Replied(reply)) => *reply,
            _ => unreachable!("a command of one of the story's players always has a reply"),
        }
    }

    /// For play by turns: lets time pass until they have done as they were told and any cue that they can hear has
    /// been played. Gives every event since the last step.
    pub fn finish_turn(&mut self) -> Vec<Event> {
        let began = self.drama.scene().state.now;
        while !self.drama.has_ended() && self.is_in_mid_turn() {
            let scene = self.drama.scene();
            let longest = if scene.is_hearing_dialogue(self.who) { LONGEST_DIALOGUE } else { LONGEST_TURN };
            if scene.state.now - began >= longest {
                break;
            }
            self.drama.tick();
        }
        self.drama.take_events()
    }

    #[doc(hidden)]
    pub fn is_in_mid_turn(&self) -> bool {
        self.is_busy() || self.is_attending()
    }

    /// Lets time pass until no line that would teach them something is still being said. Gives every event since the
    /// last step.
    #[doc(hidden)]
    pub fn hear_out(&mut self) -> Vec<Event> {
        let limit = self.drama.scene().state.now + LONGEST_TURN;
        while !self.drama.has_ended()
            && self.drama.scene().state.now < limit
            && self.drama.scene().is_hearing_news(self.who)
        {
            self.drama.tick();
        }
        self.drama.take_events()
    }

    /// Whether someone whom they can see is playing a cue, the last cue of the story is being played, or a line
    /// that will teach them something is being said. A scene that is held up may be waiting for them, so does not count.
    fn is_attending(&self) -> bool {
        let scene = self.drama.scene();
        if let Some(dialogue) = scene.state.dialogue_of(self.who) {
            return !dialogue.is_offering();
        }
        let matters = |who: CharacterId, order: &Order| match order.giver {
            Giver::Cue(point) => {
                (scene.story.plot[point].ending || scene.sees(self.who, who.entity())) && !scene.is_held_up(point)
            }
            _ => false,
        };
        scene.is_hearing_news(self.who)
            || scene.story.characters.ids().any(|who| scene.orders(who).any(|order| matters(who, order)))
    }
}
