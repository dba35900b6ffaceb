//! The leaves with which a mind opens a Yarn dialogue, chooses in one, and takes part.

use callboard_model::{Awaited, CharacterId, DialogueLeaf, DialoguePhase, Expr, Prompter, Ticks};

use super::thinker::{Failure, OptionPath, Outcome, Thinker};
use crate::speech::dialogue::{self, Lead, Opening};

/// How long a character waits for someone who is talking to someone else.
const PATIENCE: Ticks = Ticks::from_seconds(120);

impl Thinker<'_, '_> {
    #[inline(never)]
    pub fn run_dialogue_leaf(&mut self, at: usize, leaf: &DialogueLeaf, path: &OptionPath<'_>) -> Outcome {
        match leaf {
            DialogueLeaf::Play { node, other, about } => match self.opening(at, [node, other, about]) {
                Some(opening) => self.play(at, opening, path),
                None => Outcome::Failed(Failure::NoTarget),
            },
            DialogueLeaf::Choose(choice)
                if !self.frame(at).begun && !dialogue::choose(self.world, self.who, *choice) =>
            {
                Outcome::Failed(Failure::Condition)
            }
            DialogueLeaf::Choose(_) | DialogueLeaf::Join => {
                self.frame_mut(at).begun = true;
                self.take_part(at, path)
            }
        }
    }

    /// A player is always `you`, whichever of the two opens the dialogue.
    fn opening(&self, at: usize, arguments: [&Expr; 3]) -> Option<Opening> {
        let (scene, locals) = (self.world.scene(), &mut self.locals(at));
        let [node, other, about] = arguments.map(|argument| scene.evaluate(argument, locals));
        let (me, you) = if scene.story.is_player(self.who) {
            (scene.entity(other).unwrap_or(self.who.entity()), Some(self.who))
        } else {
            (self.who.entity(), scene.character(other).filter(|&other| other != self.who))
        };
        let node = node.id_within(scene.story.yarn.nodes.len())?;
        Some(Opening { node, me, you, it: scene.entity(about), cue: scene.cue_of(self.who) })
    }

    fn play(&mut self, at: usize, opening: Opening, path: &OptionPath<'_>) -> Outcome {
        let is_player = self.world.story.is_player(self.who);
        if !self.frame(at).begun {
            if let Some(outcome) = self.make_way(at, opening, path) {
                return outcome;
            }
            self.frame_mut(at).begun = true;
            if self.world.state.dialogue_of(self.who).is_none() {
                dialogue::open(self.world, opening);
            }
        }
        let outcome = self.take_part(at, path);
        let is_set_aside = || self.world.scene().dialogue_to_resume(opening.node, opening.people()).is_some();
        if outcome == Outcome::Done && !is_player && is_set_aside() {
            self.frame_mut(at).begun = false;
            return self.wait_if_cued(Awaited::Partner);
        }
        outcome
    }

    /// Sees to whatever stands in the way of opening a dialogue. Gives the leaf's outcome, if it cannot be opened now.
    fn make_way(&mut self, at: usize, opening: Opening, path: &OptionPath<'_>) -> Option<Outcome> {
        let (story, scene) = (self.world.story, self.world.scene());
        if self.winding_down {
            return Some(Outcome::Running);
        }
        if opening.you.is_some_and(|you| !dialogue::can_talk(scene, you, opening.me)) {
            return Some(self.wait_if_cued(Awaited::Partner));
        }
        let people = [story.as_character(opening.me), opening.you].into_iter().flatten();
        if !story.is_player(self.who) {
            if people.clone().all(|who| scene.state.dialogue_of(who).is_none()) {
                return None;
            }
            let has_waited = scene.state.now - self.frame(at).started > PATIENCE && opening.cue.is_none();
            // Someone else may have got in first, and is heard out.
            self.take_part(at, path);
            return Some(if has_waited { Outcome::Failed(Failure::Timeout) } else { Outcome::Running });
        }
        // A player who walks back to someone may find that they have taken the dialogue up already.
        let is_talk = story.yarn.talking == Some(opening.node);
        if is_talk && scene.state.dialogue_of(self.who).is_some_and(|it| it.me == opening.me) {
            return None;
        }
        let cannot_leave = |who: CharacterId| {
            let theirs = scene.state.dialogue_of(who).filter(|it| !it.needs(self.who));
            theirs.is_some_and(|it| it.cue.is_some() || it.player(story).is_some())
        };
        if people.clone().any(cannot_leave) {
            return Some(Outcome::Failed(Failure::Condition));
        }
        for who in people {
            self.world.state.dialogue_index(who).into_iter().for_each(|it| dialogue::set_aside(self.world, it));
        }
        None
    }

    /// Done when the dialogue is over or set aside or, for a player, when there is a choice to make.
    fn take_part(&mut self, at: usize, path: &OptionPath<'_>) -> Outcome {
        let Some(index) = self.world.state.dialogue_index(self.who) else { return Outcome::Done };
        if self.world.state.dialogues[index].leader == self.who {
            let lead = Lead {
                prompter: Prompter { who: self.who, frame: at },
                priority: self.frame(at).priority,
                path: &|| path.names(),
                is_winding_down: self.winding_down,
            };
            dialogue::carry_on(self.world, index, &lead);
        }
        match self.world.state.dialogue_of(self.who).map(|dialogue| dialogue.phase) {
            None => return Outcome::Done,
            Some(DialoguePhase::Offering(_)) if self.world.story.is_player(self.who) => return Outcome::Done,
            // The mind is woken when its leaf is due.
            Some(DialoguePhase::Pausing(until)) => self.frame_mut(at).due = until,
            Some(_) => {}
        }
        Outcome::Running
    }

    /// Has the line that was cut short, or missed its audience, said again.
    pub fn repeat_dialogue_line(&mut self) {
        let Some(index) = self.world.state.dialogue_index(self.who) else { return };
        let phase = &mut self.world.state.dialogues[index].phase;
        if matches!(phase, DialoguePhase::Speaking(_)) {
            *phase = DialoguePhase::Ready;
        }
    }

    /// A dialogue with a player has no natural break. In any other, a character can leave when not speaking.
    pub fn is_mid_dialogue(&self) -> bool {
        let scene = self.world.scene();
        scene.state.dialogue_of(self.who).is_some_and(|it| {
            it.player(scene.story).is_some()
                || dialogue::speaker_of(scene, it).is_some_and(|speaker| speaker == self.who || it.leader == self.who)
        })
    }
}
