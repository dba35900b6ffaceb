//! A player's side of a drama: what they perceive, and their commands.

mod acts;
mod agenda;
mod help;
mod standpoint;
mod view;

use callboard_commands::{Steps, Understanding, understand, understand_best};
use callboard_model::*;

use crate::Drama;
use crate::recording::Input;
pub(crate) use agenda::Agenda;
pub use help::HelpEntry;
use standpoint::Standpoint;

/// The longest that one turn of turn-by-turn play may last.
const LONGEST_TURN: Ticks = Ticks::from_seconds(120);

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

    /// What can be done here.
    pub fn help(&self) -> Vec<HelpEntry> {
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
