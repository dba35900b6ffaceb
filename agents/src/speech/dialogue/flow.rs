//! Carrying out a dialogue's instructions, as far as the next one that takes time.

use callboard_engine::{Audience, Locals, WordedDetails, World};
use callboard_model::{
    Alternative, CharacterId, ChoiceId, Dialogue, DialoguePhase, Expr, Giver, Heading, Instruction, InstructionId,
    LineId, NodeId, Prompter, Seconds, Ticks, events,
};

use super::menus::announce;
use super::{PATIENCE_WITH_GUESTS, can_talk, end, has_its_people, speaker_of, summon};
use crate::speech::{self, LineCall};

/// How many instructions may be carried out with no line or choice among them, before they are taken to be in a loop.
const INSTRUCTIONS_LIMIT: usize = 10_000;

/// The leaf that moves a dialogue on.
pub struct Lead<'p> {
    pub prompter: Prompter,
    pub priority: i16,
    /// Gives the names of the options that led to it.
    pub path: &'p dyn Fn() -> Vec<String>,
    /// It is about to be interrupted, so nothing more is to be begun.
    pub is_winding_down: bool,
}

/// Moves a dialogue on as far as it can go now. It may end, and so leave the state.
pub fn carry_on(world: &mut World<'_>, index: usize, lead: &Lead<'_>) {
    let mut runner = Runner { world, index, lead };
    if runner.finish_instruction() && !lead.is_winding_down && has_its_people(runner.world.scene(), runner.dialogue()) {
        runner.run();
    }
}

/// Takes one of the choices that a player is offered. False if it is not available.
pub fn choose(world: &mut World<'_>, who: CharacterId, choice: ChoiceId) -> bool {
    let story = world.story;
    let Some(index) = world.state.dialogue_index(who) else { return false };
    let dialogue = world.state.dialogues[index];
    let Some(place) = dialogue.menu(story).position(|offered| offered == (choice, true)) else { return false };
    let chosen = &story.yarn.choices[choice];
    world.emit(Audience::Only(who), |scene| events::Chosen {
        who: story.id_of(who.entity()),
        number: place + 1,
        text: scene.render(chosen.text, &mut Locals::of(&dialogue.bindings())),
        aloud: chosen.is_said_aloud,
    });
    world.state.dialogues[index] =
        Dialogue { at: chosen.start, phase: DialoguePhase::Ready, since: world.state.now, ..dialogue };
    world.wake(dialogue.leader);
    true
}

/// What comes after an instruction.
enum Then {
    Go(InstructionId),
    Rest(DialoguePhase),
    /// It cannot be carried out yet.
    Retry,
    End,
    Fault(String),
}

struct Runner<'r, 'a> {
    world: &'r mut World<'a>,
    index: usize,
    lead: &'r Lead<'r>,
}

impl Runner<'_, '_> {
    fn dialogue(&self) -> &Dialogue {
        &self.world.state.dialogues[self.index]
    }

    fn dialogue_mut(&mut self) -> &mut Dialogue {
        &mut self.world.state.dialogues[self.index]
    }

    fn locals(&self) -> Locals {
        Locals::of(&self.dialogue().bindings())
    }

    fn next(&self) -> Then {
        Then::Go(self.dialogue().at.next())
    }

    fn move_to(&mut self, at: InstructionId, phase: DialoguePhase) {
        let since = self.world.state.now;
        *self.dialogue_mut() = Dialogue { at, phase, since, ..*self.dialogue() };
    }

    /// Goes past a line or a pause that is over. Gives whether the next instruction can be begun.
    fn finish_instruction(&mut self) -> bool {
        let dialogue = *self.dialogue();
        let is_over = match dialogue.phase {
            DialoguePhase::Ready => return true,
            DialoguePhase::Speaking(_) => speaker_of(self.world.scene(), &dialogue).is_none(),
            DialoguePhase::Pausing(until) => self.world.has_come(until),
            DialoguePhase::Offering(_) | DialoguePhase::SetAside => false,
        };
        if is_over {
            self.move_to(dialogue.at.next(), DialoguePhase::Ready);
        }
        is_over
    }

    fn run(&mut self) {
        self.dialogue_mut().has_begun = true;
        for _ in 0..INSTRUCTIONS_LIMIT {
            match self.carry_out() {
                Then::Go(next) => self.move_to(next, DialoguePhase::Ready),
                Then::Rest(phase) => return self.rest(phase),
                Then::Retry => return,
                Then::End => {
                    end(self.world, self.index);
                    return;
                }
                Then::Fault(what) => return self.stop_for(&what),
            }
        }
        self.stop_for("goes round and round with nothing to say");
    }

    fn stop_for(&mut self, what: &str) {
        let key = &self.world.story.yarn.keys[end(self.world, self.index).at];
        let title = key.split('#').next().unwrap_or_default();
        let message = format!("the node `{title}` {what}, and was stopped");
        self.world.emit(Audience::Nobody, |_| events::Fault { message });
    }

    fn rest(&mut self, phase: DialoguePhase) {
        self.move_to(self.dialogue().at, phase);
        if self.dialogue().is_offering() {
            announce(self.world, self.index);
        }
    }

    fn carry_out(&mut self) -> Then {
        let (story, dialogue, locals) = (self.world.story, *self.dialogue(), &mut self.locals());
        match &story.yarn.instructions[dialogue.at] {
            Instruction::Say { line, speaker } => self.line(*line, speaker.as_ref()),
            Instruction::Run(effects) => {
                self.world.run_for(Giver::World, Some(effects), &dialogue.bindings());
                self.next()
            }
            Instruction::Command(text) => {
                self.world.emit(Audience::Nobody, |scene| events::HostCommand {
                    text: scene.render_original(*text, locals).trim().to_owned(),
                });
                self.next()
            }
            Instruction::Wait(seconds) => {
                let seconds = Seconds(self.world.scene().evaluate(seconds, locals).finite().0.clamp(0.0, 86_400.0));
                self.pause(seconds.ticks())
            }
            Instruction::Require(condition, _) if self.world.scene().holds(condition, locals) => self.next(),
            Instruction::Require(_, target) | Instruction::Skip(target) => Then::Go(*target),
            Instruction::Pick(alternatives) => self.pick(alternatives).map_or(self.next(), Then::Go),
            Instruction::Menu { choices, .. } => self.offer(choices),
            &Instruction::Jump { from, to } => self.heading_for(to, |this, node| {
                this.leave_all(from);
                this.enter(node).map_or(Then::End, Then::Go)
            }),
            &Instruction::Detour { to, .. } => self.heading_for(to, Self::detour),
            &Instruction::Return(node) => {
                self.leave(node);
                self.take_detour().map_or(Then::End, |detour| Then::Go(detour.next()))
            }
            &Instruction::Stop(node) => {
                self.leave_all(node);
                Then::End
            }
        }
    }

    fn pause(&self, time: Ticks) -> Then {
        Then::Rest(DialoguePhase::Pausing(self.world.state.now + time.max(Ticks(1))))
    }

    fn pick(&mut self, alternatives: &[Alternative]) -> Option<InstructionId> {
        let picked = self.world.scene().most_salient(alternatives, self.dialogue().bindings())?;
        self.world.state.variables[picked.seen].0 += 1.0;
        Some(picked.start)
    }

    /// A player is offered the choices. With no player, the leader takes any that is available.
    fn offer(&mut self, choices: &[ChoiceId]) -> Then {
        let (story, available) = (self.world.story, self.world.scene().available_choices(self.dialogue()));
        if available != 0 && self.dialogue().player(story).is_some() {
            return Then::Rest(DialoguePhase::Offering(available));
        }
        let weights = (0..choices.len()).map(|index| (available >> index & 1) as f64);
        let chosen = self.world.dice(self.dialogue().leader).by_weight(weights);
        chosen.map_or(self.next(), |index| Then::Go(story.yarn.choices[choices[index]].start))
    }

    fn heading_for(&mut self, heading: Heading, go: impl FnOnce(&mut Self, NodeId) -> Then) -> Then {
        match heading {
            Heading::Node(node) => go(self, node),
            Heading::Titled(text) => {
                let title = self.world.scene().render_original(text, &self.locals()).trim().to_owned();
                match self.world.story.yarn.nodes.find(|node| node.id == title) {
                    Some(node) => go(self, node),
                    None => Then::Fault(format!("goes to `{title}`, which is no node's title")),
                }
            }
        }
    }

    fn enter(&mut self, node: NodeId) -> Option<InstructionId> {
        // A node that comes round again within one tick must not throw the same dice.
        self.world.state.instants = self.world.state.instants.wrapping_add(1);
        let story = self.world.story;
        self.pick(&story.yarn.nodes[node].members)
    }

    fn detour(&mut self, node: NodeId) -> Then {
        let Some(depth) = self.dialogue().detours.iter().position(Option::is_none) else {
            return Then::Fault(format!("is {} detours deep", self.dialogue().detours.len()));
        };
        let Some(start) = self.enter(node) else { return self.next() };
        self.dialogue_mut().detours[depth] = Some(self.dialogue().at);
        Then::Go(start)
    }

    /// Takes out the innermost detour.
    fn take_detour(&mut self) -> Option<InstructionId> {
        self.dialogue_mut().detours.iter_mut().rev().find_map(Option::take)
    }

    fn leave(&mut self, node: NodeId) {
        self.world.state.variables[self.world.story.yarn.nodes[node].visits].0 += 1.0;
    }

    /// Leaves a node, and each one that is waiting for a detour to return.
    fn leave_all(&mut self, node: NodeId) {
        self.leave(node);
        while let Some(detour) = self.take_detour() {
            if let Instruction::Detour { from, .. } = self.world.story.yarn.instructions[detour] {
                self.leave(from);
            }
        }
    }

    /// A line whose speaker is nobody, is offstage or does not come is left out.
    fn line(&mut self, line: LineId, speaker: Option<&Expr>) -> Then {
        let Some(speaker) = speaker else { return self.narrate(line) };
        let scene = self.world.scene();
        let Some(speaker) = scene.entity(scene.evaluate(speaker, &mut self.locals())) else { return self.next() };
        match scene.story.as_character(speaker) {
            None => self.narrate(line),
            Some(_) if !scene.is_present(speaker) => self.next(),
            Some(speaker) => self.send_for(speaker).unwrap_or_else(|| self.say(line, speaker)),
        }
    }

    /// Brings a speaker into the dialogue. Gives what to do instead, if they cannot speak now.
    fn send_for(&mut self, speaker: CharacterId) -> Option<Then> {
        let (dialogue, scene) = (*self.dialogue(), self.world.scene());
        let is_near = dialogue.needs(speaker) || can_talk(scene, speaker, dialogue.leader.entity());
        let is_player = scene.story.is_player(speaker);
        let has_waited = scene.state.now - dialogue.since > PATIENCE_WITH_GUESTS;
        if !is_near && (is_player || has_waited || dialogue.absentee == Some(speaker)) {
            self.dialogue_mut().absentee = Some(speaker);
            return Some(self.next());
        }
        let is_free = !is_player && scene.state.dialogue_of(speaker).is_none();
        if let Some(place) = dialogue.guests.iter().position(Option::is_none).filter(|_| is_free) {
            self.dialogue_mut().guests[place] = Some(speaker);
            summon(self.world, &dialogue, speaker);
        }
        (!is_near).then_some(Then::Retry)
    }

    fn say(&mut self, line: LineId, speaker: CharacterId) -> Then {
        let (dialogue, scene) = (*self.dialogue(), self.world.scene());
        let is_anyone_speaking = dialogue.members().chain([speaker]).any(|it| scene.state.bodies[it].speech.is_some());
        if is_anyone_speaking || !scene.has_its_audience(dialogue.leader, speaker, line) {
            return Then::Retry;
        }
        let you = dialogue.you.map(CharacterId::entity);
        let to = [you, Some(dialogue.me)].into_iter().flatten().find(|&listener| listener != speaker.entity());
        let Lead { prompter, priority, path, .. } = *self.lead;
        speech::begin(self.world, LineCall { line, speaker, to, about: dialogue.it, prompter, priority }, path);
        Then::Rest(DialoguePhase::Speaking(speaker))
    }

    /// Narration is for the dialogue's player or, if it has none, for whoever is watching.
    fn narrate(&mut self, id: LineId) -> Then {
        let (story, dialogue) = (self.world.story, *self.dialogue());
        let line = &story.lines[id];
        let audience = dialogue.player(story).map_or(Audience::Seeing(dialogue.me), Audience::Only);
        self.world.emit(audience, |scene| {
            let WordedDetails { speaker, markup, tags } = scene.word_details(line.yarn.as_ref(), dialogue.bindings());
            let text = scene.render(line.wordings[0].text, &mut Locals::of(&dialogue.bindings()));
            events::Narration { text, toward: None, line: Some(line.id.clone()), speaker, markup, tags }
        });
        for who in dialogue.members() {
            let source = Some(dialogue.me).filter(|&me| me != who.entity());
            line.conveys.iter().for_each(|&fact| self.world.learn(who, fact, source));
        }
        self.pause(line.wordings[0].lasts)
    }
}
