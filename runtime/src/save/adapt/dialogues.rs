//! Finding the places of dialogues again, in Yarn that may have been edited.

use callboard_engine::World;
use callboard_model::{Dialogue, DialoguePhase, Instruction, InstructionId, Phrase, Story, Ticks};

use super::names::Names;
use crate::save::named::{NamedDialogue, NamedInstruction, sort_of};

/// Restores the dialogues that still fit. Call it once everything that their conditions read has been restored.
pub fn take_up(saved: &[NamedDialogue], names: &Names<'_>, world: &mut World<'_>) {
    for mut dialogue in saved.iter().filter_map(|dialogue| dialogue.fit(names, world.state.now)).collect::<Vec<_>>() {
        let available = world.scene().available_choices(&dialogue);
        if available != 0 && dialogue.is_under_way() && dialogue.player(world.story).is_some() {
            dialogue.phase = DialoguePhase::Offering(available);
        }
        world.state.dialogues.push(dialogue);
    }
}

impl NamedDialogue {
    /// The dialogue as the story now has it. If its place is gone, it starts again from the top of the node that it was in.
    fn fit(&self, names: &Names<'_>, now: Ticks) -> Option<Dialogue> {
        let (story, title) = (names.story, self.at.title());
        let node_called = |title: &str| story.yarn.nodes.find(|node| node.id == title);
        let at = self.at.find(story).or_else(|| {
            let node = &story.yarn.nodes[names.kept(Phrase::LoadNodeGone { id: title }, node_called(title))?];
            names.note(Phrase::LoadNodeAgain { who: &self.me, node: title });
            node.members.first().map(|member| member.start)
        })?;
        let you = match &self.you {
            Some(you) => Some(names.character(you)?),
            None => None,
        };
        let node = node_called(&self.node).or(node_called(title)).or(story.yarn.talking)?;
        let mut dialogue = Dialogue::new(story, names.entity(&self.me)?, you, node, at)?;
        dialogue.it = names.any_entity(self.it.as_ref());
        dialogue.complexity = self.complexity;
        dialogue.since = now;
        dialogue.has_begun = true;
        dialogue.cue = self.cue.as_ref().and_then(|point| names.point(point));
        if self.is_set_aside {
            dialogue.phase = DialoguePhase::SetAside;
        }
        let is_a_detour = |&at: &InstructionId| matches!(story.yarn.instructions[at], Instruction::Detour { .. });
        let detours = self.detours.iter().filter_map(|detour| detour.find(story)).filter(is_a_detour);
        dialogue.detours.iter_mut().zip(detours).for_each(|(slot, detour)| *slot = Some(detour));
        let guests = self.guests.iter().filter_map(|guest| names.character(guest));
        dialogue.guests.iter_mut().zip(guests).for_each(|(slot, guest)| *slot = Some(guest));
        Some(dialogue)
    }
}

impl NamedInstruction {
    fn title(&self) -> &str {
        self.key.split('#').next().unwrap_or_default()
    }

    /// The instruction itself, or else one like it between its old neighbours, or else whatever followed it.
    fn find(&self, story: &Story) -> Option<InstructionId> {
        let yarn = &story.yarn;
        let index_of = |key: Option<&String>| yarn.keys.iter().position(|known| Some(known) == key);
        let is_in_its_node =
            |&index: &usize| yarn.keys.get(index).is_some_and(|it| it.split('#').next() == Some(self.title()));
        let is_like_it = |index: &usize| {
            is_in_its_node(index) && sort_of(&yarn.instructions[InstructionId::new(*index)]) == self.sort
        };
        let (before, after) = (index_of(self.before.as_ref()), index_of(self.after.as_ref()));
        let index = index_of(Some(&self.key))
            .or(before.map(|before| before + 1).filter(is_like_it))
            .or(after.and_then(|after| after.checked_sub(1)).filter(is_like_it))
            .or(after.or(before.map(|before| before + 1)).filter(is_in_its_node));
        index.map(InstructionId::new)
    }
}
