//! A dialogue by names, with enough to find its place again in Yarn that has been edited.

use callboard_model::{Dialogue, Id, Instruction, InstructionId, Story};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct NamedDialogue {
    pub me: String,
    pub you: Option<String>,
    pub it: Option<String>,
    /// The title that it was opened at.
    pub node: String,
    pub complexity: u32,
    pub at: NamedInstruction,
    pub detours: Vec<NamedInstruction>,
    pub guests: Vec<String>,
    pub is_set_aside: bool,
    pub cue: Option<String>,
}

/// An instruction's key, which is its node's title, a `#`, and a hash of what is written for it.
#[derive(Serialize, Deserialize)]
pub struct NamedInstruction {
    pub key: String,
    /// What sort of instruction it is, and the keys of its neighbours, which find it if it has been reworded.
    pub sort: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl NamedDialogue {
    /// A line that is being said will be begun again, and a menu offered again.
    pub fn of(story: &Story, dialogue: &Dialogue) -> Self {
        Self {
            me: story.id_of(dialogue.me),
            you: dialogue.you.map(|you| story.id_of(you.entity())),
            it: dialogue.it.map(|it| story.id_of(it)),
            node: story.yarn.nodes[dialogue.node].id.clone(),
            complexity: dialogue.complexity,
            at: NamedInstruction::of(story, dialogue.at),
            detours: dialogue.detours.iter().flatten().map(|&detour| NamedInstruction::of(story, detour)).collect(),
            guests: dialogue.guests.iter().flatten().map(|guest| story.id_of(guest.entity())).collect(),
            is_set_aside: !dialogue.is_under_way(),
            cue: dialogue.cue.map(|point| story.plot[point].id.clone()),
        }
    }
}

impl NamedInstruction {
    fn of(story: &Story, at: InstructionId) -> Self {
        let keys = &story.yarn.keys;
        Self {
            key: keys[at].clone(),
            sort: sort_of(&story.yarn.instructions[at]).to_owned(),
            before: at.index().checked_sub(1).and_then(|before| keys.get(before)).cloned(),
            after: keys.get(at.index() + 1).cloned(),
        }
    }
}

pub fn sort_of(instruction: &Instruction) -> &'static str {
    match instruction {
        Instruction::Say { .. } => "line",
        Instruction::Menu { .. } => "menu",
        Instruction::Detour { .. } => "detour",
        Instruction::Wait(_) => "wait",
        _ => "other",
    }
}
