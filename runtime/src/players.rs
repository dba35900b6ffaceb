//! A player's side of a drama: what they perceive, and their commands.

use callboard_engine::Audience;
use callboard_model::*;

use crate::{Drama, view};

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

    /// What they perceive, and can do.
    pub fn view(&self) -> View {
        let mut view = view::of(self.drama.stage.scene(), self.who);
        view.busy = self.is_busy();
        view
    }

    /// Whether they are still carrying out a command, or an order that they cannot resist.
    pub fn is_busy(&self) -> bool {
        self.has_orders() || !self.drama.queued[self.who].is_empty()
    }

    fn has_orders(&self) -> bool {
        self.drama.stage.scene().orders(self.who).next().is_some()
    }

    /// What they would mean by some typed text, and whether it could be done. Nothing is done.
    pub fn parse(&self, text: &str) -> Reply {
        let scene = self.drama.stage.scene();
        let mut reply = callboard_commands::parse(scene.story, &self.view(), text);
        if let Some(Err(why)) = reply.actions.first().map(|first| view::resolve(scene, self.who, first)) {
            (reply.status, reply.message) = (why.status, why.message);
        }
        reply
    }

    /// Carries out typed text, in place of any commands that have not begun.
    pub fn command(&mut self, text: &str) -> Reply {
        let reply = self.parse(text);
        if reply.status == Status::Ok {
            self.begin(&reply.actions);
        }
        reply
    }

    /// The same, without English.
    pub fn act(&mut self, act: &Act) -> Reply {
        let mut reply = view::resolve(self.drama.stage.scene(), self.who, act).err().unwrap_or_default();
        reply.actions.push(act.clone());
        if reply.status == Status::Ok {
            self.begin(&reply.actions);
        }
        reply
    }

    fn begin(&mut self, acts: &[Act]) {
        self.drama.queued[self.who] = acts.iter().cloned().collect();
        self.begin_next();
        self.begin_queued();
    }

    /// Begins the commands whose turn has come.
    pub(crate) fn begin_queued(&mut self) {
        while !self.drama.queued[self.who].is_empty() && !self.has_orders() {
            self.begin_next();
        }
    }

    /// A command that has become impossible is refused, and takes those after it with it.
    fn begin_next(&mut self) {
        let (who, stage) = (self.who, &mut self.drama.stage);
        let Some(act) = self.drama.queued[who].pop_front() else { return };
        match view::resolve(stage.scene(), who, &act) {
            Ok((verb, bindings)) => stage.command(who, verb, bindings),
            Err(why) => {
                self.drama.queued[who].clear();
                stage.change(|world| {
                    world.emit(Audience::Only(who), |_| EventKind::Narration { text: why.message, toward: None })
                });
            }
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

    /// A line for each of their verbs: how it is typed, and what it does.
    pub fn help(&self) -> Vec<(String, String)> {
        let story = self.drama.stage.scene().story;
        let usage = |verb: &Verb| {
            let roles = story.options[verb.operator].parameters.iter().map(|role| role.id.to_uppercase());
            std::iter::once(verb.words[0].clone()).chain(roles).collect::<Vec<_>>().join(" ")
        };
        let own =
            story.language.verbs.iter().filter(|verb| story.is_a(self.who.entity(), verb.by) && !verb.help.is_empty());
        own.map(|verb| (usage(verb), verb.help.clone())).collect()
    }
}
