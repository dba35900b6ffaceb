//! How far each dialogue has got.

use serde::{Deserialize, Serialize};

use crate::{CharacterId, ChoiceId, EntityId, InstructionId, NodeId, PointId, State, Story, Ticks, Value};

/// How deeply detours may be nested.
pub const DETOUR_LIMIT: usize = 16;
/// How many speakers may be brought into a dialogue, besides its first two. Any more speak from where they stand.
pub const GUEST_LIMIT: usize = 6;

/// One playing of a Yarn node, which is under way or has been set aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dialogue {
    /// Whose node it is. That may be a thing, or a player who plays a node alone.
    pub me: EntityId,
    /// Whom they are talking to. If a player opened it or was addressed, this is that player, who makes its choices.
    pub you: Option<CharacterId>,
    pub it: Option<EntityId>,
    /// Whose mind moves it on: `me`, unless that is a thing or a player.
    pub leader: CharacterId,
    /// The node that it was opened at, and the complexity of the member that was picked.
    pub node: NodeId,
    pub complexity: u32,
    pub at: InstructionId,
    /// The detours that it has yet to return from, outermost first.
    pub detours: [Option<InstructionId>; DETOUR_LIMIT],
    pub phase: DialoguePhase,
    /// When it came to this phase of this instruction.
    pub since: Ticks,
    /// Its leader has taken it up, at least once.
    pub has_begun: bool,
    pub guests: [Option<CharacterId>; GUEST_LIMIT],
    /// A speaker who was sent for and did not come.
    pub absentee: Option<CharacterId>,
    /// The plot point whose cue opened it, and which waits for it.
    pub cue: Option<PointId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DialoguePhase {
    /// Its instruction has yet to be carried out.
    Ready,
    Speaking(CharacterId),
    /// Narration is being read, or a `wait` is passing, until then.
    Pausing(Ticks),
    /// A player has a choice to make. There is a bit for each choice of the menu, set if it is available.
    Offering(u64),
    /// It was interrupted, and can be taken up again.
    SetAside,
}

impl Dialogue {
    /// One that has yet to carry out the instruction `at`. None if neither of the two could lead it.
    pub fn new(story: &Story, me: EntityId, you: Option<CharacterId>, node: NodeId, at: InstructionId) -> Option<Self> {
        Some(Self {
            me,
            you,
            it: None,
            leader: story.as_character(me).filter(|&me| !story.is_player(me)).or(you)?,
            node,
            complexity: 0,
            at,
            detours: [None; DETOUR_LIMIT],
            phase: DialoguePhase::Ready,
            since: Ticks::ZERO,
            has_begun: false,
            guests: [None; GUEST_LIMIT],
            absentee: None,
            cue: None,
        })
    }

    /// What its scripts call `me`, `you` and `it`.
    pub fn bindings(&self) -> [Value; 3] {
        [Value::of(self.me), Value::of_any(self.you), Value::of_any(self.it)]
    }

    pub fn is_under_way(&self) -> bool {
        self.phase != DialoguePhase::SetAside
    }

    pub fn is_offering(&self) -> bool {
        matches!(self.phase, DialoguePhase::Offering(_))
    }

    /// The player who makes its choices.
    pub fn player(&self, story: &Story) -> Option<CharacterId> {
        self.you.filter(|&you| story.is_player(you))
    }

    /// Whether it cannot go on without someone.
    pub fn needs(&self, who: CharacterId) -> bool {
        self.leader == who || self.you == Some(who)
    }

    /// Everyone in it. One who plays a node alone comes twice.
    pub fn members(&self) -> impl Iterator<Item = CharacterId> + use<> {
        [Some(self.leader), self.you].into_iter().chain(self.guests).flatten()
    }

    /// The choices that it is offering, in order, each with whether it is available.
    pub fn menu<'a>(&self, story: &'a Story) -> impl Iterator<Item = (ChoiceId, bool)> + use<'a> {
        let (choices, available) = match self.phase {
            DialoguePhase::Offering(available) => (story.yarn.menu_at(self.at), available),
            _ => (&[][..], 0),
        };
        choices.iter().enumerate().map(move |(index, &choice)| (choice, available >> index & 1 == 1))
    }

    /// Whether its phase suits its instruction, which in a forged save it need not.
    pub fn is_sound(&self, story: &Story) -> bool {
        use crate::Instruction::{Detour, Menu, Say, Wait};
        let instructions = &story.yarn.instructions;
        let suits = match self.phase {
            DialoguePhase::Ready | DialoguePhase::SetAside => true,
            DialoguePhase::Speaking(_) | DialoguePhase::Pausing(_) => {
                matches!(instructions[self.at], Say { .. } | Wait(_))
            }
            DialoguePhase::Offering(_) => matches!(instructions[self.at], Menu { .. }),
        };
        suits && self.detours.iter().flatten().all(|&detour| matches!(instructions[detour], Detour { .. }))
    }
}

impl State {
    /// The index of the dialogue under way that a character is in. Nobody is in two.
    #[inline]
    pub fn dialogue_index(&self, who: CharacterId) -> Option<usize> {
        self.dialogues.iter().position(|it| it.is_under_way() && it.members().any(|member| member == who))
    }

    #[inline]
    pub fn dialogue_of(&self, who: CharacterId) -> Option<&Dialogue> {
        self.dialogue_index(who).map(|index| &self.dialogues[index])
    }
}
