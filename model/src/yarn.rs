//! A story's Yarn files, lowered to one list of instructions.
//!
//! Every expression and text here is read with `me`, `you` and `it` bound: whose node it is, whom they are talking to,
//! and what was asked about.

use crate::{ChoiceId, Expr, Id, InstructionId, LineId, NodeId, OptionId, Table, TextId, VariableId, VerbId};

/// The most choices that one menu may have, which is the number of bits that remember which are available.
pub const MENU_LIMIT: usize = 64;

/// All of a story's dialogue. It is empty if the story has no Yarn.
#[derive(Clone, Debug, Default)]
pub struct Yarn {
    pub nodes: Table<NodeId, YarnNode>,
    pub instructions: Table<InstructionId, Instruction>,
    /// What a save calls each instruction, so that it can be found again after an edit.
    pub keys: Table<InstructionId, String>,
    pub choices: Table<ChoiceId, MenuChoice>,
    pub saliency: Saliency,
    /// The nodes that the compiler gathers for `talk to`, and for asking and telling about an entity.
    pub talking: Option<NodeId>,
    pub asking: Option<NodeId>,
    pub telling: Option<NodeId>,
    /// The operator that brings a character into a dialogue.
    pub summons: Option<OptionId>,
}

impl Yarn {
    /// The standard verb that opens a dialogue, or takes one up again.
    pub const TALK_TO: &str = "talk_to";
    /// The standard operator that [`Self::summons`] holds.
    pub const SUMMONS: &str = "join_dialogue";

    /// The choice that a verb stands for, if it stands for one.
    pub fn choice_of(&self, verb: VerbId) -> Option<ChoiceId> {
        self.choices.binary_search_by_key(&verb, |choice| choice.verb).ok().map(ChoiceId::new)
    }

    /// Every script that has effects.
    pub fn scripts(&self) -> impl Iterator<Item = &Expr> {
        self.instructions.iter().filter_map(|it| if let Instruction::Run(effects) = it { Some(effects) } else { None })
    }

    /// The choices of the menu at an instruction. There are none if it is not a menu.
    pub fn menu_at(&self, instruction: InstructionId) -> &[ChoiceId] {
        if let Instruction::Menu { choices, .. } = &self.instructions[instruction] { choices } else { &[] }
    }
}

impl InstructionId {
    /// The one that follows. Every node ends with one that leaves it, so this never runs off the end.
    #[must_use]
    pub fn next(self) -> Self {
        Self::new(self.index() + 1)
    }
}

/// All that is written under one title: a node, or a group of them.
#[derive(Clone, Debug)]
pub struct YarnNode {
    pub id: String,
    pub members: Vec<Alternative>,
    /// Counts how often it has been entered and left.
    pub visits: VariableId,
}

/// One member of a node group or a line group.
#[derive(Clone, Debug)]
pub struct Alternative {
    pub when: Option<Expr>,
    /// How particular its conditions are, as Yarn counts that.
    pub complexity: u32,
    /// It is picked only if none that is less vague can be. This is 0 but for some answers to `ask` and `tell`.
    pub vagueness: u8,
    /// Counts how often it has been picked.
    pub seen: VariableId,
    pub start: InstructionId,
}

/// How one alternative is picked from those whose conditions hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saliency {
    First,
    /// The first of the most complex.
    Best,
    /// The first of the most complex, among those seen least.
    #[default]
    BestLeastRecentlySeen,
    /// Any of those, by chance.
    RandomBestLeastRecentlySeen,
}

#[derive(Clone, Debug)]
pub enum Instruction {
    /// A line, and who says it. If nobody does, it is narration.
    Say {
        line: LineId,
        speaker: Option<Expr>,
    },
    Run(Expr),
    /// A command for the host.
    Command(TextId),
    /// In seconds.
    Wait(Expr),
    /// Goes on if a condition holds, and otherwise skips to an instruction.
    Require(Expr, InstructionId),
    Skip(InstructionId),
    /// Goes to one of the alternatives, or on to the next instruction if none can be picked.
    Pick(Vec<Alternative>),
    /// Waits for a choice, or goes on to the next instruction if none is available.
    Menu {
        choices: Vec<ChoiceId>,
        /// The instruction before it is a line that always leads to it, and is said again after a break.
        follows_line: bool,
    },
    /// Leaves the node `from`, and every node that has made a detour, for another.
    Jump {
        from: NodeId,
        to: Heading,
    },
    /// Plays another node, and then goes on.
    Detour {
        from: NodeId,
        to: Heading,
    },
    /// Leaves this node, for the one that made a detour to it if there is one.
    Return(NodeId),
    /// Leaves this node, and ends the dialogue.
    Stop(NodeId),
}

/// The node that a jump or a detour goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Node(NodeId),
    /// The one whose title is this text, which is worked out in play.
    Titled(TextId),
}

/// One option of a menu.
#[derive(Clone, Debug)]
pub struct MenuChoice {
    /// Each choice is a verb with no words to type, so that everything which deals in deeds deals in choices too.
    pub verb: VerbId,
    pub text: TextId,
    pub details: LineDetails,
    pub when: Option<Expr>,
    /// Its first instruction has the chooser say it.
    pub is_said_aloud: bool,
    pub start: InstructionId,
}

/// What a line or an option of Yarn has besides its words.
#[derive(Clone, Debug, Default)]
pub struct LineDetails {
    /// The name before its colon.
    pub speaker: Option<TextId>,
    /// Its words with their markup left in, if they have any.
    pub markup: Option<TextId>,
    /// Without their `#`.
    pub tags: Vec<String>,
}

/// The ways in which a mind comes to be in a dialogue. Each leaf then takes part until the dialogue is over or, in a
/// player's mind, until there is a choice to make.
#[derive(Clone, Debug)]
pub enum DialogueLeaf {
    /// Opens a node with someone, or takes it up where it was left.
    Play {
        node: Expr,
        other: Expr,
        about: Expr,
    },
    Choose(ChoiceId),
    /// Joins one that someone else has opened.
    Join,
}
